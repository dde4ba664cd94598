import type { LinkResolver, Size } from "../../../content/prose/addresses.js";
import { BY_NAME, FULL_ADDRESS, withoutQueryOrFragment } from "../references.js";
import { IMAGE, MARKDOWN } from "../source-files.js";
import type { Theme } from "./theme.js";

/** The encoded path on the site of each file or page that an article links to, by the address that the article gives. */
export type FileLinks = Record<string, string>;

export interface ArticleFiles {
  fileLinks: FileLinks;
  /** By the pictures' paths. */
  sizes?: Map<string, Size | undefined>;
}

/** Only those of these that were resolved lead anywhere. */
const NEEDS_A_FILE = new RegExp(`^(data:|embedded:|${BY_NAME})`, "i");
/** /about/, but not //example.com/. */
const FROM_SITE_ROOT = /^\/(?!\/)/;

/** Resolves the addresses in the article at `path`. A feed needs them `absolute`, since it is read on other sites. */
export function linkResolverFor(
  { url, base }: Theme,
  path: string,
  { fileLinks, sizes }: ArticleFiles,
  { absolute = false } = {},
): LinkResolver {
  const root = absolute ? url : base;

  function pathOf(address: string): string | undefined {
    const file = withoutQueryOrFragment(address);
    return Object.hasOwn(fileLinks, file) ? fileLinks[file] : undefined;
  }

  function resolved(address: string): string | undefined {
    const pathOnSite = pathOf(address);
    return pathOnSite && root + pathOnSite + address.slice(withoutQueryOrFragment(address).length);
  }

  /** The owner may have put a file of their own into the public site, so a path from its root is kept. */
  function unresolved(address: string): string | undefined {
    if (NEEDS_A_FILE.test(address)) return undefined;
    if (FULL_ADDRESS.test(address)) return address;
    // On a site below /blog/, both /about/ and /blog/about/ lead to the same page.
    if (FROM_SITE_ROOT.test(address)) return root + address.slice(`${address}/`.startsWith(base) ? base.length : 1);
    const file = withoutQueryOrFragment(address);
    if (IMAGE.test(file) || MARKDOWN.test(file)) return undefined;
    return absolute && address ? URL.parse(address, url + path)?.href : address;
  }

  return {
    link: (address) => resolved(address) ?? unresolved(address),
    // The content security policy lets a page show only the site's own images.
    image(address) {
      if (IMAGE.test(pathOf(address) ?? "")) return resolved(address);
      return address.startsWith(url) || FROM_SITE_ROOT.test(address) ? unresolved(address) : undefined;
    },
    sizeOf: (address) => sizes?.get(pathOf(address) ?? ""),
  };
}
