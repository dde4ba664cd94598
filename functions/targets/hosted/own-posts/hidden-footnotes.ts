// A footnote is printed at the end of the post, outside the hidden element that it belongs to.

import type { Token } from "markdown-exit/core";
import type { Parser } from "../../../content/markdown-parser.js";

const NOTES_START = '<section class="footnotes">';
/** The sanitizer may put the class before the id. */
const NOTE_START = /(?=<li\b[^<>]* id="fn\d+")/;
const NOTE_NUMBER = /(?<= id="fn)\d+/;
const LINK_TO_NOTE = /(?<=href="#fn)\d+(?=")/g;

/** The numbers of the notes that the text links to, itself or through other notes. */
function reachedNotes(text: string, notes: string): Set<string> {
  const noteByNumber = new Map(notes.split(NOTE_START).map((note) => [NOTE_NUMBER.exec(note)?.[0], note]));
  const reached = new Set(text.match(LINK_TO_NOTE));
  // The loop also visits the numbers that it adds.
  for (const number of reached) {
    for (const linked of noteByNumber.get(number)?.match(LINK_TO_NOTE) ?? []) reached.add(linked);
  }
  return reached;
}

/** The labels of the notes whose marks all went with hidden elements or comments. `html` is the sanitized post. */
export function hiddenFootnotesIn(tokens: Token[], html: string): string[] {
  const notes = tokens.filter(({ type }) => type === "footnote_open").map(({ meta }) => meta);
  if (notes.length === 0) return [];
  const start = html.lastIndexOf(NOTES_START);
  if (start < 0) return [];
  const reached = reachedNotes(html.slice(0, start), html.slice(start));
  return notes.filter(({ id }) => !reached.has(String(id + 1))).map(({ label }) => label);
}

/** Makes the parser forget the notes in `env.hiddenFootnotes` before it reads the marks, so it leaves them out. */
export function forgetHiddenFootnotes(parser: Parser): void {
  parser.core.ruler.before("inline", "forget_hidden_footnotes", ({ env }) => {
    for (const label of env.hiddenFootnotes ?? []) delete env.footnotes.refs[`:${label}`];
  });
}
