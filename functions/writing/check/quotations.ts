import { normalised } from "./notation.js";

/** Opening marks, and those that close them. */
const PAIRS = ['""”', '“”"', '„“”"', "«»", "»«", "‹›", "›‹", "「」", "『』", "＂＂", "””", "‘’'", "‚‘’", "''’"];

const QUOTATION = new RegExp(
  PAIRS.map(([open = "", ...closers]) => {
    const close = `[${closers.join("")}]`;
    // An apostrophe within a word closes nothing, and one left open, as in the '90s, opens nothing.
    if (/['‘‚]/.test(open))
      return `(?<![\\p{L}\\d.,!?])${open}(?=\\p{L})(?!n['’])(?:[^${open}${closers.join("")}]|${close}(?=\\p{L})(?<=\\p{L}.))+${close}(?!\\p{L})`;
    // 5" is a length.
    return `${/["”]/.test(open) ? "(?<![\\p{L}\\d])" : ""}${open}[^${open}${closers.join("")}]+(?:${close}|$)`;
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

const NEGATION = / (?:not|no|never|\p{L}+(?:[sd]nt|ont)|cann?o?t|nicht|kein\p{L}{0,2}|nie|не|нет|никогда|نه|هرگز) /u;

/**
 * Whether the words hold the quotation. Pieces around an ellipsis or [an insertion] must come in order, and neither
 * may turn the sense: no negation is inserted, or dropped from a short gap.
 */
export function isQuotedFrom(quotation: string, words: string): boolean {
  if (quotation.match(/\[[^[\]]{0,30}\]/g)?.some((inserted) => NEGATION.test(wordsOf(inserted)))) return false;
  let from = 0;
  return quotation.split(/\.{3}|…|\[[^[\]]{0,30}\]/).every((piece) => {
    const wanted = wordsOf(piece);
    const at = words.indexOf(wanted, from);
    const gap = from > 0 ? words.slice(from, at + 1) : "";
    from = at + wanted.length - 1;
    return at >= 0 && !(gap.length < 30 && NEGATION.test(gap));
  });
}
