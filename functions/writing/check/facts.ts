// The code check turns each figure, date, time and link into keys: strings that are equal when the values are, however
// they were written. "12 August" and "am 12.8." both have the key "date 8-12". A fact in the article is backed if the
// passages that its sentence cites give the keys that it needs.

/** One thing that a fact may say. A percent sign counts as a unit. */
export type Meaning =
  | { kind: "amount"; value: number; unit?: string; hasScaleWord?: boolean }
  | { kind: "date"; month: number; day?: number; year?: string }
  | { kind: "time"; hour: number; minute: number }
  | { kind: "link" };

export interface Fact {
  /** As the text has it, for the finding. */
  shown: string;
  /** The keys that it provides when it stands in a passage. */
  gives: string[];
  /** The ways to back it when it stands in the article. One way is enough, but all of that way's keys must be given. */
  needs: string[][];
  /** For comparing it with a respelling. Digits that have no value, such as the version 1.2.3, have none. */
  meanings?: Meaning[];
}

export const isBackedBy = (fact: Fact, isGiven: (key: string) => boolean): boolean =>
  fact.needs.some((keys) => keys.every(isGiven));

/** One way to be backed, which takes no keys. */
export const NEEDS_NOTHING: string[][] = [[]];

/** A fact that may mean any of `readings`, and so is backed by any one of them. */
export const factWithReadings = (shown: string, readings: string[], alsoGives: string[] = []): Fact => ({
  shown,
  gives: [...readings, ...alsoGives],
  needs: readings.map((key) => [key]),
});

/** Something that a text may or may not mean. In a passage it can back a fact; in the article it is not checked. */
export const hint = (gives: string[]): Fact => ({ shown: "", gives, needs: NEEDS_NOTHING });

/** Removes the noise of floating-point arithmetic, so that 1.1 × 100 is 110. */
export const rounded = (value: number): number => Number(value.toPrecision(15));

/** Every kind of key. */
export const KEY = {
  /** A value, whatever its unit. */
  number: (value: number | string) => `number ${rounded(Number(value))}`,
  /** Digits that have no single value, such as the version 1.2.3. */
  digits: (written: string) => `digits ${written}`,
  percent: (value: number) => `percent ${value}`,
  withUnit: (value: number, unit: string) => `${unit} ${value}`,
  /** A value with no percent sign and no unit that the vocabulary knows. */
  withoutUnit: (value: number) => `unitless ${value}`,
  /** A value with no percent sign and no scale word, so that a table's header may supply one. */
  bare: (value: number) => `bare ${value}`,
  /** What a table's header says of the numbers below it: "%", or a scale such as 1000. */
  header: (unit: "%" | number) => `unit ${unit}`,
  negative: (value: number) => `minus ${value}`,

  day: (day: number) => `day ${day}`,
  /** A month, whether or not a year stood with it. */
  month: (month: number) => `month ${month}`,
  /** A month and the year that stood with it. Having no year is a key of its own. */
  monthInYear: (month: number, year?: string) => `month ${month} of ${year ?? "no year"}`,
  date: (month: number, day: number) => `date ${month}-${day}`,
  dateInYear: (month: number, day: number, year?: string) => `date ${month}-${day} of ${year ?? "no year"}`,

  time: (hour: number, minute = "0") => `time ${hour % 24}:${Number(minute)}`,
  /** What backs a set phrase, such as "24/7". */
  phrase: (name: string) => `phrase ${name}`,
  link: (address: string) => `link ${address}`,
};

/** Turns the key of a day of the month into that of a plain number, and leaves other keys as they are. */
export const dayAsNumber = (key: string): string => key.replace(/^day /, "number ");

/** A match's named groups. */
export type Groups = Record<string, string | undefined>;

/** Stands where a fact was, so that the words on either side are not read as neighbours. */
const REMOVED = " ¦ ";

/**
 * Calls `read` on each match, and adds what it returns to `facts`. Returns the text without the matches that were
 * facts, so that the digits of a date or a link are not read again as plain numbers.
 */
export function extract(
  text: string,
  pattern: RegExp,
  facts: Fact[],
  read: (shown: string, groups: Groups) => Fact[],
): string {
  return text.replace(pattern, (match, ...details) => {
    // `replace` passes the named groups last, if the pattern has any.
    const found = read(match.trim(), details.at(-1));
    facts.push(...found);
    return found.length > 0 ? REMOVED : match;
  });
}
