// How text becomes the words of the search. The index and the reader's browser both use this file.

/** Between two letters or digits, these may as well not be there: don't, e-mail, 1,000 and the Persian half-space. */
const JOINERS = /['’‘ʼ`\u200c._,٫٬‐-]/u;
const COMPOUND = new RegExp(String.raw`[\p{L}\p{N}]+(?:${JOINERS.source}[\p{L}\p{N}]+)*`, "gu");
/** These scripts put no space between words, or join particles to them. */
const UNSPACED = /([\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmr}\p{sc=Mymr}]+)/u;
/** No reader types more of a word than this. */
const LONGEST_WORD = 40;

const LETTERS: Record<string, string> = {
  ...{ ß: "ss", æ: "a", œ: "o", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", ς: "σ" },
  ...{ ي: "ی", ى: "ی", ك: "ک", ة: "ه", ە: "ه" },
};
const OTHER_LETTER = new RegExp(`[${Object.keys(LETTERS).join("")}]`, "g");

/** Case, accents, the script of digits and the Arabic forms of Persian letters make no difference. */
function folded(text: string): string {
  return (
    text
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[\p{M}\u00ad\u0640]/gu, "")
      .normalize()
      .replace(OTHER_LETTER, (letter) => LETTERS[letter] ?? letter)
      // In both scripts the code of the digit 0 is a multiple of 16.
      .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
  );
}

/** So ä, ae and a are one. It comes last, since joining a compound can bring the two letters together. */
const asWord = (letters: string) => letters.replace(/(?<=[aou])e+/g, "").slice(0, LONGEST_WORD);

/** A word as it is written together, and the parts that it may be written in. */
export interface Spelling {
  whole: string;
  parts: string[];
}

function spellingOf(compound: string): Spelling {
  const parts = compound.split(JOINERS);
  return { whole: asWord(parts.join("")), parts: parts.length > 1 ? parts.map(asWord) : [] };
}

/** Each two neighbouring characters stand in for a word. */
function pairsIn(run: string): Spelling[] {
  const characters = [...run];
  if (characters.length === 1) return [{ whole: run, parts: [] }];
  return characters.slice(1).map((second, index) => ({ whole: characters[index] + second, parts: [] }));
}

export function spellingsIn(text: string): Spelling[] {
  // Splitting at a group keeps what it matched, so the two kinds of script alternate.
  const pieces = folded(text).split(UNSPACED);
  return pieces.flatMap((piece, index) =>
    index % 2 === 1 ? pairsIn(piece) : (piece.match(COMPOUND) ?? []).map(spellingOf),
  );
}

/** All by which a piece of a post can be found. In a script without spaces, that is each character too. */
export function wordsIn(text: string): string[] {
  return spellingsIn(text).flatMap(({ whole, parts }) =>
    UNSPACED.test(whole) ? [whole, ...whole] : [whole, ...parts],
  );
}
