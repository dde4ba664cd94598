export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const formats = new Map<string, Intl.DateTimeFormat>();

/** The zone's distance from UTC at an instant, in milliseconds. Throws a RangeError for an unknown zone. */
export function offsetAt(instant: number, timeZone: string): number {
  // The first Intl formatter takes tens of milliseconds to make.
  if (timeZone === "UTC") return 0;
  const format = formats.get(timeZone) ?? new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
  formats.set(timeZone, format);
  const [, sign, hours = 0, minutes = 0] = /GMT(?:([+-])(\d+):(\d+))?/.exec(format.format(instant)) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE);
}

/** What the zone's clocks show at an instant, as the instant at which UTC clocks show the same. */
export const wallClock = (instant: number, timeZone: string): number => instant + offsetAt(instant, timeZone);

/** The first instant at which the zone's clocks show `wall`, or undefined if daylight saving skips it. */
export function instantOf(wall: number, timeZone: string): number | undefined {
  return [wall - offsetAt(wall - DAY, timeZone), wall - offsetAt(wall + DAY, timeZone)].find(
    (instant) => wallClock(instant, timeZone) === wall,
  );
}

export const iso = (instant: number): string => new Date(instant).toISOString().replace(".000Z", "Z");

/** `YYYY-MM-DD` in the zone. */
export const localDate = (instant: number, timeZone: string): string => iso(wallClock(instant, timeZone)).slice(0, 10);

/** `YYYY-MM-DD HH:MM` in the zone. */
export const localTime = (instant: number, timeZone: string): string =>
  iso(wallClock(instant, timeZone)).slice(0, 16).replace("T", " ");

export const addDays = (date: string, days: number): string => iso(Date.parse(date) + days * DAY).slice(0, 10);

/** True for a real `YYYY-MM-DD` date. */
export const isDate = (text: string): boolean =>
  /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text)) && addDays(text, 0) === text;

/** An ISO 8601 time. One with no offset is refused, since it would depend on the machine's zone. */
export function parseInstant(text: string): number | undefined {
  const valid = /^\d{4}-\d\d-\d\d(T.+(Z|[+-]\d\d:\d\d))?$/.test(text) && isDate(text.slice(0, 10));
  return valid && !Number.isNaN(Date.parse(text)) ? Date.parse(text) : undefined;
}

export function isTimeZone(name: string): boolean {
  try {
    offsetAt(0, name);
    return /^[a-z]/i.test(name);
  } catch {
    return false;
  }
}

/** A length of time in its largest fitting unit, such as "90 min" or "3 d". */
export function span(milliseconds: number): string {
  if (milliseconds < 2 * MINUTE) return `${Math.round(milliseconds / 1000)} s`;
  if (milliseconds < 2 * HOUR) return `${Math.round(milliseconds / MINUTE)} min`;
  return milliseconds < 3 * DAY ? `${Math.round(milliseconds / HOUR)} h` : `${Math.round(milliseconds / DAY)} d`;
}
