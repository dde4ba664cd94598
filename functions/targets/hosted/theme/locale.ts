// Dates and numbers in the site's language. The first Intl formatter takes longer to make than a day's pages take
// to render, so English, the default, is written without one.

const ENGLISH_MONTHS = [
  "January",
  "February",
  "March",
  "April",
  "May",
  "June",
  "July",
  "August",
  "September",
  "October",
  "November",
  "December",
];

/** A function that calls `make` only once for each key. */
export function memoized<Value>(make: (key: string) => Value): (key: string) => Value {
  const made = new Map<string, Value>();
  return (key) => {
    let value = made.get(key);
    if (value === undefined) {
      value = make(key);
      made.set(key, value);
    }
    return value;
  };
}

// A date is parsed as midnight UTC and formatted in UTC, so the machine's zone cannot move it to another day.
const dateFormatFor = memoized(
  (language) => new Intl.DateTimeFormat([language, "en"], { dateStyle: "long", timeZone: "UTC" }),
);
const numberFormatFor = memoized((language) => new Intl.NumberFormat([language, "en"]));

/** "March 4, 2026" or "4. März 2026" for 2026-03-04. */
export function formatDate(date: string, language: string): string {
  if (language !== "en") return dateFormatFor(language).format(Date.parse(date));
  const [year, month, day] = date.split("-");
  return `${ENGLISH_MONTHS[Number(month) - 1]} ${Number(day)}, ${year}`;
}

export function formatNumber(number: number, language: string): string {
  return language === "en" ? String(number) : numberFormatFor(language).format(number);
}
