import { oneOf } from "../../platform/patterns.js";
import { normalised } from "./normalise.js";
import { UNSPACED_SCRIPT, WORD_START } from "./pattern-parts.js";

/** A quotation from `open` to any one of `closers`. If it is never closed, it runs to the end of the text. */
const between = (open: string, closers: string): string => `${open}[^${open}${closers}]+(?:[${closers}]|$)`;

/** The same for a mark that also stands for inches: the one in 5" opens nothing. */
const betweenInchMarks = (open: string, closers: string): string => WORD_START + between(open, closers);

/** For marks that are also apostrophes. Such a quotation must be closed, so the mark in "'tis" opens nothing. */
function betweenApostrophes(open: string, closers: string): string {
  const opening = `(?<![\\p{L}\\d.,!?])${open}(?=\\p{L})`;
  const notRockNRoll = "(?!n['’])";
  const ordinaryCharacter = `[^${open}${closers}]`;
  const apostropheInWord = `[${closers}](?=\\p{L})(?<=\\p{L}.)`;
  const closing = `[${closers}](?!\\p{L})`;
  return `${opening}${notRockNRoll}${oneOf(ordinaryCharacter, apostropheInWord)}+${closing}`;
}

const QUOTATION = new RegExp(
  oneOf(
    betweenInchMarks('"', '"”'),
    between("“", '”"'),
    between("„", '“”"'),
    between("«", "»"),
    between("»", "«"),
    between("‹", "›"),
    between("›", "‹"),
    between("「", "」"),
    between("『", "』"),
    between("＂", "＂"),
    betweenInchMarks("”", "”"),
    betweenApostrophes("‘", "’'"),
    betweenApostrophes("‚", "‘’"),
    betweenApostrophes("'", "'’"),
  ),
  "gu",
);

/** The text's quotations, with their marks. */
export const quotationsIn = (text: string): { quotation: string; start: number }[] =>
  [...text.matchAll(QUOTATION)].map((match) => ({ quotation: match[0], start: match.index }));

const APOSTROPHE_IN_WORD = /(?<=\p{L})'(?=\p{L})/gu;
/** In scripts that put no spaces between words, each character counts as a word. */
const UNSPACED_CHARACTER = new RegExp(UNSPACED_SCRIPT, "gu");
const BETWEEN_WORDS = /[^\p{L}\p{M}\d]+/gu;

/**
 * The words alone, so that case, punctuation and line breaks make no difference: "It isn't!" becomes " it isnt ".
 * Each has a space on both sides, so a search for one such string in another finds only whole words.
 */
export function wordsOf(text: string): string {
  const letters = normalised(text).toLowerCase().replace(APOSTROPHE_IN_WORD, "").replace(UNSPACED_CHARACTER, " $& ");
  return ` ${letters} `.replace(BETWEEN_WORDS, " ");
}

/** As `wordsOf` spells them. */
const NEGATING_WORD = oneOf(
  "not|no|never|cann?o?t",
  "\\p{L}+(?:[sd]nt|ont)", // isn't, didn't, won't
  "nicht|kein\\p{L}{0,2}|nie",
  "не|нет|никогда",
  "نه|هرگز",
);
const NEGATION = new RegExp(` ${NEGATING_WORD} `, "u");

/** Words that the writer added: "It is [quite] safe". */
const INSERTION = /\[[^[\]]{0,30}\]/g;
const ELLIPSIS_OR_INSERTION = new RegExp(oneOf(/\.{3}/, "…", INSERTION));

/** In characters. A negation among more omitted words than this may well belong to another statement. */
const SHORT_OMISSION = 30;

/**
 * Whether `sourceWords`, a result of `wordsOf`, holds the quotation. The pieces around an ellipsis or an insertion
 * must come in order. The sense must not be reversed, by inserting a negation or by leaving one out.
 */
export function isQuotedFrom(quotation: string, sourceWords: string): boolean {
  const insertions = quotation.match(INSERTION) ?? [];
  if (insertions.some((insertion) => NEGATION.test(wordsOf(insertion)))) return false;

  let previousEnd = 0;
  for (const piece of quotation.split(ELLIPSIS_OR_INSERTION)) {
    const words = wordsOf(piece);
    const start = sourceWords.indexOf(words, previousEnd);
    if (start < 0) return false;
    // Neighbouring words share the space between them, hence the + 1 and the - 1.
    const omitted = previousEnd > 0 ? sourceWords.slice(previousEnd, start + 1) : "";
    if (omitted.length < SHORT_OMISSION && NEGATION.test(omitted)) return false;
    previousEnd = start + words.length - 1;
  }
  return true;
}
