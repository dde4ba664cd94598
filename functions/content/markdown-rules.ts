import type { StateBlock, StateInline } from "markdown-exit/core";

// The library's rule for plain text tests one character at a time, which is slower.
const PLAIN = /[^\n!&*<[\\\]_`~]*/y;

export function plainText(state: StateInline, silent: boolean): boolean {
  PLAIN.lastIndex = state.pos;
  PLAIN.test(state.src);
  const end = Math.min(PLAIN.lastIndex, state.posMax);
  if (end === state.pos) return false;
  if (!silent) state.pending += state.src.slice(state.pos, end);
  state.pos = end;
  return true;
}

/** An address that needs no encoding. */
export const PLAIN_URL = String.raw`https?://[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){0,2}(?:/[\w./-]*)?`;
const MARKUP = '\\n"&*<>[\\\\\\]_`~';
const UNTIL_MARKUP = new RegExp(`[^${MARKUP}]*`, "y");
/** Most Latin, Cyrillic and Arabic letters. A full Unicode class takes milliseconds to compile. */
const LETTER = "[A-Za-z0-9À-ÖØ-öø-ʯЀ-ҁ\u0620-\u064a\u066e-\u06d3]";
const EMPHASIS = new RegExp(
  String.raw`(?<=^|[ \n])(\*\*?)(${LETTER}[^${MARKUP}]*)(?<=${LETTER})\1(?=$|[ \n.,;:!?])`,
  "y",
);
const LINK = new RegExp(String.raw`(?<!!)\[([^^${MARKUP}]+)\]\((${PLAIN_URL})\)`, "y");

/**
 * The library's HTML, much sooner, for the commonest prose: words, quotes, and emphasis or web links with
 * nothing nested. Undefined for anything else. A property test holds the two together.
 */
export function simpleProse(source: string): string | undefined {
  let html = "";
  for (let at = 0; ; ) {
    UNTIL_MARKUP.lastIndex = at;
    UNTIL_MARKUP.test(source);
    html += source.slice(at, UNTIL_MARKUP.lastIndex);
    at = UNTIL_MARKUP.lastIndex;
    if (at === source.length) return html;
    // Spaces around a line break would change its meaning.
    if (source[at] === '"' || (source[at] === "\n" && !/[ \t]/.test(source.charAt(at - 1) + source.charAt(at + 1)))) {
      html += source[at++] === '"' ? "&quot;" : "\n";
      continue;
    }
    const pattern = source[at] === "*" ? EMPHASIS : LINK;
    pattern.lastIndex = at;
    const match = pattern.exec(source);
    if (!match) return undefined;
    if (pattern === LINK) html += `<a href="${match[2]}">${match[1]}</a>`;
    else html += match[1] === "*" ? `<em>${match[2]}</em>` : `<strong>${match[2]}</strong>`;
    at = pattern.lastIndex;
  }
}

const STARTS_PROSE = new RegExp(`(?!\\d)${LETTER}`, "y");

/** A line of simple prose before a blank one can only be a paragraph, so no other rule need look at it. */
export function simpleParagraph(state: StateBlock, line: number): boolean {
  const start = state.bMarks[line] ?? 0;
  STARTS_PROSE.lastIndex = start;
  if (state.level > 0 || !STARTS_PROSE.test(state.src) || !state.isEmpty(line + 1)) return false;
  const html = simpleProse(state.src.slice(start, state.eMarks[line]));
  if (html === undefined || html.endsWith(" ") || html.endsWith("\t")) return false;
  state.push("html_block", "p", 0).content = `<p>${html}</p>\n`;
  state.line = line + 1;
  return true;
}
