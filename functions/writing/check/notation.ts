/** Undefined where the text does not tell: `1.000` then stands for both 1 and 1000. */
export type DecimalMark = "." | "," | undefined;

/** One figure, date, time or link, as keys that are equal when the values are. */
export interface Fact {
  /** For the finding. */
  shown: string;
  /** What it can back, when it stands in a passage. */
  gives: string[];
  /** What backs it, when it stands in the article: all the keys of any one of these lists. */
  needs: string[][];
}

/** Adds the facts that it finds to `facts`, and returns the text without them. */
export type Reader = (text: string, facts: Fact[], mark: DecimalMark) => string;

export const fact = (shown: string, readings: string[], alsoGives: string[] = []): Fact => ({
  shown,
  gives: [...readings, ...alsoGives],
  needs: readings.map((key) => [key]),
});

/** What may be meant. It can back a fact, and needs no backing itself. */
export const hint = (gives: string[]): Fact => ({ shown: "", gives, needs: [[]] });

export const START = "(?<![\\p{L}\\d])";
export const END = "(?![\\p{L}\\d])";
/** Not the tail of a longer number. */
export const NUMBER_START = "(?<!\\d|\\d[.,:])";
export const RANGE = "(?: ?- ?| (?:to|and|or|through|until|till|bis|und|oder|до|по|и|или|تا|و|یا) )";

export type Groups = Record<string, string | undefined>;

/** Takes out each match for which `read` returns facts, so that no later reader finds its digits. */
export function take(text: string, pattern: RegExp, facts: Fact[], read: (groups: Groups, shown: string) => Fact[]) {
  return text.replace(pattern, (shown, ...rest) => {
    const found = read(rest.at(-1), shown.trim());
    for (const each of found) facts.push(each);
    return found.length ? " ¦ " : shown;
  });
}

/** Unicode keeps each script's digits in a run of ten. */
function digitValue(digit: string): string {
  const code = digit.codePointAt(0) ?? 0;
  let zero = code;
  while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--;
  return String((code - zero) % 10);
}

const SAME: Record<string, string> = {
  "٫": ".",
  "٬": "'",
  "’": "'",
  "٪": "%",
  "％": "%",
  "：": ":",
  "⁄": "/",
  ي: "ی",
  ك: "ک",
  ё: "е",
};

/** One spelling for digits, separators, dashes and spaces. Case is kept, since it tells May from may. */
export const normalised = (text: string): string =>
  text
    .normalize("NFC")
    .replace(/\p{Cf}|\*|[\u064b-\u065f]/gu, "")
    .replace(/(?![0-9])\p{Nd}/gu, digitValue)
    .replace(/\p{No}+/gu, (sign) => ` ${sign.normalize("NFKC")}`)
    .replace(/[٫٬’٪％：⁄يكё]/g, (sign) => SAME[sign] ?? sign)
    .replace(/[\p{Pd}−]/gu, "-")
    .replace(/(?<=\d)[\u00a0\u202f\u2009،](?=\d{3}(?!\d))/g, "'")
    .replace(/\s+/g, (space) => (space.includes("\n") ? "\n" : " "));

const SIGNS_OF_POINT = /\b(?:the|and|with|for|is|are|were|of|to|from|has)\b|[\p{sc=Arabic}\p{sc=Han}]{3,}/giu;
const SIGNS_OF_COMMA =
  /\b(?:der|die|das|und|mit|für|ist|sind|von|wir|im|eine?|les|des|une|los|las|het)\b|\p{sc=Cyrl}{3,}/giu;

/** A text's decimal mark: from numbers that can be read only one way, or else from its language. */
export function decimalMarkIn(text: string): DecimalMark {
  const vote = (point: RegExp, comma: RegExp): DecimalMark => {
    const [points = 0, commas = 0] = [point, comma].map((signs) => text.match(signs)?.length);
    if (points > 3 * commas) return ".";
    return commas > 3 * points ? "," : undefined;
  };
  return vote(/\d,\d{3}\.\d/g, /\d\.\d{3},\d/g) ?? vote(SIGNS_OF_POINT, SIGNS_OF_COMMA);
}

export const decimalMarkOf = (language: string): DecimalMark =>
  (1.5).toLocaleString(language).includes(",") ? "," : ".";
