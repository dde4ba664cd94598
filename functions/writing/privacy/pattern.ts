import { withoutAccents } from "./shown.js";

/** A text as phrases are looked for in it: words with no accents or punctuation, a space apart. Case stays. */
export const wordsOf = (text: string): string =>
  withoutAccents(text)
    .replace(/[^\p{L}\p{N}&]+/gu, " ")
    .trim();

const TYPED_UMLAUTS: Record<string, string> = { ä: "ae?", ö: "oe?", ü: "ue?", ß: "(?:ß|ss)" };

/** Compiles phrases in their usual spelling, so that they match the result of `wordsOf`, in any case. */
export function phrases(pattern: string): RegExp {
  const typed = pattern.replace(/[äöüß]/g, (letter) => TYPED_UMLAUTS[letter] ?? letter);
  return new RegExp(withoutAccents(typed), "i");
}
