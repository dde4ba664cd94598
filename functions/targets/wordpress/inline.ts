// What stands within a block: text, emphasis, code, links and pictures.

import { type ChildNode, type Element, isTag, isText } from "domhandler";
import { DomUtils } from "htmlparser2";
import { withoutPictureData } from "../../content/pictures/embedded.js";
import { escapeText } from "../../content/prose/html-text.js";
import { inertAttribute, inertProse } from "./text.js";

export interface ShownPicture {
  /** Its number in the media library, where that is known. */
  id?: number;
  url: string;
}

/** What rendering has to know of the site. */
export interface Surroundings {
  siteUrl: string;
  language: string;
  /** The pictures that are in the media library, by their address in the Markdown. */
  pictures: Map<string, ShownPicture>;
}

const WEB_ADDRESS = /^(https?:)?\/\//i;

/** A feed is read on other sites, so every address is absolute. */
function absolute(address: string, { siteUrl }: Surroundings): string {
  const canResolve = !address.startsWith("#") && URL.canParse(address, siteUrl);
  return canResolve ? new URL(address, siteUrl).href : address;
}

/** WordPress runs shortcodes in attributes too. */
const inertAddress = (url: string) => escapeText(url).replaceAll("[", "%5B").replaceAll("]", "%5D");

/** Undefined for a picture on another site, or one whose file is gone. */
export function pictureOf({ attribs: { src = "" } }: Element, around: Surroundings): ShownPicture | undefined {
  const url = absolute(src, around);
  const isOnSite = (src.startsWith("/") || WEB_ADDRESS.test(src)) && url.startsWith(new URL("/", around.siteUrl).href);
  return around.pictures.get(src) ?? (isOnSite ? { url } : undefined);
}

export function imageHtml({ attribs: { alt = "" } }: Element, { id, url }: ShownPicture): string {
  return `<img src="${inertAddress(url)}" alt="${inertAttribute(alt)}"${id ? ` class="wp-image-${id}"` : ""}/>`;
}

const linkHtml = (address: string, content: string, around: Surroundings) =>
  `<a href="${inertAddress(absolute(address, around))}">${content}</a>`;

/** A picture on another site becomes a link, so that a reader's browser fetches nothing from there. */
function pictureOrWords(image: Element, around: Surroundings): string {
  const { src = "", alt = "" } = image.attribs;
  const picture = pictureOf(image, around);
  if (picture) return imageHtml(image, picture);
  const isInLink = image.parent !== null && isTag(image.parent) && image.parent.name === "a";
  return WEB_ADDRESS.test(src) && !isInLink ? linkHtml(src, inertProse(alt || src), around) : inertProse(alt);
}

function nodeHtml(node: ChildNode, around: Surroundings): string {
  if (isText(node)) return inertProse(withoutPictureData(node.data).replaceAll("\n", " "));
  if (!isTag(node)) return "";
  const { name, attribs, children } = node;
  const content = children.map((child) => nodeHtml(child, around)).join("");
  switch (name) {
    case "img":
      return pictureOrWords(node, around);
    case "br":
      return "<br>";
    case "a": {
      const { href = "" } = attribs;
      if (attribs.class === "footnote-backref") return "";
      return href.startsWith("data:") ? content : linkHtml(href, content, around);
    }
    // A footnote's mark, such as [1] or [1:2].
    case "sup":
      return `<sup>${/\d+/.exec(DomUtils.textContent(node))?.[0]}</sup>`;
    // WordPress strips <bdi> from an author's post.
    case "bdi":
      return `<span dir="ltr">${content}</span>`;
    default:
      return `<${name}>${content}</${name}>`;
  }
}

export function inlineHtml(nodes: ChildNode[], around: Surroundings): string {
  const html = nodes.map((node) => nodeHtml(node, around)).join("");
  return html.replaceAll("<br> ", "<br>").trim();
}
