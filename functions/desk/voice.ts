import { html } from "hono/html";
import { type DeskLanguage, type DeskWords, deskLanguageOf, piecesOf } from "../content/desk-words/index.js";
import type { Settings } from "../platform/settings.js";
import { formatDate, memoized } from "../targets/hosted/theme/locale.js";

/** Markup. Any string that is put into it is escaped. */
export type Html = ReturnType<typeof html>;

/** The desk's words, days and numbers, in the owner's language. */
export interface Voice extends DeskLanguage {
  /** A phrase with its values, each of which keeps its own direction. */
  say(name: keyof DeskWords, values: Record<string, string | number | Html>): Html;
  /** For a `YYYY-MM-DD` date. */
  day(date: string): string;
  /** For an instant, in the site's zone. */
  time(instant: string | number): string;
  number(count: number): string;
  dollars(amount: number): string;
}

// A date is parsed as midnight UTC and formatted in UTC, so the machine's zone cannot move it to another day.
const WEEKDAY = { weekday: "short", timeZone: "UTC" } as const;
const TIME = { day: "numeric", month: "short", hour: "numeric", minute: "2-digit", hourCycle: "h23" } as const;

const voiceFor = memoized((languageAndZone): Voice => {
  const [siteLanguage = "", timeZone] = languageAndZone.split(" ");
  const language = deskLanguageOf(siteLanguage);
  // Asked for both at once, Intl gives a Persian date in the wrong order.
  const weekdays = new Intl.DateTimeFormat(language.tag, WEEKDAY);
  const comma = language.direction === "rtl" ? "،" : ",";
  const times = new Intl.DateTimeFormat(language.tag, { ...TIME, timeZone });
  const numbers = new Intl.NumberFormat(language.tag);
  const dollars = new Intl.NumberFormat(language.tag, { style: "currency", currency: "USD" });
  const shown = (value: string | number | Html) =>
    typeof value === "number" ? numbers.format(value) : html`<bdi>${value}</bdi>`;
  return {
    ...language,
    say(name, values) {
      const entries = Object.entries(values).map(([valueName, value]) => [valueName, shown(value)]);
      return html`${piecesOf(language.words[name], Object.fromEntries(entries))}`;
    },
    day: (date) => `${weekdays.format(Date.parse(date))}${comma} ${formatDate(date, language.tag)}`,
    time: (instant) => times.format(new Date(instant)),
    number: (count) => numbers.format(count),
    dollars: (amount) => dollars.format(amount),
  };
});

export const voiceOf = ({ site, schedule }: Settings): Voice => voiceFor(`${site.language} ${schedule.timeZone}`);
