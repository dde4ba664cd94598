// Where a worksheet's rows and columns are, in points.
import type { Box } from "../areas.js";
import { child, type Element, elements } from "../tree.js";
import { isTrue } from "./archive.js";

export const MAX_COLUMNS = 16_384;
const USUAL_ROW = 15;
const USUAL_COLUMN = 9.14;
/** A column's width is a number of digits, and a digit of the usual font is seven pixels wide. */
const POINTS_PER_DIGIT = 5.25;

/** A is 1. */
const columnOf = (reference: string): number =>
  [...reference.replace(/\d+/, "").slice(0, 3)].reduce((sum, letter) => sum * 26 + Number.parseInt(letter, 36) - 9, 0);

/** The first and last column and row of a range such as B2:D9. */
export function rangeOf(reference: string): Box {
  const [first = "", last = first] = reference.replaceAll("$", "").split(":");
  const rowOf = (cell: string) => Number(/\d+/.exec(cell)?.[0]);
  return [columnOf(first), rowOf(first), columnOf(last), rowOf(last)];
}

/** Rows or columns, counted from 1, of which only some have a size of their own. */
class Axis {
  private readonly stretches: { first: number; last: number; start: number; size: number }[] = [];
  private readonly usual: number;

  constructor(usual: number, own: { first: number; last: number; size: number }[]) {
    this.usual = usual;
    for (const stretch of own.toSorted((a, b) => a.first - b.first)) {
      this.stretches.push({ ...stretch, start: this.startOf(stretch.first) });
    }
  }

  startOf(index: number): number {
    let low = 0;
    let high = this.stretches.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.stretches[middle]?.first ?? 0) <= index) low = middle + 1;
      else high = middle;
    }
    const { first = 1, last = 0, start = 0, size = 0 } = this.stretches[low - 1] ?? {};
    const within = Math.min(index, last + 1) - first;
    return start + within * size + (index - first - within) * this.usual;
  }
}

/** Each cell with its place. A file may leave out the place of a row or cell that follows the one before. */
export function* rowsIn(sheet: Element) {
  let number = 0;
  for (const row of elements(child(sheet, "sheetData"), "row")) {
    number = Number(row.attributes.r) || number + 1;
    let column = 0;
    const cells = elements(row, "c").map((cell) => {
      column = cell.attributes.r ? columnOf(cell.attributes.r) : column + 1;
      return { cell, column };
    });
    yield { row, number, cells };
  }
}

export class SheetGrid {
  readonly columns: Axis;
  readonly rows: Axis;

  constructor(sheet: Element) {
    const { defaultColWidth, defaultRowHeight } = child(sheet, "sheetFormatPr")?.attributes ?? {};
    const usualColumn = Number(defaultColWidth) || USUAL_COLUMN;
    const usualRow = Number(defaultRowHeight) || USUAL_ROW;
    const columns = elements(child(sheet, "cols")).map(({ attributes: { min, max, width = usualColumn, hidden } }) => ({
      first: Number(min),
      last: Number(max),
      size: isTrue(hidden) ? 0 : Number(width) * POINTS_PER_DIGIT,
    }));
    const rows = [...rowsIn(sheet)].map(({ row: { attributes }, number }) => ({
      first: number,
      last: number,
      size: isTrue(attributes.hidden) ? 0 : Number(attributes.ht ?? usualRow),
    }));
    this.columns = new Axis(usualColumn * POINTS_PER_DIGIT, columns);
    this.rows = new Axis(usualRow, rows);
  }

  boxOf([firstColumn, firstRow, lastColumn, lastRow]: Box): Box {
    const { columns, rows } = this;
    return [
      columns.startOf(firstColumn),
      rows.startOf(firstRow),
      columns.startOf(lastColumn + 1),
      rows.startOf(lastRow + 1),
    ];
  }
}
