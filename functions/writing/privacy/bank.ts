import type { Match } from "./finding.js";

const IBAN_START = /\b[a-z]{2} ?\d\d(?=(?:[\s.-]?[a-z\d]){11})(?=[\sa-z.-]{0,8}\d)/gi;
const CARD =
  /(?<![\w.,/-]|\d )(?:[3-6]\d{3}|2[2-7]\d\d)(?:([ -]?)\d{4}\1\d{4}\1\d{4}|([ -]?)\d{6}\2\d{4,5})(?![\w]|[.,]\d)/g;
const ACCOUNT =
  /(?<![a-zа-я])(?:[рк]\/сч?|сч[её]т|бик|номер карты|شماره (?:حساب|کارت)|(?:account|acct\.?|a\/c|routing|aba|card) ?(?:number|no\b|#)|bank account|sort code|konto(?:-?nummer|-?nr)?|kto|blz|bankleitzahl|bsb)[\s.:#№|]{0,6}(?:is |ist |lautet )?(\d(?:[ -]?\d){5,19})(?![.,]?\d)/gi;
const BIC = /\b(?:BIC|SWIFT|Swift)(?:[ -][Cc]ode)?[\s.:|]{1,5}([A-Z]{6}[A-Z\d]{2}(?:[A-Z\d]{3})?)\b/g;

/** The number that payment providers' manuals give for trying a checkout. */
const TEST_CARD = "4242424242424242";

const compact = (text: string) => text.replace(/[\s.-]/g, "").toUpperCase();

function passesLuhn(digits: string): boolean {
  const doubled = [0, 2, 4, 6, 8, 1, 3, 5, 7, 9];
  const sum = [...digits].reverse().reduce((all, digit, at) => all + (at % 2 ? (doubled[+digit] ?? 0) : +digit), 0);
  return sum % 10 === 0;
}

/** By its country's format, whatever the checksum says: a mistyped IBAN still gives the account away. */
async function ibansIn(text: string): Promise<{ at: number; written: string }[]> {
  const starts = [...text.matchAll(IBAN_START)];
  if (starts.length === 0) return [];
  const { countrySpecs, isValidIBAN } = await import("ibantools");
  return starts.flatMap(({ 0: start, index }) => {
    const { chars, bban_regexp: format } = countrySpecs[start.slice(0, 2).toUpperCase()] ?? {};
    if (!chars || !format) return [];
    const written = new RegExp(`^(?:[\\s.-]?[a-z\\d]){${chars}}`, "i").exec(text.slice(index, index + 80))?.[0] ?? "";
    const shaped = /^[A-Z]{2}\d/.test(start) && new RegExp(format).test(compact(written).slice(4));
    return shaped || isValidIBAN(compact(written)) ? [{ at: index, written }] : [];
  });
}

/** The bank details that are not listed, and the text without any, so that none is taken for a phone number. */
export async function findBankDetails(text: string, listed: string[]): Promise<{ unlisted: Match[]; rest: string }> {
  const labelled = [...text.matchAll(ACCOUNT), ...text.matchAll(BIC)];
  const found = [
    ...(await ibansIn(text)).map((iban) => ({ ...iban, kind: "an IBAN" })),
    ...[...text.matchAll(CARD)]
      .filter(([written]) => passesLuhn(compact(written)) && compact(written) !== TEST_CARD)
      .map(({ 0: written, index }) => ({ at: index, written, kind: "a payment card number" })),
    ...labelled.map(({ 0: all, 1: written = "", index }) => ({
      at: index + all.length - written.length,
      written,
      kind: "a bank account or bank code",
    })),
  ].sort((a, b) => a.at - b.at);

  const allowed = new Set(listed.map((detail) => compact(detail.replace(/^(IBAN|BIC):? /i, ""))));
  const unlisted: Match[] = [];
  let rest = "";
  for (const { kind, at, written } of found) {
    if (at < rest.length) continue;
    rest += text.slice(rest.length, at) + "_".repeat(written.length);
    if (!allowed.has(compact(written))) unlisted.push({ kind, at, written, value: compact(written) });
  }
  return { unlisted, rest: rest + text.slice(rest.length) };
}
