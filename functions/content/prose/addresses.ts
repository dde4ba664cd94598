// The links and pictures of prose. Each has its address as its first attribute.

import { attributeIn, escapeText, unescapeText } from "./html-text.js";

export interface Size {
  width: number;
  height: number;
}

/** Turns an address as the author wrote it into the one that the page uses. */
export interface LinkResolver {
  /** Where a link leads. Undefined leaves only its text. */
  link(address: string): string | undefined;
  /** Where an image is on this site. Undefined turns it into its description, linked if `link` allows. */
  image(address: string): string | undefined;
  sizeOf?(address: string): Size | undefined;
}

const ADDRESS = /<(a href|img src)="([^"]*)"([^>]*)>/g;
const ADDRESS_OR_END_OF_LINK = /<(a href|img src)="([^"]*)"([^>]*)>|<\/a>/g;
const ON_ANOTHER_SITE = /^(https?:)?\/\//i;

export interface Mention {
  address: string;
  /** Set for a picture, even if it is empty. */
  description?: string;
}

export function mentionsIn(html: string): Mention[] {
  return Array.from(html.matchAll(ADDRESS), ([, kind, address = "", attributes = ""]) => ({
    address: unescapeText(address),
    description: kind === "img src" ? (attributeIn(attributes, "alt") ?? "") : undefined,
  }));
}

export const replaceAddresses = (html: string, replacement: (address: string) => string): string =>
  html.replace(
    ADDRESS,
    (_tag, kind, address, rest) => `<${kind}="${escapeText(replacement(unescapeText(address)))}"${rest}>`,
  );

/** A width that the author gave is kept, and the height follows from it. */
function sizeAttributes(attributes: string, size: Size | undefined): string {
  const width = Number(attributeIn(attributes, "width")) || size?.width;
  const height =
    size && width ? Math.round((size.height * width) / size.width) : Number(attributeIn(attributes, "height"));
  return (width ? ` width="${width}"` : "") + (width && height ? ` height="${height}"` : "");
}

function pictureHtml(address: string, attributes: string, resolver: LinkResolver, isInsideLink: boolean): string {
  const src = resolver.image(address);
  const description = attributeIn(attributes, "alt") ?? "";
  if (src) {
    const title = attributeIn(attributes, "title");
    const named = ` alt="${escapeText(description)}"${title ? ` title="${escapeText(title)}"` : ""}`;
    return `<img src="${escapeText(src)}"${named}${sizeAttributes(attributes, resolver.sizeOf?.(address))} loading="lazy">`;
  }
  const href = !isInsideLink && ON_ANOTHER_SITE.test(address) ? resolver.link(address) : undefined;
  const label = escapeText(description || href || "");
  return href ? `<a href="${escapeText(href)}">${label}</a>` : label;
}

export function resolveAddresses(html: string, resolver: LinkResolver): string {
  let openLink: "kept" | "dropped" | undefined;
  return html.replace(ADDRESS_OR_END_OF_LINK, (tag, kind?: string, written = "", attributes = "") => {
    if (!kind) {
      const isDropped = openLink === "dropped";
      openLink = undefined;
      return isDropped ? "" : tag;
    }
    const address = unescapeText(written);
    if (kind === "img src") return pictureHtml(address, attributes, resolver, openLink !== undefined);
    const href = resolver.link(address);
    openLink = href ? "kept" : "dropped";
    if (href === address && href) return tag;
    return href ? `<a href="${escapeText(href)}"${attributes}>` : "";
  });
}
