import * as v from "valibot";
import { UsageError } from "../../platform/errors.js";

/** A text to be checked against its source. */
export interface Row {
  /** The line number, where the row has none. */
  id: string | number;
  source: string;
  text: string;
  /** The right answer. A row without one is checked like any other, and left out of the scores. */
  faithful?: boolean;
}

const jsonObject = v.pipe(v.string(), v.trim(), v.regex(/^\{/), v.parseJson());
const text = v.pipe(v.string("must be text"), v.regex(/\S/, "must not be empty"));
const rowShape = v.object(
  {
    id: v.optional(v.union([v.string(), v.number()], "must be text or a number")),
    source: text,
    text,
    faithful: v.optional(v.boolean("must be true or false")),
  },
  "is missing",
);

function parseRow(line: string, lineNumber: number, fileName: string): Row {
  const fault = (problem: string) => new UsageError(`${fileName}, line ${lineNumber}: ${problem}.`);
  const json = v.safeParse(jsonObject, line);
  if (!json.success) throw fault('each line must be one JSON object with "id", "source", "text" and "faithful"');
  const row = v.safeParse(rowShape, json.output);
  if (!row.success) throw fault(`"${v.getDotPath(row.issues[0])}" ${row.issues[0].message}`);
  return { ...row.output, id: row.output.id ?? lineNumber };
}

/** Reads JSON Lines. `fileName` is for errors. */
export function parseRows(jsonl: string, fileName: string): Row[] {
  const rows: Row[] = [];
  for (const [index, line] of jsonl.split(/\r\n?|\n/).entries()) {
    if (line.trim()) rows.push(parseRow(line, index + 1, fileName));
  }
  if (rows.length === 0) throw new UsageError(`${fileName} has no rows.`);
  return rows;
}
