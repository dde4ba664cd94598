// How a spreadsheet shows a number: by a format code such as "#,##0.00" or "yyyy-mm-dd".
import { format } from "numfmt";
import { anyOf } from "../../../platform/patterns.js";
import { refusal } from "../limits.js";
import { child, type Element, elements } from "../tree.js";

/** Excel shows these dates as the reader's system does, so no one form is the right one. */
const LOCAL_DATE = "yyyy-mm-dd";
/** The formats that a file names only by their id. */
const BUILT_IN: [code: string, ...ids: number[]][] = [
  ["0", 1],
  ["0.00", 2],
  ["#,##0", 3],
  ["#,##0.00", 4],
  ["0%", 9],
  ["0.00%", 10],
  ["0.00E+00", 11],
  ["# ?/?", 12],
  ["# ??/??", 13],
  [LOCAL_DATE, 14, 27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58],
  ["d-mmm-yy", 15],
  ["d-mmm", 16],
  ["mmm-yy", 17],
  ["h:mm AM/PM", 18],
  ["h:mm:ss AM/PM", 19],
  ["h:mm", 20],
  ["h:mm:ss", 21],
  [`${LOCAL_DATE} h:mm`, 22],
  ["#,##0;(#,##0)", 37, 38, 41],
  ["#,##0.00;(#,##0.00)", 39, 40, 43],
  ["mm:ss", 45],
  ["[h]:mm:ss", 46],
  ["mm:ss.0", 47],
  ["##0.0E+0", 48],
];

/** The parts of a code whose letters do not stand for a day, month or year. */
const LITERAL_PARTS = anyOf(
  {
    quoted: /"[^"]*"/, // "days"
    colourOrCondition: /\[[^\]]*\]/, // [Red]
    escaped: /\\./, // \d
    general: /general/,
  },
  "gi",
);
const GENERAL_OR_TEXT = /^(general|@)$/i;
const SIGNIFICANT_DIGITS = 15;
const DAYS_FROM_1900_TO_1904 = 1462;

/** The built-in format codes and a workbook's own, by id. */
export function formatCodesIn(styles: Element | undefined): Map<number, string | undefined> {
  const codes = new Map<number, string | undefined>();
  for (const [code, ...ids] of BUILT_IN) {
    for (const id of ids) codes.set(id, code);
  }
  for (const { attributes } of elements(child(styles, "numFmts"))) {
    codes.set(Number(attributes.numFmtId), attributes.formatCode);
  }
  return codes;
}

/** "m" and "mm" may be minutes, so only a month's name counts. */
const showsDate = (code: string) => /[dy]|mmm/i.test(code.replace(LITERAL_PARTS, ""));

/** A date is a number of days since 1900, or since 1904 in some workbooks. */
export function shownNumber(value: number, code: string, countsFrom1904: boolean): string {
  if (!Number.isFinite(value)) throw refusal("damaged");
  if (GENERAL_OR_TEXT.test(code)) return `${Number(value.toPrecision(SIGNIFICANT_DIGITS))}`;
  const needsOffset = countsFrom1904 && showsDate(code);
  return format(code, needsOffset ? value + DAYS_FROM_1900_TO_1904 : value, { nbsp: false });
}
