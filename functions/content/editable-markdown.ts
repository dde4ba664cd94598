// An article's Markdown escapes every character that could be markup anywhere. A person who edits it should see only
// the escapes that it needs where they stand.

import { withoutComments } from "./comments.js";
import { type LinkResolver, renderMarkdown } from "./markdown.js";

/** The \_ of plan\_final, or an escaped { or &. A \% stays, since it keeps a comment from opening. */
const ESCAPE = /(\\[!-$&-/:-@[-`{-~]|&#123;|&amp;)/;
const ENTITIES: Record<string, string> = { "&#123;": "{", "&amp;": "&" };
/** How many characters may be rendered in all. Past that, the remaining escapes stay. */
const MAX_RENDERED = 5_000_000;

const AS_WRITTEN: LinkResolver = { link: (address) => address, image: (address) => address };
/** What opens a comment or a template tag. It must not come to, even if nothing closes it. */
const OPENERS = /<!--|\{[{%#]/g;

const meaningOf = (markdown: string) =>
  `${markdown.match(OPENERS)?.length} ${renderMarkdown(withoutComments(markdown), "", AS_WRITTEN)}`;

/** The same text with fewer escapes. It renders exactly as before. */
export function withoutNeedlessEscapes(markdown: string): string {
  // Text and escapes alternate.
  let pieces = markdown.split(ESCAPE);
  const meaning = meaningOf(markdown);
  let triesLeft = MAX_RENDERED / markdown.length;

  /** Drops all of these escapes at once if it can, and otherwise tries each half of them. */
  function tryToDrop(positions: number[]): void {
    if (positions.length === 0 || triesLeft-- <= 0) return;
    const trial = [...pieces];
    for (const position of positions) {
      const escaped = pieces[position] ?? "";
      trial[position] = ENTITIES[escaped] ?? escaped.slice(1);
    }
    if (meaningOf(trial.join("")) === meaning) {
      pieces = trial;
    } else if (positions.length > 1) {
      const half = Math.ceil(positions.length / 2);
      tryToDrop(positions.slice(0, half));
      tryToDrop(positions.slice(half));
    }
  }

  tryToDrop([...pieces.keys()].filter((position) => position % 2 === 1));
  return pieces.join("");
}
