import { oneOf } from "../../platform/patterns.js";

const IGNORED = new RegExp(
  oneOf(
    /\p{Cf}/u, // Invisible characters, such as a soft hyphen
    /\*/, // Markdown's emphasis
    /[\u064b-\u065f]/, // Arabic vowel marks
  ),
  "gu",
);
const NON_ASCII_DIGIT = /(?![0-9])\p{Nd}/gu;
/** Such as ½ and ². */
const NUMBER_SIGNS = /\p{No}+/gu;
const DASH = /[\p{Pd}−]/gu;
/** A no-break space, a thin space or an Arabic comma between groups of digits. */
const THOUSANDS_SEPARATOR = /(?<=\d)[\u00a0\u202f\u2009،](?=\d{3}(?!\d))/g;

/** Characters that are read as another. */
const USUAL_FORM: Record<string, string> = {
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
const VARIANT = new RegExp(`[${Object.keys(USUAL_FORM).join("")}]`, "g");

/** Unicode keeps each script's digits in order from 0 to 9, and sometimes several such runs in a row. */
function asciiDigit(digit: string): string {
  const code = digit.codePointAt(0) ?? 0;
  let firstZero = code;
  while (/\p{Nd}/u.test(String.fromCodePoint(firstZero - 1))) firstZero--;
  return String((code - firstZero) % 10);
}

/** One spelling for digits, separators, dashes and spaces. Case is kept, since it tells May from may. */
export const normalised = (text: string): string =>
  text
    .normalize("NFC")
    .replace(IGNORED, "")
    .replace(NON_ASCII_DIGIT, asciiDigit)
    // The space keeps 1½ from becoming 11/2.
    .replace(NUMBER_SIGNS, (signs) => ` ${signs.normalize("NFKC")}`)
    .replace(VARIANT, (character) => USUAL_FORM[character] ?? character)
    .replace(DASH, "-")
    .replace(THOUSANDS_SEPARATOR, "'")
    .replace(/\s+/g, (space) => (space.includes("\n") ? "\n" : " "));
