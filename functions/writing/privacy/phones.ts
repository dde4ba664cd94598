import { oneOf } from "../../platform/patterns.js";
import type { Match } from "./finding.js";
import type { Whereabouts } from "./numbering-plans.js";

export const PHONE_NUMBER = "a phone number";

/** Digits with the separators that people put in phone numbers. A number may wrap onto the next line. */
const RUN = /(?<![\w+])(?:\(?\+ ?|\()?\d(?:(?:[ .-]| ?[/-] ?| ?\(|\)[ .-]?| ?\n(?=\d{2}))?\d){5,40}/g;

const DEVICE = oneOf(
  "tel|(?:t[eé]l[eé])?phone|tél|tel[eé]fon\\w*|tlf|fax|mobile?|mobil|móvil|celular|portable|cell(?! count)|handy\\w*",
  "hotline|whatsapp|sms|rufnummer|durchwahl|(?:my|his|her|their|our) number|wa\\.me",
  "тел(?:ефон[а-я]{0,2})?|моб|факс|تلفن|تماس|موبایل|همراه",
);
const CALLING = oneOf(
  "call|dial|ring(?! size)|reach \\w+|text (?:me|us)|ruf(?:en)?|appele[rz]|ll[aá]m[ae]\\w{0,3}|(?:za)?dzwoń",
  "[пд]?о?звони(?:те|ть)",
);
const SYMBOL = oneOf("☎|📞|电话|電話|手机|手機");
const word = (pattern: string) => String.raw`(?<![\p{L}\d])${pattern}(?!\p{L})`;

/** "Phone", "call" or the like, shortly before the number. */
const LABEL = new RegExp(String.raw`(?:${word(oneOf(DEVICE, CALLING))}|${SYMBOL})(?:[^\d\n|]{0,20}|: *\n)$`, "iu");
/** A label that can only mean the number: "mobile:" or "call Ana on", but not "mobile users rose to". */
const DIRECT_LABEL = new RegExp(
  oneOf(
    String.raw`(?:${word(DEVICE)}|${SYMBOL})(?: (?:number|no|nr|is|ist|est|es))*[\s.:/=-]*$`,
    String.raw`${word(CALLING)}(?:(?: \p{L}+){0,2} (?:on|at|al|au|unter|pod|numer|på|по))?[\s.:]*$`,
  ),
  "iu",
);
const IN_WEB_ADDRESS = /\/[^\s()<>[\]]*$/;
const OTHER_LABEL = new RegExp(
  oneOf(
    String.raw`\b(?:isbn(?:-1[03])?|issn|ean|gtin|upc|sku|doi|order|invoice|serial|version|build|id|ref|patent|part|item|model|tracking|plz|art\.-|artikel\w*|bestell\w*|rechnung\w*|pedido|factura|commande|facture|ticket|vat)(?: ?(?:no|nr|number))?(?: is| was)?[\s.:#-]{0,4}$`,
    "артикул:? ?$",
    "[$€£#] ?$",
  ),
  "i",
);

/** Runs of digits that are something else, whatever stands before them. */
const DATES_AND_AMOUNTS = [
  // 2024-05-06
  /^\d{4}[./-]\d\d?[./-]\d\d?(?!\d)/,
  // 01.02.2024, 01.02.24
  /^\d\d?[./-]\d\d?[./-](?:\d{4}(?!\d)|\d\d(?![.-]?\d))/,
  // 08.00-12.00
  /^\d\d?\.\d\d ?- ?\d\d?\.\d\d/,
  // 2023-2024, 01/2023 - 12/2024
  /^(?:\d\d[./])?(?:19|20)\d\d ?[-/] ?(?:\d\d[./])?(?:19|20)\d\d$/,
  // 1.234.567
  /^\+?\d{1,3}(?:\.\d{3})+$/,
  // 12.345678
  /^\+?\d+\.\d+(?:$| )/,
  // 1 250 000
  /^\+?\d{1,3}(?: \d{3})* 000$/,
  // 02134-1234, an American postal code
  /^0\d{4}-\d{4}$/,
];
/** Decimals, a unit or a currency after the digits. */
const AMOUNT_GOES_ON = /^(?:,\d{1,3}\b| ?[%€$£₹¥]| (?:eur|usd|pln|zł|kr\b|kron|руб|元))/i;
/** 1 250 500 is how much of the world writes an amount, and 612 345 678 how Spain writes a phone number. */
const IN_THOUSANDS = /^[1-9]\d{0,2}(?: \d{3})+$/;
/** A range or a pair of figures: 5000-6000, 1200 1500. */
const TWO_FIGURES = /^\d{1,5} ?[/-] ?\d{1,5}$|^\d{1,4} \d{1,4}$/;

const RUSSIAN =
  /^[78](?: ?\(\d{3}\) ?|[ -]?\d{3}[ -])\d{3}[ -]?\d\d[ -]\d\d$|^89\d{9}$|^\(\d{3,4}\) ?\d{2,3}-\d\d-\d\d$/;
/** 912 34 567, as Norwegians write a mobile number and its numbering plan does not. */
const NORWEGIAN = /^[49]\d\d \d\d \d{3}$/;
const NORTH_AMERICAN =
  /(?<![\d./-])(?:1[ .-]?)?(?:\([2-9]\d\d\)[ .-]?\d{3}[ .-]?|[2-9]\d\d[./-]\d{3}[.-])\d{4}(?!\d)|^(?:1 )?[2-9]\d\d \d{3}[ -]\d{4}$/g;

export const digitsOf = (text: string): string => text.replace("(0)", "").replace(/\D/g, "");

const isDateOrAmount = (run: string) => DATES_AND_AMOUNTS.some((pattern) => pattern.test(run));

/** Whether two numbers are one line, though one may give a country code where the other has a 0 or nothing. */
function isSame(a: string, b: string): boolean {
  const [short, long] = [a, b]
    .map((text) => ({ digits: digitsOf(text).replace(/^0+|^8(?=\d{10}$)/, ""), national: !/^\D*(\+|00)/.test(text) }))
    .sort((x, y) => x.digits.length - y.digits.length);
  if (!short || !long || short.digits.length < 6 || !long.digits.endsWith(short.digits)) return false;
  const prefix = long.digits.slice(0, -short.digits.length);
  return prefix === "" || (short.national && (long.national ? prefix === "1" : prefix.length <= 3));
}

/** Whether a run is a listed number, followed at most by a separate short figure, as in "… 24 hours a day". */
function isListed(run: string, after: string, listed: string[]): boolean {
  const forms = /^( (hour|day|stund|tage|mal)|[:h])/i.test(after) ? [run, run.replace(/\s\d{1,2}$/, "")] : [run];
  return listed.some((number) => !/[@a-z]{2}\d|@/i.test(number) && forms.some((form) => isSame(form, number)));
}

/** Whether a run starts as only a phone number does: with a country code or a 0. */
function hasDiallingPrefix(run: string): boolean {
  const count = digitsOf(run).length;
  const isSignedAmount = /^\+\d{1,3}( \d{3})+$/.test(run);
  if (/^\(?(\+ ?|00)[1-9]/.test(run)) return count >= (isSignedAmount ? 10 : 8);
  const startsWithZero = /^\(?0 ?[1-9]\d|^0[1-9]|^\(0[1-9]/.test(run);
  const isRowOrDecimal = /^(\d\d ){5,}|^0\d\.\d{3}/.test(run);
  return startsWithZero && !isRowOrDecimal && count >= (/[ /)]/.test(run) ? 8 : 9);
}

/** Many countries dial no prefix, so only their numbering plans tell a number from other digits. */
function numberingPlanCheck(site: Whereabouts): (run: string) => Promise<boolean> {
  const verdicts = new Map<string, boolean>();
  let isValidAtHome: ((run: string) => boolean) | undefined;
  return async (run) => {
    const count = digitsOf(run).length;
    if (count < 8 || count > 12 || TWO_FIGURES.test(run) || run.includes(".")) return false;
    // The plans take long to load, and most texts hold no such digits.
    const plans = await import("./numbering-plans.js");
    if (!isValidAtHome) {
      const countries = plans.countriesOf(site);
      isValidAtHome = (number) => plans.isValidIn(countries, number);
    }
    const hasTellingGroups = /\D/.test(run) && !IN_THOUSANDS.test(run);
    const verdict = verdicts.get(run) ?? (isValidAtHome(run) || (hasTellingGroups && plans.isWrittenAsAnywhere(run)));
    verdicts.set(run, verdict);
    return verdict;
  };
}

/** Several numbers in one run, as in "030 1234567 / 030 7654321". */
const splitRun = (run: string) => run.split(/ \/ |\n| - /).filter((part) => digitsOf(part).length >= 7);

/** Numbers that are only a part of a run, as after a postal code or a year. */
function numbersWithin(run: string): string[] {
  const tail = /(?<=\d{4}\s)\(?0[1-9][\d ()/-]{7,18}$/.exec(run)?.[0];
  if (tail && !isDateOrAmount(tail) && digitsOf(tail).length >= 9) return [tail];
  return run.match(NORTH_AMERICAN) ?? [];
}

/** The phone numbers that are not listed as public, judged by their shape and by the words before them. */
export async function findPhoneNumbers(text: string, listed: string[], site: Whereabouts): Promise<Match[]> {
  const fitsNumberingPlan = numberingPlanCheck(site);

  async function numbersIn(run: string, before: string, after: string): Promise<string[]> {
    if (OTHER_LABEL.test(before)) return [];
    const isLabelled = (IN_THOUSANDS.test(run) ? DIRECT_LABEL : LABEL).test(before);
    if (/\d[.,]$/.test(before) && !isLabelled) return [];
    // A web address is full of dates and ids. A number in one is named, as in wa.me/4930… or ?phone=4930…
    if (IN_WEB_ADDRESS.test(before) && !DIRECT_LABEL.test(before)) return [];
    if (isDateOrAmount(run) || AMOUNT_GOES_ON.test(after)) return numbersWithin(run);

    const count = digitsOf(run).length;
    const isPlain = hasDiallingPrefix(run) || RUSSIAN.test(run) || NORWEGIAN.test(run) || (isLabelled && count >= 7);
    if (isPlain) return count > 15 ? splitRun(run) : [run];
    const within = numbersWithin(run);
    return within.length === 0 && (await fitsNumberingPlan(run)) ? [run] : within;
  }

  const found: Match[] = [];
  for (const { 0: run, index } of text.matchAll(RUN)) {
    const before = text.slice(Math.max(0, index - 100), index);
    const after = text.slice(index + run.length, index + run.length + 8);
    const isPartOfCode = /^[a-z]\d/i.test(after) && !after.startsWith("x");
    if (isPartOfCode) continue;
    for (const number of await numbersIn(run, before, after)) {
      if (isListed(number, after, listed)) continue;
      // The end of a number is the same with and without its country code.
      const value = digitsOf(number).slice(-8);
      found.push({ kind: PHONE_NUMBER, at: index + run.indexOf(number), written: number, value });
    }
  }
  return found;
}
