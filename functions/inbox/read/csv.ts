import { parse } from "csv-parse/sync";
import { UnusableSourceError } from "../../platform/errors.js";
import type { Reading } from "./blocks.js";
import { MAX_CHARACTERS, refusal } from "./limits.js";
import { render } from "./render.js";
import { sheetBlocks } from "./sheet.js";

/** In order of preference. The comma comes late, so that it loses a tie: it may be a decimal comma. */
const DELIMITERS = ["\t", ";", ",", "|"];
/** A first line such as "sep=;", with which Excel is told the delimiter. */
const DELIMITER_LINE = /^"?sep=(.)"?\n/i;
/** A table copied from a chat may still have its code fence. */
const FENCED = /^```\w*\n([\s\S]*)\n```\s*$/;
const SAMPLE_ROWS = 200;
const ALL_ROWS = -1;

const countFilled = (cells: string[]) => cells.filter(Boolean).length;

/** Undefined if the text does not parse with this delimiter. */
function parseRows(text: string, delimiter: string, rowCount: number): string[][] | undefined {
  try {
    return parse(text, {
      delimiter,
      to: rowCount,
      skip_empty_lines: true,
      relax_column_count: true,
      relax_quotes: true,
      trim: delimiter !== "\t",
    });
  } catch {
    return undefined;
  }
}

/** The header is the first row with more than one value. */
const headerWidth = (rows: string[][]) => rows.find((row) => countFilled(row) > 1)?.length ?? 1;

function countFittingRows(rows: string[][]): number {
  const width = headerWidth(rows);
  return width > 1 ? rows.filter((row) => row.length === width).length : 0;
}

function delimitersIn(text: string): string[] {
  const found = DELIMITERS.filter((delimiter) => text.includes(delimiter));
  return found.length > 0 ? found : [","];
}

/** The delimiter that makes the most rows as wide as the header. */
function likeliestDelimiter(text: string, candidates: string[]): string | undefined {
  let best: { delimiter: string; fitting: number } | undefined;
  for (const delimiter of candidates) {
    const sample = parseRows(text, delimiter, SAMPLE_ROWS);
    if (!sample) continue;
    const fitting = countFittingRows(sample);
    if (!best || fitting > best.fitting) best = { delimiter, fitting };
  }
  return best?.delimiter;
}

function refuseOverlongRow(rows: string[][]): void {
  const width = headerWidth(rows);
  if (width === 1) return;
  const overlong = rows.findIndex((row) => countFilled(row.slice(width)) > 0);
  if (overlong < 0) return;
  throw new UnusableSourceError(
    `Row ${overlong + 1}, not counting empty lines, has more cells than the header, so its values could land in the wrong columns. Put values that hold the separator in double quotes, or save the table as .xlsx.`,
  );
}

export function readCsv(file: string): Reading {
  if (file.length > 5 * MAX_CHARACTERS) throw refusal("tooLong");
  const [delimiterLine = "", declared] = DELIMITER_LINE.exec(file) ?? [];
  const text = file.slice(delimiterLine.length).replace(FENCED, "$1");
  const delimiter = likeliestDelimiter(text, declared ? [declared] : delimitersIn(text));
  const rows = delimiter ? parseRows(text, delimiter, ALL_ROWS) : undefined;
  if (!rows) throw new UnusableSourceError("A quotation mark in the table is never closed. Save it again as .xlsx.");
  refuseOverlongRow(rows);
  const cells = rows.map((row) => row.map((value) => [{ text: value }]));
  return render(sheetBlocks(cells));
}
