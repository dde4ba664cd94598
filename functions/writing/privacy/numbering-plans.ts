import { type CountryCode, getCountries, getExampleNumber, parsePhoneNumberFromString } from "libphonenumber-js/max";
import examples from "libphonenumber-js/mobile/examples";

/** Where a site's own numbers are from. */
export interface Whereabouts {
  language: string;
  timeZone: string;
}

/** Node 20 has the property, and later releases have the method. */
type LocaleWithZones = Intl.Locale & { timeZones?: string[]; getTimeZones?(): string[] | undefined };

function zonesOf(country: CountryCode): string[] {
  const locale: LocaleWithZones = new Intl.Locale("und", { region: country });
  return locale.getTimeZones?.() ?? locale.timeZones ?? [];
}

/** The countries that a site's language and time zone point to. */
export function countriesOf({ language, timeZone }: Whereabouts): CountryCode[] {
  const { region } = new Intl.Locale(language).maximize();
  // A zone may have two names, such as Asia/Kolkata and Asia/Calcutta.
  const names = [timeZone, new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone];
  return getCountries().filter(
    (country) => country === region || zonesOf(country).some((zone) => names.includes(zone)),
  );
}

export const isValidIn = (countries: CountryCode[], number: string): boolean =>
  countries.some((country) => parsePhoneNumberFromString(number, country)?.isValid());

/** The lengths of a number's groups, such as "3 4 4". People leave out the 0 that is dialled first in India and China. */
const groupingOf = (number: string) =>
  (number.replace(/^0/, "").match(/\d+/g) ?? []).map((group) => group.length).join(" ");

const countriesByGrouping = new Map<string, CountryCode[]>();
for (const country of getCountries()) {
  const grouping = groupingOf(getExampleNumber(country, examples)?.formatNational() ?? "");
  countriesByGrouping.set(grouping, [...(countriesByGrouping.get(grouping) ?? []), country]);
}

/** Whether a country that groups its digits in this way has this number. Nearly any digits are valid somewhere. */
export const isWrittenAsAnywhere = (number: string): boolean =>
  isValidIn(countriesByGrouping.get(groupingOf(number)) ?? [], number);
