// How text becomes the words of the search. The index and the reader's browser both use this file.

/** Between two letters or digits, these may as well not be there: don't, e-mail, 1,000 and the Persian half-space. */
const JOINERS = /['’‘ʼ`\u200c._,٫٬‐-]/u;
const COMPOUND = new RegExp(String.raw`[\p{L}\p{N}]+(?:${JOINERS.source}[\p{L}\p{N}]+)*`, "gu");
/** These scripts put no space between words, or join particles to them. */
const UNSPACED = /([\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmr}\p{sc=Mymr}]+)/u;
/** No reader types more of a word than this. */
const LONGEST_WORD = 40;

/** The e of ä, which may be typed or left out. Folded text has no other capital. */
const OPTIONAL_E = "E";
const DOTS_OF_UMLAUT = /(?<=[aou])\u0308/g;

const LETTERS: Record<string, string> = {
  ...{ æ: `a${OPTIONAL_E}`, ø: `o${OPTIONAL_E}` },
  ...{ ß: "ss", œ: "oe", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", ς: "σ" },
  ...{ ي: "ی", ى: "ی", ك: "ک", ة: "ه", ە: "ه" },
};
const OTHER_LETTER = new RegExp(`[${Object.keys(LETTERS).join("")}]`, "g");

/** Case, accents, the script of digits and the Arabic forms of Persian letters make no difference. */
function folded(text: string): string {
  return (
    text
      .normalize("NFKD")
      .toLowerCase()
      .replace(DOTS_OF_UMLAUT, OPTIONAL_E)
      .replace(/[\p{M}\u00ad\u0640]/gu, "")
      .normalize()
      .replace(OTHER_LETTER, (letter) => LETTERS[letter] ?? letter)
      // In both scripts the code of the digit 0 is a multiple of 16.
      .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
  );
}

const asWord = (letters: string) => letters.slice(0, LONGEST_WORD);

/** A word as it is written together, and the parts that it may be written in. */
export interface Spelling {
  whole: string;
  parts: string[];
}

function spellingOf(compound: string): Spelling {
  const parts = compound.split(JOINERS);
  return { whole: asWord(parts.join("")), parts: parts.length > 1 ? parts.map(asWord) : [] };
}

/** The spellings that count as one word. Bär has baer and bar, which do not find each other, or shoe would find show. */
export type Term = Spelling[];

function termOf(compound: string): Term {
  if (!compound.includes(OPTIONAL_E)) return [spellingOf(compound)];
  return ["e", ""].map((typed) => spellingOf(compound.replaceAll(OPTIONAL_E, typed)));
}

/** Each two neighbouring characters stand in for a word. */
function pairsIn(run: string): string[] {
  const characters = [...run];
  if (characters.length === 1) return [run];
  return characters.slice(1).map((second, index) => characters[index] + second);
}

export function termsOfText(text: string): Term[] {
  // Splitting at a group keeps what it matched, so the two kinds of script alternate.
  const pieces = folded(text).split(UNSPACED);
  return pieces
    .flatMap((piece, index) => (index % 2 === 1 ? pairsIn(piece) : (piece.match(COMPOUND) ?? [])))
    .map(termOf);
}

/** All by which a piece of a post can be found. In a script without spaces, that is each character too. */
export function wordsIn(text: string): string[] {
  const spellings = termsOfText(text).flat();
  return spellings.flatMap(({ whole, parts }) => (UNSPACED.test(whole) ? [whole, ...whole] : [whole, ...parts]));
}
