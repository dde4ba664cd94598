import type { Detail } from "./shown.js";

// Digits with the separators that people put in phone numbers. A number may wrap onto the next line.
const RUN = /(?<![\w+])(?:\(?\+ ?|\()?\d(?:(?:[ .-]| ?[/-] ?| ?\(|\)[ .-]?| ?\n(?=\d{2}))?\d){5,40}/g;
const LABEL =
  /(?:\b(?:tel|(?:tele)?phone|telefon\w*|fax|mobile?|cell(?! count)|handy\w*|call|dial|ring(?! size)|hotline|whatsapp|sms|rufnummer|durchwahl|reach \w+|text (?:me|us))\b|wa\.me|(?<![а-я])(?:тел(?:ефон[а-я]{0,2})?|моб|факс|[пд]?о?звони(?:те|ть))(?![а-я])|تلفن|تماس|موبایل|همراه|☎|📞)(?:[^\d\n|]{0,20}|: *\n)$/i;
const OTHER_LABEL =
  /\b(?:isbn(?:-1[03])?|issn|ean|gtin|upc|sku|doi|order|invoice|serial|version|build|id|ref|patent|part|item|model|tracking|plz|art\.-|artikel\w*|bestell\w*|rechnung\w*)(?: ?(?:no|nr|number))?[\s.:#-]{0,4}$|артикул:? ?$|[$€£#] ?$/i;
const DATE_OR_AMOUNT =
  /^(?:\d{4}[./-]\d\d?[./-]\d\d?(?!\d)|\d\d?[./-]\d\d?[./-](?:\d{4}(?!\d)|\d\d(?![.-]?\d))|\d\d?\.\d\d ?- ?\d\d?\.\d\d|(?:\d\d[./])?(?:19|20)\d\d ?[-/] ?(?:\d\d[./])?(?:19|20)\d\d$|\+?\d{1,3}(?:\.\d{3})+$|\+?\d+\.\d+(?:$| )|\+?\d{1,3}(?: \d{3})* 000$|0\d{4}-\d{4}$)/;
const RUSSIAN =
  /^[78](?: ?\(\d{3}\) ?|[ -]?\d{3}[ -])\d{3}[ -]?\d\d[ -]\d\d$|^89\d{9}$|^\(\d{3,4}\) ?\d{2,3}-\d\d-\d\d$/;
const NORTH_AMERICAN =
  /(?<![\d./-])(?:1[ .-]?)?(?:\([2-9]\d\d\)[ .-]?\d{3}[ .-]?|[2-9]\d\d[./-]\d{3}[.-])\d{4}(?!\d)|^(?:1 )?[2-9]\d\d \d{3}[ -]\d{4}$/g;

const digitsOf = (text: string) => text.replace("(0)", "").replace(/\D/g, "");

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

/** The phone numbers in a run of digits, judged by their shape and by the words before them. */
function numbersIn(run: string, before: string, after: string): string[] {
  const count = digitsOf(run).length;
  const labelled = LABEL.test(before) && !OTHER_LABEL.test(before);
  const northAmerican = run.match(NORTH_AMERICAN) ?? [];
  if (!labelled && (OTHER_LABEL.test(before) || /\d[.,]$|\/$/.test(before))) return [];
  if (!DATE_OR_AMOUNT.test(run) && !/^(,\d{1,3}\b| ?[%€$£])/.test(after)) {
    const international = /^\(?(\+ ?|00)[1-9]/.test(run) && count >= (/^\+\d{1,3}( \d{3})+$/.test(run) ? 10 : 8);
    const national =
      /^\(?0 ?[1-9]\d|^0[1-9]|^\(0[1-9]/.test(run) &&
      count >= (/[ /)]/.test(run) ? 8 : 9) &&
      !/^(\d\d ){5,}|^0\d\.\d{3}/.test(run);
    if (international || national || RUSSIAN.test(run) || (labelled && count >= 7))
      return count > 15 ? splitRun(run) : [run];
  }
  // A number may follow a postal code or a year.
  const tail = /(?<=\d{4}\s)\(?0[1-9][\d ()/-]{7,18}$/.exec(run)?.[0];
  return tail && !DATE_OR_AMOUNT.test(tail) && digitsOf(tail).length >= 9 ? [tail] : [...northAmerican];
}

const splitRun = (run: string) => run.split(/ \/ |\n| - /).filter((part) => digitsOf(part).length >= 7);

export function findPhoneNumbers(text: string, listed: string[]): Detail[] {
  return [...text.matchAll(RUN)].flatMap(({ 0: run, index }) => {
    const after = text.slice(index + run.length, index + run.length + 8);
    if (/^[a-z]\d/i.test(after) && !after.startsWith("x")) return [];
    return numbersIn(run, text.slice(Math.max(0, index - 40), index), after)
      .filter((number) => !isListed(number, after, listed))
      .map((number) => ({ kind: "a phone number", value: digitsOf(number), at: index + run.indexOf(number) }));
  });
}
