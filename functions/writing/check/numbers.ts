import { type DecimalMark, END, type Fact, fact, type Groups, hint, RANGE, type Reader, START } from "./notation.js";
import { anyOf, lookUp, PERCENT, SCALES, UNITS } from "./vocabulary.js";

const scaleOf = lookUp(SCALES);
const unitOf = lookUp(UNITS);
const LETTER_SCALES: Record<string, number> = { k: 1e3, m: 1e6, b: 1e9 };

const NUMBER = new RegExp(
  `(?:(?<sign>(?<=^|[\\s(])-|${START}(?:minus|минус|منفی) ))?(?:(?<before>[$€£₽¥₹]|${START}(?:usd|eur|gbp|chf)) ?)?` +
    "(?<digits>\\d{1,3}(?: \\d{3}(?!\\d)){1,5}(?:[.,]\\d+)?|\\d+(?:[.,]\\d+|'\\d{3}(?!\\d))*|(?<=^|[\\s$(])\\.\\d+)" +
    `(?:(?<ordinal>st|nd|rd|th)${END}|[ \\n-]?(?<scale>[千万億亿]|(?:${anyOf(SCALES)})${END})|(?<letter>[kmb])${END})?` +
    `(?:(?:(?<=\\p{L})\\.)?[ \\n-]?(?:(?<percent>%|(?:${PERCENT})${END})|(?<after>${anyOf(UNITS)})(?!\\p{L}| ?\\d)))?`,
  "giu",
);
const IS_RANGE = new RegExp(`^${RANGE}$`, "iu");
/** A table's header may give the unit for its bare numbers, as in "Share (%)" or "in Mio. €". */
const HEADER_UNIT = new RegExp(
  `(?:${START}(?:in|в) |[(,|] ?)(?:[$€£] ?)?(?:(${PERCENT})|(${anyOf(SCALES)}))${END}`,
  "giu",
);

const GROUPED = {
  ".": /^(?:[1-9]\d{0,2}(?:(?:,\d\d)*,\d{3})(?:,\d{3})*|\d*)(?:\.\d+)?$/,
  ",": /^(?:[1-9]\d{0,2}(?:\.\d{3})+|\d+)(?:,\d+)?$/,
};

/** The values that digits and separators can mean. None for a list or a version such as 1.2.3. */
function valuesOf(written: string, mark: DecimalMark): number[] {
  const digits = written.replace(/[ ']/g, "");
  // A longer number would lose digits, so it is compared as written.
  if (digits.replace(/\D/g, "").length > 15) return [];
  const marks = ([".", ","] as const).filter((each) => GROUPED[each].test(digits));
  return (mark && marks.includes(mark) ? [mark] : marks).map((each) =>
    Number(digits.replaceAll(each === "." ? "," : ".", "").replace(",", ".")),
  );
}

const exact = (value: number): number => Number(value.toPrecision(15));
export const numberKey = (value: number | string): string => `number ${exact(Number(value))}`;

interface Amount extends Groups {
  shown: string;
  /** The text since the number before. */
  gap: string;
}

function scalesOf({ scale, letter, before }: Amount, mark: DecimalMark): number[] {
  // Languages with a decimal comma count a billion as a million millions.
  if (scale) return [mark === "," && scale === "Billion" ? 1e12 : (scaleOf(scale) ?? 1)];
  const byLetter = LETTER_SCALES[letter?.toLowerCase() ?? ""];
  if (!byLetter) return [1];
  // 5m may be metres, but $5m is not.
  return before ? [byLetter] : [byLetter, 1];
}

/** The keys that back a value, given the unit that it was written with. */
function needsOf(value: number, { percent, sign, before, after }: Groups): string[][] {
  const plain = numberKey(value);
  const unit = unitOf(before ?? after ?? "");
  const byHeader = [1e3, 1e6, 1e9].map((scale) => [`bare ${exact(value / scale)}`, `unit ${scale}`]);
  let needs = [[plain], ...byHeader];
  if (percent) needs = [[`percent ${value}`], [`bare ${value}`, "unit %"]];
  else if (unit) needs = [[`${unit} ${value}`], [`unitless ${value}`], ...byHeader];
  return sign ? needs.map((keys) => [...keys, `minus ${value}`]) : needs;
}

function givesOf(value: number, { percent, sign, before, after, scale }: Groups): string[] {
  const gives = [numberKey(value), `${percent ? "percent" : (unitOf(before ?? after ?? "") ?? "unitless")} ${value}`];
  if (!percent && !scale) gives.push(`bare ${value}`);
  if (value === 0.5 && !percent) gives.push("percent 50");
  return sign ? [...gives, `minus ${value}`] : gives;
}

function factOf(amount: Amount, previous: Amount | undefined, next: Amount | undefined, mark: DecimalMark): Fact {
  const { digits = "", shown } = amount;
  const read = (unit: Amount) =>
    valuesOf(digits, mark).flatMap((value) =>
      scalesOf(unit, mark).map((scale) => ({ value: exact(value * scale), unit })),
    );
  const readings = read(amount);
  // In "5 to 7 million" and "10-15%", the first number may share the second one's unit.
  if (next && IS_RANGE.test(next.gap) && !amount.scale && !amount.percent)
    readings.push(...read({ ...amount, scale: next.scale, letter: next.letter, percent: next.percent }));
  const found = fact(shown, readings.length ? [] : [`digits ${digits}`]);
  for (const { value, unit } of readings) {
    found.gives.push(...givesOf(value, unit));
    found.needs.push(...needsOf(value, unit));
  }

  const others: string[][] = [];
  // "3,4,5" is a list, and "12 500" may be two numbers.
  if (digits.includes(",") && !readings.length) others.push(digits.split(",").map(numberKey));
  if (digits.includes(" ") && !digits.includes(" 0")) others.push(digits.split(" ").map(numberKey));
  // The season 2014-15.
  if (amount.gap.match(/^[-/]$/) && /^\d{4} \d\d$/.test(`${previous?.digits} ${digits}`))
    others.push([numberKey(`${previous?.digits?.slice(0, 2)}${digits}`)]);
  // The '90s.
  if (amount.gap.endsWith("'") && /^\d\d$/.test(digits))
    found.needs.push([numberKey(`19${digits}`)], [numberKey(`20${digits}`)]);
  if (amount.ordinal) found.needs.push([`day ${Number(digits)}`]);
  return { shown, gives: [...found.gives, ...others.flat()], needs: [...found.needs, ...others] };
}

const FRACTION = /(?<![\d/.,])(?:(\d{1,3})[ -])?(1|2(?=\/3)|3(?=\/[48]))\/([2348])(?![\d/])/g;
const asDecimal = (_: string, whole: string | undefined, part: string, of: string): string =>
  (Number(whole ?? 0) + Number(part) / Number(of)).toFixed(4);

/** The text's amounts, where "2 million 300 thousand" is one, and so is "1 1/2". */
function amountsIn(text: string, mark: DecimalMark): Amount[] {
  const sizeOf = (amount: Amount) =>
    (valuesOf(amount.digits ?? "", mark)[0] ?? Number.NaN) * (scalesOf(amount, mark)[0] ?? 1);
  const amounts: Amount[] = [];
  let end = 0;
  let lastScale = 0;
  for (const match of text.replace(FRACTION, asDecimal).matchAll(NUMBER)) {
    const amount: Amount = { ...match.groups, shown: match[0], gap: match.input.slice(end, match.index) };
    const { gap, scale, before, after } = amount;
    const last = amounts.at(-1);
    const adjoins = gap === " و " || (gap === " " && (scale || lastScale === 1e3));
    if (last && adjoins && !before && !last.after && sizeOf(amount) < lastScale) {
      const digits = (sizeOf(last) + sizeOf(amount)).toFixed(0);
      Object.assign(last, { shown: last.shown + gap + amount.shown, digits, scale: undefined, after });
    } else amounts.push(amount);
    end = match.index + match[0].length;
    lastScale = scaleOf(scale ?? "") ?? 0;
  }
  return amounts;
}

export const readNumbers: Reader = (text, facts, mark) => {
  for (const [, percent, scale = ""] of text.matchAll(HEADER_UNIT))
    facts.push(hint([`unit ${percent ? "%" : scaleOf(scale)}`]));
  // 3/4 also backs "3 of 4".
  for (const [, , part = "", of = ""] of text.matchAll(FRACTION)) facts.push(hint([numberKey(part), numberKey(of)]));
  amountsIn(text, mark).forEach((amount, i, all) => void facts.push(factOf(amount, all[i - 1], all[i + 1], mark)));
  return "";
};
