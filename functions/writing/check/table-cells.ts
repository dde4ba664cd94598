// A table's figures all stand in one passage, so two swapped cells would pass the check of figures. Where the article
// names a row and a column as a table in the source does, the cell is also held against the one at that crossing.

import { wordsOf } from "./quotations.js";

const TABLE_RULE = /^[\s|:-]*-[\s|:-]*$/;
const BETWEEN_CELLS = /(?<!\\)\|/;

const cellsOf = (line: string): string[] => line.replace(/^\||(?<!\\)\|$/g, "").split(BETWEEN_CELLS);

function rowsOf(passage: string): string[][] {
  const [header = "", rule = "", ...body] = passage.split("\n");
  return header.includes("|") && TABLE_RULE.test(rule) ? [header, ...body].map(cellsOf) : [];
}

const isNamed = (cell: string | undefined, name: string) =>
  cell !== undefined && wordsOf(name).trim() !== "" && wordsOf(cell) === wordsOf(name);

/** Each such cell under its header, which may give the unit. */
function cellsAt([header = [], ...body]: string[][], rowName: string, columnName: string): string[] {
  const rows = body.filter((row) => isNamed(row[0], rowName));
  return header.flatMap((name, column) =>
    isNamed(name, columnName) ? rows.map((row) => `|${name}|\n| --- |\n|${row[column] ?? ""}|`) : [],
  );
}

/** A passage with its table cut down to one crossing. It stays whole if it is no table, or has no such crossing. */
export function narrowedTo(passage: string, row: string, column: string): string {
  const rows = rowsOf(passage);
  // The article may have turned the table on its side.
  const cells = [...cellsAt(rows, row, column), ...cellsAt(rows, column, row)];
  return cells.length > 0 ? cells.join("\n\n") : passage;
}
