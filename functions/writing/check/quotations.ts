import { normalised } from "./notation.js";

/** Opening marks, and those that close them. */
const PAIRS = ['""”', '“”"', '„“”"', "«»", "»«", "‹›", "›‹", "「」", "‘’'", "‚‘’", "''’"];

const QUOTATION = new RegExp(
  PAIRS.map(([open = "", ...closers]) => {
    const close = `[${closers.join("")}]`;
    // An apostrophe within a word closes nothing, and one left open, as in the '90s, opens nothing.
    if (/['‘‚]/.test(open))
      return `(?<![\\p{L}\\d.,!?])${open}(?=\\p{L})(?:[^${open}${closers.join("")}]|${close}(?=\\p{L})(?<=\\p{L}.))+${close}(?!\\p{L})`;
    // 5" is a length.
    return `${open === '"' ? "(?<![\\p{L}\\d])" : ""}${open}[^${open}${closers.join("")}]+(?:${close}|$)`;
  }).join("|"),
  "gu",
);

/** Quotations with their marks. One that is never closed runs to the end of the text. */
export const quotationsIn = (text: string): { quotation: string; start: number }[] =>
  [...text.matchAll(QUOTATION)].map(({ 0: quotation, index }) => ({ quotation, start: index }));

/** The words alone, each between spaces, so that case, punctuation and line breaks make no difference. */
export const wordsOf = (text: string): string =>
  ` ${normalised(text)
    .toLowerCase()
    .replace(/(?<=\p{L})'(?=\p{L})/gu, "")
    .replace(/[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}]/gu, " $& ")} `.replace(/[^\p{L}\p{M}\d]+/gu, " ");

/** Whether the words hold the quotation. Pieces around an ellipsis or [an insertion] must come in order. */
export function isQuotedFrom(quotation: string, words: string): boolean {
  let from = 0;
  return quotation.split(/\.{3}|…|\[[^[\]]{0,30}\]/).every((piece) => {
    const wanted = wordsOf(piece);
    const at = words.indexOf(wanted, from);
    from = at + wanted.length - 1;
    return at >= 0;
  });
}
