// The owner's HTML and template tags change where a comment can be.

import type { CommentRules } from "../../../content/comments.js";
import { endOfElement, hasHidingAttributes } from "../../../inbox/read/markdown-hidden.js";

/** A search for the closer gives up at the next opener, so that many unclosed ones do not each search to the end. */
const pair = (opener: RegExp, closer: RegExp) =>
  new RegExp(`${opener.source}(?:(?!${opener.source}).)*?${closer.source}`, "isy");

const CODE_IN_TAGS = [
  pair(/\{%-?\s*(?:highlight|codeblock)\b/, /\{%-?\s*end(?:highlight|codeblock)\b/),
  pair(/\{%-?\s*raw\b/, /\{%-?\s*endraw\b/),
  pair(/\{\{[<%]\s*highlight\b/, /\{\{[<%]\s*\/\s*highlight\b/),
  pair(/<pre\b/, /<\/pre>/),
  pair(/<code\b/, /<\/code>/),
];

export function commentRulesFor(body: string): CommentRules {
  function endOfCode(start: number): number | undefined {
    for (const code of CODE_IN_TAGS) {
      code.lastIndex = start;
      if (code.test(body)) return code.lastIndex;
    }
    return undefined;
  }

  const neverClosed = new Set<string>();
  /** The sanitizer drops hidden elements, but Markdown would first end these two at an empty line. */
  function endOfHidden(name: string, attributes: string, from: number): number | undefined {
    if (!/^(p|span)$/i.test(name) || neverClosed.has(name) || !hasHidingAttributes(attributes)) return undefined;
    const end = endOfElement(body, from, name);
    if (end === undefined) neverClosed.add(name);
    return end;
  }

  const mayHideSome = /<(p|span)\s[^<>]{0,1000}(hidden|none)/i.test(body);
  return { endOfCode, endOfHidden: mayHideSome ? endOfHidden : undefined };
}
