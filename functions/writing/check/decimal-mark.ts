import { oneOf } from "../../platform/patterns.js";

/** Undefined where the text does not tell: `1.000` then stands for both 1 and 1000. */
export type DecimalMark = "." | "," | undefined;

/** 1,000.5 */
const NUMBER_WITH_POINT = /\d,\d{3}\.\d/g;
/** 1.000,5 */
const NUMBER_WITH_COMMA = /\d\.\d{3},\d/g;

/** Common English words, and words in Arabic or Chinese script. */
const WORD_OF_POINT_LANGUAGE = new RegExp(
  oneOf(/\b(?:the|and|with|for|is|are|were|of|to|from|has)\b/, /[\p{sc=Arabic}\p{sc=Han}]{3,}/u),
  "giu",
);
/** Common German, French, Spanish and Dutch words, and words in Cyrillic script. */
const WORD_OF_COMMA_LANGUAGE = new RegExp(
  oneOf(/\b(?:der|die|das|und|mit|für|ist|sind|von|wir|im|eine?|les|des|une|los|las|het)\b/, /\p{sc=Cyrl}{3,}/u),
  "giu",
);

/** A mark wins only if its signs are more than this many times as frequent as the other's. */
const CLEAR_LEAD = 3;

function clearWinner(text: string, signOfPoint: RegExp, signOfComma: RegExp): DecimalMark {
  const points = text.match(signOfPoint)?.length ?? 0;
  const commas = text.match(signOfComma)?.length ?? 0;
  if (points > CLEAR_LEAD * commas) return ".";
  if (commas > CLEAR_LEAD * points) return ",";
  return undefined;
}

/** A text's decimal mark: from numbers that can be read only one way, or else from its language. */
export const decimalMarkIn = (text: string): DecimalMark =>
  clearWinner(text, NUMBER_WITH_POINT, NUMBER_WITH_COMMA) ??
  clearWinner(text, WORD_OF_POINT_LANGUAGE, WORD_OF_COMMA_LANGUAGE);

export const decimalMarkOf = (language: string): DecimalMark =>
  (1.5).toLocaleString(language).includes(",") ? "," : ".";
