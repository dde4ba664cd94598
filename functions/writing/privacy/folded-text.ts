import type { Match } from "./finding.js";
import { withoutAccents } from "./shown.js";

const SPELLED_OUT: Record<string, string> = { ß: "ss", æ: "a", œ: "o", ø: "o", ł: "l", đ: "d", ð: "d", ı: "i" };

/** One spelling for Müller, MULLER and Mueller. */
export const folded = (word: string): string =>
  withoutAccents(word.toLowerCase())
    .replace(/[ßæœøłđðı]/g, (letter) => SPELLED_OUT[letter] ?? letter)
    .replace(/([aou])e+/g, "$1");

/** Letters or digits, so that "okafor2024" and "Okafor's" each hold the word "okafor". */
const WORD = /[\p{L}\p{M}]+|\p{N}+/gu;
const WITHOUT_SPACES = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}]/u;
const WEB_ADDRESS = /(?:https?:\/\/|www\.|\]\()[^\s)]+|[\w-]{1,63}\.(?:com|org|net|co|io|de)\b/gi;

export const wordsIn = (text: string): string[] => (text.match(WORD) ?? []).map(folded);

/** A word with the endings of a possessive, a plural or a Russian case. */
function inflected(word: string): string {
  if (/^[а-я]{4,}$/.test(word)) {
    const stem = word.replace(/(?:ии|ыи|ая|[аяьи])$/, "");
    return `${stem}(?:[аеиуыьюя]|[аеиоыя][еиймхюя]|ого|ому|[аиыя]ми|ую|ов)?`;
  }
  return `${word}(?:s|ها|ی)?`;
}

/** Finds these words in folded text, with or without a space or an "and" between them. */
function patternFor(words: string[]): RegExp {
  const pattern = words.map(inflected).join(" ?(?:and |und )?");
  return new RegExp(WITHOUT_SPACES.test(pattern) ? pattern : `(?<![^ ])${pattern}(?![^ ])`, "g");
}

/** A text as folded words, which remembers where each word stands in the original. */
export class FoldedText {
  readonly text: string;
  /** For each character of the folded text, the word that it belongs to. */
  private readonly wordAt: RegExpExecArray[] = [];

  constructor(readonly original: string) {
    const words = [...original.matchAll(WORD)].map((word) => {
      const spelling = `${folded(word[0])} `;
      for (let count = spelling.length; count > 0; count--) this.wordAt.push(word);
      return spelling;
    });
    this.text = words.join("");
  }

  find(words: string[]): Pick<Match, "at" | "written">[] {
    if (words.length === 0) return [];
    return [...this.text.matchAll(patternFor(words))].flatMap(({ 0: found, index }) => {
      const [first, last] = [this.wordAt[index], this.wordAt[index + found.length - 1]];
      if (!first || !last) return [];
      return [{ at: first.index, written: this.original.slice(first.index, last.index + last[0].length) }];
    });
  }

  /** In an address, words run together: okaforbakery.com. A short name would be found in any long word. */
  findInAddresses(words: string[]): Pick<Match, "at" | "written">[] {
    const name = words.join("");
    if (name.length < 5) return [];
    return [...this.original.matchAll(WEB_ADDRESS)]
      .filter(([address]) => wordsIn(address).some((word) => word.includes(name)))
      .map(({ 0: written, index }) => ({ at: index, written }));
  }
}
