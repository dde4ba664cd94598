import { oneLine } from "../../platform/text.js";
import { wordsOf } from "./words.js";

const MAX_SHOWN = 8;
const SENTENCE_END = /\n|(?<=[.!?؟।]) |(?<=[。！？])/u;
/** A long sentence is cut into pieces, at a space if it has any, so that a change at its end shows too. */
const PIECE = /.{1,240}(?: |$)|.{1,240}/gu;

function sentencesIn(text: string) {
  const pieces = text.split(SENTENCE_END).flatMap((sentence) => sentence.match(PIECE) ?? []);
  return pieces.map((piece) => ({ piece, words: wordsOf(piece).join(" ") })).filter(({ words }) => words);
}

function onlyIn(text: string, other: string, label: string): string[] {
  const known = new Set(sentencesIn(other).map(({ words }) => words));
  const own = sentencesIn(text).filter(({ words }) => !known.has(words));
  const shown = own.slice(0, MAX_SHOWN).map(({ piece }) => `${label} ${oneLine(piece)}`);
  return own.length > MAX_SHOWN ? [...shown, `${label} … and ${own.length - MAX_SHOWN} more`] : shown;
}

/** Lines that quote the sentences which only one text has. Empty if only order, punctuation or formatting differ. */
export const differencesBetween = (older: string, newer: string): string[] => [
  ...onlyIn(older, newer, "Was:"),
  ...onlyIn(newer, older, "Now:"),
];
