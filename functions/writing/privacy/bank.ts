import { oneOf } from "../../platform/patterns.js";
import type { Match } from "./finding.js";

type BankDetail = Pick<Match, "kind" | "at" | "written">;

/** "DE89", if enough follows to make an IBAN. The rest is checked against the country's format. */
const IBAN_START = new RegExp(
  [
    "\\b[a-z]{2} ?\\d\\d",
    "(?=(?:[\\s.-]?[a-z\\d]){11})", // The shortest IBAN has 11 more characters.
    "(?=[\\sa-z.-]{0,8}\\d)", // A digit comes soon, as it seldom does in prose.
  ].join(""),
  "gi",
);

const CARD_NUMBER = new RegExp(
  [
    "(?<![\\w.,/-]|\\d )", // Not the end of something longer
    "(?:[3-6]\\d{3}|2[2-7]\\d\\d)", // The first four digits, in the ranges of the card networks
    oneOf(
      "(?<gap>[ -]?)\\d{4}\\k<gap>\\d{4}\\k<gap>\\d{4}", // 4111 1111 1111 1111
      "(?<amexGap>[ -]?)\\d{6}\\k<amexGap>\\d{4,5}", // 3782 822463 10005
    ),
    "(?!\\w|[.,]\\d)", // Not the start of something longer
  ].join(""),
  "g",
);

/** The number that payment providers' manuals give for trying a checkout. */
const TEST_CARD = "4242424242424242";

const ACCOUNT_LABEL = oneOf(
  /(?:account|acct\.?|a\/c|routing|aba|card) ?(?:number|no\b|#)/, // Account number, card no, acct #
  "bank account|sort code|bsb",
  "konto(?:-?nummer|-?nr)?|kto|blz|bankleitzahl",
  "[рк]/сч?|сч[её]т|бик|номер карты",
  "شماره (?:حساب|کارت)",
);

/** "Sort code: 12-34-56". Only the label tells such a number from any other. */
const LABELLED_ACCOUNT = new RegExp(
  [
    `(?<![a-zа-я])${ACCOUNT_LABEL}`,
    "[\\s.:#№|]{0,6}(?:is |ist |lautet )?",
    "(?<detail>\\d(?:[ -]?\\d){5,19})(?![.,]?\\d)", // 6 to 20 digits
  ].join(""),
  "gi",
);

/** "BIC: COBADEFFXXX" */
const LABELLED_BIC = new RegExp(
  [
    "\\b(?:BIC|SWIFT|Swift)(?:[ -][Cc]ode)?",
    "[\\s.:|]{1,5}",
    "(?<detail>[A-Z]{6}[A-Z\\d]{2}(?:[A-Z\\d]{3})?)\\b", // 8 or 11 characters
  ].join(""),
  "g",
);

/** The same for every way of writing a number. */
const compact = (text: string) => text.replace(/[\s.-]/g, "").toUpperCase();

/** The checksum of payment cards: every second digit from the right is doubled, and the digits of all are added up. */
function passesLuhn(digits: string): boolean {
  let sum = 0;
  for (const [position, digit] of [...digits].reverse().entries()) {
    const value = position % 2 === 1 ? Number(digit) * 2 : Number(digit);
    sum += value > 9 ? value - 9 : value;
  }
  return sum % 10 === 0;
}

async function ibansIn(text: string): Promise<BankDetail[]> {
  const starts = [...text.matchAll(IBAN_START)];
  if (starts.length === 0) return [];
  const { countrySpecs, isValidIBAN } = await import("ibantools");

  const ibans: BankDetail[] = [];
  for (const { 0: start, index: at } of starts) {
    const country = start.slice(0, 2).toUpperCase();
    const { chars: length, bban_regexp: accountFormat } = countrySpecs[country] ?? {};
    if (!length || !accountFormat) continue;
    const wholeIban = new RegExp(`^(?:[\\s.-]?[a-z\\d]){${length}}`, "i");
    const written = wholeIban.exec(text.slice(at, at + 80))?.[0] ?? "";
    const iban = compact(written);
    // A mistyped IBAN still gives the account away, so one that plainly is an IBAN needs no valid checksum.
    const isPlainlyIban = /^[A-Z]{2}\d/.test(start) && new RegExp(accountFormat).test(iban.slice(4));
    if (isPlainlyIban || isValidIBAN(iban)) ibans.push({ kind: "an IBAN", at, written });
  }
  return ibans;
}

function cardNumbersIn(text: string): BankDetail[] {
  const cards: BankDetail[] = [];
  for (const { 0: written, index: at } of text.matchAll(CARD_NUMBER)) {
    const digits = compact(written);
    if (passesLuhn(digits) && digits !== TEST_CARD) cards.push({ kind: "a payment card number", at, written });
  }
  return cards;
}

function labelledDetailsIn(text: string): BankDetail[] {
  const matches = [...text.matchAll(LABELLED_ACCOUNT), ...text.matchAll(LABELLED_BIC)];
  return matches.map((match) => {
    const written = match.groups?.detail ?? "";
    const end = match.index + match[0].length;
    return { kind: "a bank account or bank code", at: end - written.length, written };
  });
}

/**
 * Finds the bank details that are not among those `listed` as public. `rest` is the text with all bank details
 * blanked out, listed or not, so that none is later taken for a phone number. Its offsets are those of `text`.
 */
export async function findBankDetails(text: string, listed: string[]): Promise<{ unlisted: Match[]; rest: string }> {
  const details = [...(await ibansIn(text)), ...cardNumbersIn(text), ...labelledDetailsIn(text)];
  details.sort((a, b) => a.at - b.at);
  const allowed = new Set(listed.map((entry) => compact(entry.replace(/^(IBAN|BIC):? /i, ""))));

  const unlisted: Match[] = [];
  let blanked = "";
  for (const { kind, at, written } of details) {
    const overlapsPrevious = at < blanked.length;
    if (overlapsPrevious) continue;
    blanked += text.slice(blanked.length, at) + "_".repeat(written.length);
    const value = compact(written);
    if (!allowed.has(value)) unlisted.push({ kind, at, written, value });
  }
  return { unlisted, rest: blanked + text.slice(blanked.length) };
}
