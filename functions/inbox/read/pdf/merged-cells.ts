// A merged cell belongs in its first column, but its text may be centred or set to the right, over a later one.
import { textOf } from "../blocks.js";
import type { PlacedRow, RowCell } from "./rows.js";

/** In points. The parts of one rule are no further apart than this. */
const RULE_TOLERANCE = 2;

const isSameRule = (one?: number, other?: number) =>
  one !== undefined && other !== undefined && Math.abs(one - other) < RULE_TOLERANCE;

/** Moves each cell that stands alone between two rules to the column that starts at the left one. */
function placesByRules({ row, places }: PlacedRow, columns: RowCell[]): number[] {
  return places.map((place, index) => {
    const [cell, next] = [row.cells[index], row.cells[index + 1]];
    const ownRule = columns[place]?.rule;
    const lacksOwnRule = ownRule !== undefined && !isSameRule(cell?.rule, ownRule);
    const isAlone = !next || (next.rule !== undefined && !isSameRule(next.rule, cell?.rule));
    const first = columns.findIndex((column) => isSameRule(column.rule, cell?.rule));
    const isFree = first > (places[index - 1] ?? -1) && first < place;
    return lacksOwnRule && isAlone && isFree ? first : place;
  });
}

/** The heading of each column. */
function headingsOf({ row, places }: PlacedRow, columnCount: number): string[] {
  const headings = Array<string>(columnCount).fill("");
  for (const [index, cell] of row.cells.entries()) headings[places[index] ?? 0] = cell.lines.map(textOf).join(" ");
  return headings;
}

/** The columns at which the same headings start again and again, as "kg" does in "kg, EUR, kg, EUR". */
function groupsOf(headings: string[]): { starts: number[]; width: number } {
  const first = headings.findIndex((heading, index) => heading !== "" && headings.includes(heading, index + 1));
  if (first < 0) return { starts: [], width: 0 };
  const width = headings.indexOf(headings[first] ?? "", first + 1) - first;
  const groupAt = (start: number) => headings.slice(start, start + width).join("\t");
  const starts: number[] = [];
  for (let start = first; groupAt(start) === groupAt(first); start += width) starts.push(start);
  return { starts: starts.length > 1 ? starts : [], width };
}

/** If each group of headings in the row below has one cell over it, moves those to their groups' first columns. */
function placesByGroups(places: number[], headingsBelow: string[]): number[] {
  const { starts, width } = groupsOf(headingsBelow);
  const isOver = (place: number, start: number) => place >= start && place < start + width;
  const hasOneEach = starts.every((start) => places.filter((place) => isOver(place, start)).length === 1);
  return hasOneEach ? places.map((place) => starts.find((start) => isOver(place, start)) ?? place) : places;
}

/** `columns` are the cells of a row that fills them all. */
export function withMergedCellsPlaced(rows: PlacedRow[], columns: RowCell[]): PlacedRow[] {
  const firstFull = rows.findIndex(({ places }) => places.length === columns.length);
  return rows.map((placed, index) => {
    const places = placesByRules(placed, columns);
    const below = index < firstFull ? rows[index + 1] : undefined;
    return { ...placed, places: below ? placesByGroups(places, headingsOf(below, columns.length)) : places };
  });
}
