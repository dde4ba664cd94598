import { wordsOf } from "./words.js";

const LANGUAGES = "ar cs da de el en es fa fi fr he hi hu id it nb nl pl pt ro ru sv th tr uk".split(" ");
/** Some languages spell a month differently after a day. */
const STYLES: Intl.DateTimeFormatOptions[] = [{ month: "long" }, { month: "short" }, { month: "long", day: "numeric" }];
/** The Persian calendar's months begin around the 21st, so each of these is in another of those too. */
const DAYS = Array.from({ length: 12 }, (_, month) => Date.UTC(2025, month, 10));

function namesIn(language: string, style: Intl.DateTimeFormatOptions): string[] {
  const format = new Intl.DateTimeFormat(language, style);
  const parts = DAYS.flatMap((day) => format.formatToParts(day));
  return parts.flatMap(({ type, value }) => (type === "month" ? wordsOf(value) : []));
}

let names: Set<string> | undefined;

export function isMonth(word: string): boolean {
  names ??= new Set(LANGUAGES.flatMap((language) => STYLES.flatMap((style) => namesIn(language, style))));
  return word.length > 2 && names.has(word);
}
