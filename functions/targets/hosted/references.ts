// What an article refers to on its own site, and in which line of its file.

import { unescape as decodePath } from "node:querystring";
import type { Mention } from "../../content/prose/addresses.js";
import { REFERENCE_SCHEME } from "./own-posts/template-tags.js";

export interface Reference {
  /** As written, without any query or fragment. */
  address: string;
  line: number;
  isPicture?: true;
}

/** https://example.com/, mailto:ada@example.com or //example.com/. */
export const FULL_ADDRESS = /^([a-z][a-z\d+.-]*:|\/\/)/i;
export const BY_NAME = `${REFERENCE_SCHEME}:`;

export const withoutQueryOrFragment = (address: string): string => address.replace(/[?#].*/s, "");

/** `siteUrl` ends in `/`. */
function isOnSite(address: string, siteUrl: string): boolean {
  if (address.startsWith(siteUrl) || address.startsWith(BY_NAME)) return true;
  return !FULL_ADDRESS.test(address) && withoutQueryOrFragment(address) !== "";
}

function linesBefore(text: string, offset: number): number {
  let count = 0;
  for (let end = text.indexOf("\n"); end >= 0 && end < offset; end = text.indexOf("\n", end + 1)) count++;
  return count;
}

/** Gives a function that finds the line of a piece of the file. Asked for the same again, it finds the next. */
export function lineFinder(file: string, bodyStart: number): (piece: string) => number {
  const searchedUpTo = new Map<string, number>();
  return (piece) => {
    const plain = decodePath(piece.replace(BY_NAME, ""));
    const from = searchedUpTo.get(piece) ?? bodyStart;
    // It stands after a bracket, a quote or a space. Otherwise /about/ would be found inside a longer address.
    const forms = [`(${plain}`, `"${plain}`, `(${piece}`, `"${piece}`, ` ${plain}`, plain, plain.replace(/^\//, "")];
    for (const start of [from, 0]) {
      for (const form of forms) {
        const offset = file.indexOf(form, start);
        if (offset < 0) continue;
        searchedUpTo.set(piece, offset + form.length);
        return linesBefore(file, offset + 1) + 1;
      }
    }
    return linesBefore(file, bodyStart) + 1;
  };
}

/** Finding a line reads the file up to it, so past this many an article's references share the last one's. */
const MAX_LINES_FOUND = 500;

export function referencesAmong(mentions: Mention[], siteUrl: string, lineOf: (piece: string) => number): Reference[] {
  let line = 1;
  return mentions
    .filter(({ address }) => isOnSite(address, siteUrl))
    .map((mention, index) => {
      const address = withoutQueryOrFragment(mention.address);
      if (index < MAX_LINES_FOUND) line = lineOf(address);
      return mention.description === undefined ? { address, line } : { address, line, isPicture: true };
    });
}
