import { anyOf } from "../platform/patterns.js";
import { errorAtLine, type FrontMatter, lineNumberAt, parseFrontMatter, splitFrontMatter } from "./front-matter.js";
import { type Moment, parseMoment } from "./moment.js";

const UNTIDY = anyOf(
  [
    /[^\S ]/u, // white space other than a plain space
    /[\p{Cc}\ufffe\uffff]/u, // characters that XML forbids
    / {2}/u, // two spaces in a row
  ],
  "u",
);
const SPACE_OR_FORBIDDEN = /[\s\p{Cc}\ufffe\uffff]+/gu;

/** The text on one line, with single spaces and without the characters that XML forbids. */
export function tidy(text: string): string {
  // Most text is tidy already, and testing is faster than replacing every space.
  if (!UNTIDY.test(text)) return text.trim();
  return text.replace(SPACE_OR_FORBIDDEN, " ").trim();
}

/** Text as a YAML or TOML value. A JSON string is valid in both. */
export const quoted = (text: string): string => JSON.stringify(tidy(text));

/** The Latin and the Arabic comma. */
const COMMA = /[,،]/;

/** A file's front matter as typed values. Names ignore case, as in Hugo. A wrong value is an error with its line. */
export class Fields {
  readonly matter: FrontMatter;
  private readonly values = new Map<string, unknown>();

  constructor(
    private readonly key: string,
    private readonly file: string,
  ) {
    this.matter = splitFrontMatter(key, file);
    for (const [name, value] of Object.entries(parseFrontMatter(key, file, this.matter))) {
      const isEmpty = value === "" || value === "~" || value === null;
      if (!isEmpty) this.values.set(name.toLowerCase(), value);
    }
  }

  /** An error that names the field's line, or line 1 if the file lacks the field. */
  error(name: string, problem: string): Error {
    // The name may be in quotes, or in the brackets of a TOML table.
    const offset = this.matter.head.search(new RegExp(`^["'[]*${name}\\b`, "im"));
    const line = offset < 0 ? 1 : lineNumberAt(this.file, this.matter.start + offset);
    return errorAtLine(this.key, line, `${name} ${problem}.`);
  }

  /** The value as the YAML or TOML parser gave it. */
  raw(name: string): unknown {
    return this.values.get(name);
  }

  /** Empty if the field is absent. */
  text(name: string): string {
    return this.asText(name, this.raw(name));
  }

  /** Undefined if the field is absent. */
  flag(name: string): boolean | undefined {
    const value = this.text(name);
    if (!value) return undefined;
    if (/^(true|yes|on)$/i.test(value)) return true;
    if (/^(false|no|off)$/i.test(value)) return false;
    throw this.error(name, "must be true or false");
  }

  /** A list, or one line of items. Commas separate those, or if there are none, spaces do, as in Jekyll. */
  list(name: string): string[] {
    const value = this.raw(name) ?? [];
    const items = Array.isArray(value) ? value : itemsIn(this.text(name));
    return items.map((item) => this.asText(name, item ?? "")).filter(Boolean);
  }

  /** Undefined if the field is absent. */
  moment(name: string, timeZone: string): Moment | undefined {
    return this.asMoment(name, this.text(name), timeZone);
  }

  /** Reads any value as text. An error blames the field `name`. */
  asText(name: string, value: unknown): string {
    if (value instanceof Date) return value.toISOString();
    if (typeof value === "object") throw this.error(name, "must be text. Put it in quotes");
    return tidy(String(value ?? ""));
  }

  /** Reads any text as a moment. An error blames the field `name`. */
  asMoment(name: string, text: string, timeZone: string): Moment | undefined {
    if (!text) return undefined;
    const moment = parseMoment(text, timeZone);
    if (!moment) throw this.error(name, "must be a real date, written as 2026-03-31");
    return moment;
  }
}

function itemsIn(line: string): string[] {
  return line.split(COMMA.test(line) ? COMMA : " ");
}
