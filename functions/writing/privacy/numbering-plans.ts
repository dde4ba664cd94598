import { type CountryCode, getCountries, parsePhoneNumberFromString } from "libphonenumber-js/max";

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

const groupsOf = (number: string) => number.match(/\d+/g)?.join(" ") ?? "";

/** Whether some country has this number, and groups its digits in this way. Nearly any digits are valid somewhere. */
export function isWrittenAsAnywhere(number: string): boolean {
  const groups = groupsOf(number);
  return getCountries().some((country) => {
    const parsed = parsePhoneNumberFromString(number, country);
    if (!parsed?.isValid()) return false;
    // People leave out the 0 that is dialled first in India and China.
    return groupsOf(parsed.formatNational()).replace(/^0 ?/, "") === groups;
  });
}
