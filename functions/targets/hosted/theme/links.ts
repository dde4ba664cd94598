import type { LinkResolver } from "../../../content/markdown.js";
import { embeddedName } from "../../../content/pictures/embedded.js";
import { fileNamedBy, IMAGE } from "../source-files.js";
import type { Theme } from "./theme.js";

/**
 * The encoded path on the site of each file that an article links to, by the path that the article gives.
 * A picture that it holds as a `data:` address is there under its `embeddedName`.
 */
export type FileLinks = Record<string, string>;

const DATA_ADDRESS = /^data:/i;
/** https://example.com/, mailto:ada@example.com or //example.com/. */
const FULL_ADDRESS = /^([a-z]+:|\/\/)/i;
/** /about/, but not //example.com/. */
const FROM_SITE_ROOT = /^\/(?!\/)/;

/** Resolves the addresses in the article at `path`. A feed needs them `absolute`, since it is read on other sites. */
export function linkResolverFor(
  { url, base }: Theme,
  path: string,
  fileLinks: FileLinks,
  { absolute = false } = {},
): LinkResolver {
  const root = absolute ? url : base;

  /** Undefined if the file is not published. */
  function addressOfFile(name: string, queryAndFragment = ""): string | undefined {
    const pathOnSite = fileLinks[name];
    return pathOnSite ? root + pathOnSite + queryAndFragment : undefined;
  }

  function link(address: string): string | undefined {
    if (DATA_ADDRESS.test(address)) return addressOfFile(embeddedName(address) ?? "");
    if (FULL_ADDRESS.test(address)) return address;
    if (FROM_SITE_ROOT.test(address)) {
      // On a site below /blog/, both /about/ and /blog/about/ lead to the same page.
      const prefix = address.startsWith(base) ? base : "/";
      return root + address.slice(prefix.length);
    }
    const file = fileNamedBy(address);
    if (file) return addressOfFile(file, address.slice(file.length));
    return absolute && address ? new URL(address, url + path).href : address;
  }

  /** The content security policy lets a page show only the site's own images. */
  function image(address: string): string | undefined {
    if (address.startsWith(url)) return address;
    const isOnThisSite =
      DATA_ADDRESS.test(address) || FROM_SITE_ROOT.test(address) || IMAGE.test(fileNamedBy(address) ?? "");
    return isOnThisSite ? link(address) : undefined;
  }

  return { link, image };
}
