import { parse } from "csv-parse/sync";
import { UnusableSourceError } from "../../platform/errors.js";
import type { Reading } from "./blocks.js";
import { MAX_CHARACTERS, refusal } from "./limits.js";
import { render } from "./render.js";
import { sheetBlocks } from "./sheet.js";

const filled = (row: string[]) => row.filter(Boolean).length;

/** The rows under one delimiter, and how many of them are as wide as the header. */
function attempt(text: string, delimiter: string, to = -1) {
  try {
    const rows = parse(text, {
      delimiter,
      to,
      skip_empty_lines: true,
      relax_column_count: true,
      relax_quotes: true,
      trim: delimiter !== "\t",
    });
    const width = rows.find((row) => filled(row) > 1)?.length ?? 1;
    return [{ delimiter, rows, width, fitting: width > 1 ? rows.filter((row) => row.length === width).length : 0 }];
  } catch {
    return [];
  }
}

export function readCsv(file: string): Reading {
  if (file.length > 5 * MAX_CHARACTERS) throw refusal("tooLong");
  const [directive = "", declared] = /^"?sep=(.)"?\n/i.exec(file) ?? [];
  // A table copied from a chat may still have its code fence.
  const text = file.slice(directive.length).replace(/^```\w*\n([\s\S]*)\n```\s*$/, "$1");
  // The comma comes late, so that it loses a tie: it may be a decimal comma.
  const candidates = declared ? [declared] : [..."\t;,|"].filter((delimiter) => text.includes(delimiter));
  const [likeliest] = (candidates.length > 0 ? candidates : [","])
    .flatMap((delimiter) => attempt(text, delimiter, 200))
    .sort((a, b) => b.fitting - a.fitting);
  const [best] = likeliest ? attempt(text, likeliest.delimiter) : [];
  if (!best) throw new UnusableSourceError("A quotation mark in the table is never closed. Save it again as .xlsx.");
  const overlong = best.rows.findIndex((row) => filled(row.slice(best.width)) > 0);
  if (best.width > 1 && overlong >= 0)
    throw new UnusableSourceError(
      `Row ${overlong + 1}, not counting empty lines, has more cells than the header, so its values could land in the wrong columns. Put values that hold the separator in double quotes, or save the table as .xlsx.`,
    );
  return render(sheetBlocks(best.rows.map((row) => row.map((cell) => [{ text: cell }]))));
}
