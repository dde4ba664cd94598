import { directionOf } from "../words.js";
import { de } from "./de.js";
import { type DeskWords, en } from "./en.js";
import { es } from "./es.js";
import { fa } from "./fa.js";
import { fr } from "./fr.js";
import { ru } from "./ru.js";

export type { DeskWords };

const LANGUAGES: Record<string, DeskWords> = { en, de, es, fa, fr, ru };

/** The language in which a site's owner is addressed. */
export interface DeskLanguage {
  tag: string;
  direction: "ltr" | "rtl";
  words: DeskWords;
}

/** The site's own language, or English if there is no translation. */
export function deskLanguageOf(siteLanguage: string): DeskLanguage {
  const [withoutRegion = ""] = siteLanguage.split("-");
  const words = LANGUAGES[withoutRegion];
  if (!words) return { tag: "en", direction: "ltr", words: en };
  return { tag: siteLanguage, direction: directionOf(siteLanguage), words };
}

/** A phrase in pieces, with each `{name}` replaced by its value. */
export function piecesOf<Value>(phrase: string, values: Record<string, Value>): (string | Value)[] {
  // Splitting at a group keeps what it matched, so text and names alternate.
  return phrase.split(/\{(\w+)\}/).map((piece, index) => (index % 2 === 1 ? (values[piece] ?? "") : piece));
}

const [ISOLATE, END_OF_ISOLATE] = ["\u2068", "\u2069"];
/** These end their phrase, and must be copied without any unseen character. */
const TO_BE_COPIED = ["command", "setting"];

/** A phrase for a message. From right to left, each value keeps its own direction. */
export function plainPhrase(
  { words, direction, tag }: DeskLanguage,
  name: keyof DeskWords,
  values: Record<string, string | number> = {},
): string {
  function shown(valueName: string, value: string | number): string {
    if (typeof value === "number") return tag === "en" ? String(value) : value.toLocaleString(tag);
    if (direction === "ltr") return value;
    return TO_BE_COPIED.includes(valueName) ? `\n${value}` : ISOLATE + value + END_OF_ISOLATE;
  }
  const entries = Object.entries(values).map(([valueName, value]) => [valueName, shown(valueName, value)]);
  return piecesOf<string>(words[name], Object.fromEntries(entries)).join("");
}
