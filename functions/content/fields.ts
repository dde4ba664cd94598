import { isDate, localTime } from "../platform/time.js";
import { brokenAt, type FrontMatter, fieldsOf, lineAt, splitFrontMatter } from "./front-matter.js";

const DATE =
  /^(\d{4})-(\d\d?)-(\d\d?)(?:[T ]+(\d\d?):(\d\d)(?::\d\d(?:\.\d+)?)? *(?:(Z|UTC|GMT)|([+-]\d\d):?(\d\d)?(?: [A-Z]{3,5})?)?)?$/i;

/** One line, without the characters that XML forbids. */
export const tidy = (text: string): string =>
  /[^\S ]|[\p{Cc}\ufffe\uffff]| {2}/u.test(text) ? text.replace(/[\s\p{Cc}\ufffe\uffff]+/gu, " ").trim() : text.trim();

/** A file's front matter as typed values. Names ignore case, as in Hugo. A wrong value is an error with its line. */
export class Fields {
  readonly matter: FrontMatter;
  private readonly values = new Map<string, unknown>();

  constructor(
    private readonly key: string,
    private readonly file: string,
  ) {
    this.matter = splitFrontMatter(key, file);
    for (const [name, value] of Object.entries(fieldsOf(key, file, this.matter))) {
      if (value !== "" && value !== "~" && value !== null) this.values.set(name.toLowerCase(), value);
    }
  }

  broken(name: string, problem: string): Error {
    const offset = this.matter.head.search(new RegExp(`^["'[]*${name}\\b`, "im"));
    return brokenAt(this.key, offset < 0 ? 1 : lineAt(this.file, this.matter.start + offset), `${name} ${problem}.`);
  }

  raw(name: string): unknown {
    return this.values.get(name);
  }

  asText(name: string, value: unknown): string {
    if (value instanceof Date) return value.toISOString();
    if (typeof value === "object") throw this.broken(name, "must be text. Put it in quotes");
    return tidy(String(value ?? ""));
  }

  /** Empty if the field is absent. */
  text(name: string): string {
    return this.asText(name, this.raw(name));
  }

  flag(name: string): boolean | undefined {
    const value = this.text(name);
    if (!value) return undefined;
    if (/^(true|yes|on)$/i.test(value)) return true;
    if (/^(false|no|off)$/i.test(value)) return false;
    throw this.broken(name, "must be true or false");
  }

  /** A list, or one line parted by commas or else, as in Jekyll, by spaces. */
  list(name: string): string[] {
    const value = this.raw(name) ?? [];
    const items = Array.isArray(value) ? value : this.text(name).split(/[,،]/.test(String(value)) ? /[,،]/ : " ");
    return items.map((item) => this.asText(name, item ?? "")).filter(Boolean);
  }

  /** `YYYY-MM-DD` or `YYYY-MM-DD HH:MM` on the zone's clocks; empty if absent. With no offset it is taken as written. */
  moment(name: string, timeZone: string, value = this.text(name)): string {
    if (!value) return "";
    const [, year, month, day, hour, minute, utc, offsetHours, offsetMinutes = "00"] = DATE.exec(value) ?? [];
    const date = `${year}-${month?.padStart(2, "0")}-${day?.padStart(2, "0")}`;
    const time = `${(hour ?? "0").padStart(2, "0")}:${minute ?? "00"}`;
    const instant = hour ? Date.parse(`${date}T${time}${offsetHours ? `${offsetHours}:${offsetMinutes}` : "Z"}`) : 0;
    if (!isDate(date) || Number.isNaN(instant)) throw this.broken(name, "must be a real date, written as 2026-03-31");
    if (!hour) return date;
    return utc || offsetHours ? localTime(instant, timeZone) : `${date} ${time}`;
  }
}
