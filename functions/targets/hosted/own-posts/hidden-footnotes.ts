// A footnote is printed at the end of the post, outside the hidden element that it belongs to.

import type { Token } from "markdown-exit/core";
import { withoutCode } from "../../../content/comments.js";

const LINK_TO_NOTE = /(?<=href="#fn)\d+(?=")/g;
/** [^label], and at the start of a line with a colon, the note itself. */
const MARK_OR_NOTE = /^[ \t>]*\[\^[^\s[\]]+\]:|\[\^(?<label>[^\s[\]]+)\]/gm;

/** Takes out the marks of each note that `html` has no link to. The parser leaves out a note with no mark. */
export function withoutHiddenFootnotes(markdown: string, tokens: Token[], html: string): string {
  const linked = new Set(html.match(LINK_TO_NOTE));
  const notes = tokens.filter(({ type }) => type === "footnote_open").map(({ meta }) => meta);
  const hidden = new Set(notes.filter(({ id }) => !linked.has(String(id + 1))).map(({ label }) => label));
  if (hidden.size === 0) return markdown;

  const outsideCode = withoutCode(markdown);
  return markdown.replace(MARK_OR_NOTE, (typed, label: string | undefined, at: number) =>
    hidden.has(label) && outsideCode[at] === "[" ? "" : typed,
  );
}
