// A text as its bare words, so that neither its format nor its script decides what it is like.

const WORD = /\p{N}+(?:[.,:]\p{N}+)*|\p{L}[\p{L}\p{M}]*/gu;
const WITHOUT_SPACES = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Mymr}\p{sc=Tibt}]/u;
/** The segmenter's time grows with the square of what it is given. */
const PIECE = /.{1,200}/gu;
const LINK_ADDRESS = /\]\([^()\s]{0,2000}\)/g;
/** One new item changes the numbers of all that follow. */
const LIST_NUMBER = /^[ \t]{0,12}\d{1,3}[.)] /gm;
const ESCAPE_OR_INVISIBLE = /[\\\p{Cf}]/gu;

/** Letters that differ by the keyboard, and not by the word. */
const SAME_LETTER: Record<string, string> = { ي: "ی", ى: "ی", ك: "ک", ё: "е" };
const ARABIC_VOWEL_OR_STRETCH = /[\u064b-\u0652\u0640]/g;
/** In both scripts the code of the digit 0 is a multiple of 16. */
const EASTERN_DIGIT = /[٠-٩۰-۹]/g;

const withOneSpelling = (text: string): string =>
  text
    .replace(/[يىكё]/g, (letter) => SAME_LETTER[letter] ?? letter)
    .replace(ARABIC_VOWEL_OR_STRETCH, "")
    .replace(EASTERN_DIGIT, (digit) => String(digit.charCodeAt(0) % 16));

let segmenter: Intl.Segmenter | undefined;

function segment(piece: string): string[] {
  segmenter ??= new Intl.Segmenter("en", { granularity: "word" });
  return Array.from(segmenter.segment(piece), (word) => word.segment);
}

export function wordsOf(text: string): string[] {
  const bare = text.replace(LINK_ADDRESS, " ").replace(ESCAPE_OR_INVISIBLE, "").replace(LIST_NUMBER, "");
  const runs = withOneSpelling(bare.normalize("NFKC").toLowerCase()).match(WORD) ?? [];
  return runs.flatMap((run) => (WITHOUT_SPACES.test(run) ? (run.match(PIECE) ?? []).flatMap(segment) : run));
}

/** Such as 14.6, ۱۴ or 三十. */
export const isFigure = (word: string): boolean => /^\p{N}|^[一二三四五六七八九十百千万]{2,}/u.test(word);

/** Each word with the next. */
export const pairsIn = (words: string[]): string[] => words.slice(1).map((word, index) => `${words[index]} ${word}`);

/** What is left of `items` once each of `others` has taken one of its kind away. */
export function without(items: string[], others: string[]): string[] {
  const counts = new Map<string, number>();
  for (const other of others) counts.set(other, (counts.get(other) ?? 0) + 1);
  return items.filter((item) => {
    const count = counts.get(item) ?? 0;
    counts.set(item, count - 1);
    return count <= 0;
  });
}
