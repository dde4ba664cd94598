// Tells a text's prose from what may stand above it in a letter or a memo.

import { oneOf } from "../../platform/patterns.js";
import type { OutlinePart } from "./blocks.js";

/** "To: All", "Datum: Montag" */
const HEADER_FIELD = /^(?:to|from|date|cc|an|von|datum|кому|от|дата|به|از|تاریخ) ?:/im;

const PERSIAN_HELLO = "(?:با )?سلام";
const HELLO = oneOf(
  "dear|hi|hello",
  "hallo|liebe[rs]?|sehr geehrte[r]?|guten tag",
  "здравствуйте|привет|уважаем\\p{L}+",
  PERSIAN_HELLO,
);
/** "Dear Ann,", "Hi all!" */
const SALUTATION = `${HELLO}(?!\\p{L}).{0,40}[,!،]`;
const GREETING = new RegExp(`^${oneOf(SALUTATION, PERSIAN_HELLO, "fyi")}$`, "iu");

export const isHeaderOrGreeting = (text: string): boolean => HEADER_FIELD.test(text) || GREETING.test(text);

/** At least three words and a full stop or exclamation mark, or the full stop of Chinese and Japanese. */
const SENTENCE_END = /\s\S+\s\S+[.!]$|。$/u;

/** Whether a block is a paragraph that is long, or ends as a sentence does. */
export function isProse({ tag, text }: OutlinePart): boolean {
  if (tag !== "p" || isHeaderOrGreeting(text)) return false;
  return text.length > 100 || SENTENCE_END.test(text);
}
