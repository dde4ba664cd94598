import { parse } from "csv-parse/sync";
import { UnusableSourceError } from "../../platform/errors.js";
import type { Source } from "./blocks.js";
import { MAX_CHARACTERS, refusal } from "./limits.js";
import { render } from "./render.js";
import { sheetBlocks } from "./sheet.js";

const filled = (row: string[]) => row.filter(Boolean).length;

/** The rows under one delimiter, and how many of them are as wide as the header. */
function attempt(text: string, delimiter: string) {
  try {
    const rows = parse(text, { delimiter, relax_column_count: true, relax_quotes: true, trim: delimiter !== "\t" });
    const width = rows.find((row) => filled(row) > 1)?.length ?? 1;
    return [{ rows, width, fitting: width > 1 ? rows.filter((row) => row.length === width).length : 0 }];
  } catch {
    return [];
  }
}

export function readCsv(file: string): Source {
  if (file.length > 5 * MAX_CHARACTERS) throw refusal("tooLong");
  const [directive = "", declared] = /^"?sep=(.)"?\n/i.exec(file) ?? [];
  const text = file.slice(directive.length);
  // The comma comes late, so that it loses a tie: it may be a decimal comma.
  const candidates = declared ? [declared] : [..."\t;,|"].filter((delimiter) => text.includes(delimiter));
  const [best] = (candidates.length > 0 ? candidates : [","])
    .flatMap((delimiter) => attempt(text, delimiter))
    .sort((a, b) => b.fitting - a.fitting);
  if (!best) throw new UnusableSourceError("A quotation mark in the table is never closed. Save it again as .xlsx.");
  const overlong = best.rows.findIndex((row) => filled(row.slice(best.width)) > 0);
  if (best.width > 1 && overlong >= 0)
    throw new UnusableSourceError(
      `Row ${overlong + 1} has more cells than the header, so its values could land in the wrong columns. Put values that hold the separator in double quotes, or save the table as .xlsx.`,
    );
  return render(sheetBlocks(best.rows.map((row) => row.map((cell) => [{ text: cell }]))));
}
