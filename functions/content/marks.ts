// A mark names its words and not their place, since models count characters badly. This finds the place.

import { type Mark, type Sentence, WEB_ADDRESS } from "./article.js";

export interface Piece {
  text: string;
  mark?: Mark;
}

interface Range {
  start: number;
  end: number;
}

/** A letter or digit of a script that puts spaces between its words. */
const IN_SPACED_WORD = /(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}])[\p{L}\p{M}\p{N}]/u;
/** Markdown sees emphasis next to a word only if it starts and ends with no punctuation. */
const FROM_FIRST_TO_LAST_LETTER = /[\p{L}\p{N}](?:.*[\p{L}\p{M}\p{N}])?/u;

const splitsWord = (text: string, at: number) =>
  IN_SPACED_WORD.test(text.charAt(at - 1)) && IN_SPACED_WORD.test(text.charAt(at));

/** Where `words` stand in `text` other than as a part of longer words. */
export function placesOf(words: string, text: string): Range[] {
  const places: Range[] = [];
  if (words === "") return places;
  for (let start = text.indexOf(words); start >= 0; start = text.indexOf(words, start + 1)) {
    const end = start + words.length;
    if (!splitsWord(text, start) && !splitsWord(text, end)) places.push({ start, end });
  }
  return places;
}

const touches = (a: Range, b: Range) => a.start <= b.end && b.start <= a.end;
const overlaps = (a: Range, b: Range) => a.start < b.end && b.start < a.end;
const contains = (outer: Range, inner: Range) => outer.start <= inner.start && inner.end <= outer.end;

const wordsOf = ({ kind, words }: Mark): string =>
  kind === "emphasis" ? (FROM_FIRST_TO_LAST_LETTER.exec(words)?.[0] ?? "") : words.trim();

/** A sentence's text, cut at its marks. Each takes the first free place of its words, and one with none is ignored. */
export function piecesOf({ text, marks = [] }: Sentence): Piece[] {
  const addresses = [...text.matchAll(WEB_ADDRESS)].map(({ 0: address, index }) => ({
    start: index,
    end: index + address.length,
  }));
  // A part of an address would be linked although only the whole was checked.
  const cutsAddress = (place: Range) => addresses.some((each) => overlaps(place, each) && !contains(place, each));

  const placed: (Range & { mark: Mark })[] = [];
  for (const mark of marks) {
    const isFree = (place: Range) => !cutsAddress(place) && !placed.some((other) => touches(place, other));
    const place = placesOf(wordsOf(mark), text).find(isFree);
    if (place) placed.push({ ...place, mark });
  }

  const pieces: Piece[] = [];
  let previousEnd = 0;
  for (const { start, end, mark } of placed.sort((a, b) => a.start - b.start)) {
    pieces.push({ text: text.slice(previousEnd, start) }, { text: text.slice(start, end), mark });
    previousEnd = end;
  }
  pieces.push({ text: text.slice(previousEnd) });
  return pieces.filter((piece) => piece.text !== "");
}
