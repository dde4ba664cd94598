import type { Settings } from "../../platform/settings.js";
import { findBankDetails } from "./bank.js";
import { findEmails } from "./emails.js";
import { type LineMatch, withLines } from "./finding.js";
import { blank } from "./mask.js";
import { digitsOf, findPhoneNumbers, PHONE_NUMBER } from "./phones.js";
import { asShown, withAsciiDigits, withColumnNames } from "./shown.js";

/** The e-mail addresses, bank details and phone numbers that `privacy.public` does not list. */
export async function findDetails(shown: string, { privacy, site, schedule }: Settings): Promise<LineMatch[]> {
  const listed = await Promise.all(privacy.public.map(asShown));
  const text = withColumnNames(shown);
  const bank = await findBankDetails(text, listed);
  const phones = await findPhoneNumbers(bank.rest, listed, { language: site.language, timeZone: schedule.timeZone });
  return withLines([...findEmails(text, listed), ...bank.unlisted, ...phones], text);
}

/** Digits in any script, with what people or Markdown put between them. */
const DIGITS = /\p{Nd}(?:[^\p{L}\p{Nd}|,;]{0,4}\p{Nd}){5,60}/gu;

/** A source without the phone numbers that no article may hold, which a model has no need to see. Offsets stay. */
export async function withoutPhoneNumbers(source: string, settings: Settings): Promise<string> {
  const details = await findDetails(await asShown(source), settings);
  const numbers = new Set(details.filter(({ kind }) => kind === PHONE_NUMBER).map(({ written }) => digitsOf(written)));
  if (numbers.size === 0) return source;
  return source.replace(DIGITS, (run) => {
    const digits = digitsOf(withAsciiDigits(run));
    const holdsNumber = numbers.has(digits) || [...numbers].some((number) => digits.includes(number));
    return holdsNumber ? run.replace(/\p{Nd}/gu, blank) : run;
  });
}
