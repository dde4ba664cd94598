// A table's style has parts, such as its first row, that apply only to some cells. Word and PowerPoint agree on how.

export type TablePart =
  | "whole"
  | "oddColumn"
  | "evenColumn"
  | "oddRow"
  | "evenRow"
  | "firstColumn"
  | "lastColumn"
  | "firstRow"
  | "lastRow"
  | "corner";

/** Which parts a table has switched on. */
export type TableLook = Record<
  "firstRow" | "lastRow" | "firstColumn" | "lastColumn" | "rowBands" | "columnBands",
  boolean
>;

export interface CellPlace {
  row: number;
  rows: number;
  column: number;
  columns: number;
}

/** The parts that apply to a cell, strongest first. */
export function partsAt({ row, rows, column, columns }: CellPlace, look: TableLook): TablePart[] {
  const edgeRow = look.firstRow && row === 0 ? "firstRow" : look.lastRow && row === rows - 1 && "lastRow";
  const edgeColumn =
    look.firstColumn && column === 0 ? "firstColumn" : look.lastColumn && column === columns - 1 && "lastColumn";
  const parts: TablePart[] = [];
  if (edgeRow && edgeColumn) parts.push("corner");
  if (edgeRow) parts.push(edgeRow);
  if (edgeColumn) parts.push(edgeColumn);
  // Bands are counted from after the first row or column.
  if (look.rowBands && !edgeRow) parts.push((row - Number(look.firstRow)) % 2 === 0 ? "oddRow" : "evenRow");
  if (look.columnBands && !edgeColumn)
    parts.push((column - Number(look.firstColumn)) % 2 === 0 ? "oddColumn" : "evenColumn");
  return [...parts, "whole"];
}
