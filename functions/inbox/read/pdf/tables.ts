// A PDF has no tables, only rows whose cells stand below one another.
import { type Span, textOf } from "../blocks.js";
import type { Spelling } from "./hyphens.js";
import { joinLines } from "./joining.js";
import { type Line, overlaps, type Stretch } from "./lines.js";
import { LIST_LABEL } from "./list-labels.js";
import { withMergedCellsPlaced } from "./merged-cells.js";
import { type PlacedRow, type Row, type RowCell, rowAt } from "./rows.js";

export interface Table {
  rows: Span[][][];
  /** The index of the first line after it. */
  next: number;
}

/** How well a row's cells must line up: each with one column, or also beside a column, or also across several. */
type Fit = "exact" | "near" | "merged";

/** In font sizes. Rows that are closer than this are one table even if their cells do not line up exactly. */
const CLOSE_PITCH = 2.6;
const WIDEST_PITCH_UNDER_HEADER = 4.5;
/** In font sizes, by how much the steps between rows may differ. */
const EVEN_SPACING = 0.2;
/** A header may have so many rows that lack some of the columns. */
const MOST_HEADER_ROWS = 3;

const BULLET = /^[•◦▪●‣○■\p{Co}]/u;
const TWO_FIGURES = /\p{Nd}\S*\s+\S?\p{Nd}/u;

const textOfCell = (cell?: RowCell) => (cell?.lines ?? []).map(textOf).join(" ").trim();
const textOfRow = (row: Row) => row.cells.map(textOfCell).join("\t");
const pitchBetween = (above: Row, row: Row) => (row.top - above.bottom) / row.size;
const middleOf = ({ start, end }: Stretch) => (start + end) / 2;

function isClose(above: Row, row: Row): boolean {
  const pitch = pitchBetween(above, row);
  return pitch > 0 && pitch < CLOSE_PITCH;
}

function mayBeRow(row: Row): boolean {
  if (row.cells.length < 2) return false;
  const first = textOfCell(row.cells[0]);
  const isListItem = BULLET.test(first) || (row.cells.length === 2 && LIST_LABEL.test(first));
  return !isListItem;
}

function nearestColumn(cell: RowCell, columns: Stretch[]): number {
  const distances = columns.map((column) => Math.abs(middleOf(column) - middleOf(cell)));
  return distances.indexOf(Math.min(...distances));
}

const columnsUnder = (cell: RowCell, columns: Stretch[]) =>
  columns.flatMap((column, index) => (overlaps(cell, column) ? [index] : []));

/** The column of each cell, unless one of them has no clear place. */
function placesOf({ cells }: Row, columns: Stretch[], fit: Fit): number[] | undefined {
  if (cells.length > columns.length) return undefined;
  const fillsEveryColumn = cells.length === columns.length;
  const places: number[] = [];
  for (const [index, cell] of cells.entries()) {
    const under = columnsUnder(cell, columns);
    const firstFree = (places.at(-1) ?? -1) + 1;
    // A merged cell goes into its first column. Two figures are rather two cells with little room between them.
    const mayBeMerged = fit === "merged" && !fillsEveryColumn && !TWO_FIGURES.test(textOfCell(cell));
    if (under.length > 1 && !mayBeMerged) return undefined;
    // A full row that starts under a later column is made of things that stand side by side.
    if (fit === "exact" && fillsEveryColumn && index === 0 && (under[0] ?? 0) > 0) return undefined;
    // A figure that is set to the right may miss its short heading. In a full row its place is clear all the same.
    const nearest = fit === "exact" ? undefined : Math.max(nearestColumn(cell, columns), firstFree);
    const place = fillsEveryColumn ? index : (under[0] ?? nearest);
    if (place === undefined || place < firstFree || place >= columns.length) return undefined;
    places.push(place);
  }
  return places;
}

const fillsColumns = (row: Row | undefined, columns: Stretch[]) =>
  row?.cells.length === columns.length && mayBeRow(row) && placesOf(row, columns, "exact") !== undefined;

/** The rows of a table so far, and the room that its columns take. */
class Grid {
  readonly rows: PlacedRow[] = [];
  readonly columns: Stretch[];
  readonly fullRow: Row;

  constructor(fullRow: Row) {
    this.fullRow = fullRow;
    this.columns = fullRow.cells.map(({ start, end }) => ({ start, end }));
  }

  /** Returns whether the row fits. */
  add(row: Row, fit: Fit): boolean {
    const places = placesOf(row, this.columns, fit);
    if (!places) return false;
    this.rows.push({ row, places });
    for (const [index, cell] of row.cells.entries()) {
      const column = this.columns[places[index] ?? -1];
      const staysInColumn = columnsUnder(cell, this.columns).every((under) => under === places[index]);
      if (!column || !staysInColumn) continue;
      column.start = Math.min(column.start, cell.start);
      column.end = Math.max(column.end, cell.end);
    }
    return true;
  }
}

/** A grid with the columns of `fullRow`. None if one of `rows` has no place in it. */
function gridOf(rows: Row[], fullRow: Row, fit: Fit): Grid | undefined {
  const grid = new Grid(fullRow);
  return rows.every((row) => grid.add(row, fit)) ? grid : undefined;
}

/** Whether a row of one cell, such as a subheading or a row with no values yet, has the table go on after it. */
function isInsideTable(row: Row, above: Row, below: Row | undefined, grid: Grid): boolean {
  const [cell, ...others] = row.cells;
  if (!below || !cell || others.length > 0 || columnsUnder(cell, grid.columns).length !== 1) return false;
  const isEvenlySpaced = Math.abs(pitchBetween(above, row) - pitchBetween(row, below)) < EVEN_SPACING;
  return isClose(above, row) && isEvenlySpaced && fillsColumns(below, grid.columns);
}

// Wide spaces in justified text look like merged cells, so those are only believed beside two rows that line up.

/** Returns whether the row fits. */
function extend(grid: Grid, row: Row, above: Row): boolean {
  const { rows, columns } = grid;
  // A figure between two columns could end up under the wrong heading.
  const isAdrift = (cell: RowCell) => /\p{Nd}/u.test(textOfCell(cell)) && columnsUnder(cell, columns).length === 0;
  if (row.cells.some(isAdrift)) return grid.add(row, "exact");
  const hasLinedUp = rows.length > 1 && rows.slice(-2).some((placed) => placed.places.length === columns.length);
  const fitIfClose = hasLinedUp ? "merged" : "near";
  return grid.add(row, isClose(above, row) ? fitIfClose : "exact");
}

function mayHead(header: Row, row: Row): boolean {
  const pitch = pitchBetween(header, row);
  return pitch > 0 && pitch < WIDEST_PITCH_UNDER_HEADER;
}

/** A header may have fewer cells than its table, where its corner is empty or it has two levels. */
function widened(grid: Grid, row: Row, above: Row, lines: Line[]): Grid | undefined {
  if (!mayHead(above, row) || grid.rows.length > MOST_HEADER_ROWS) return undefined;
  const below = rowAt(lines, row.next, row);
  const headsWiderRows =
    below && below.cells.length > row.cells.length && fillsColumns(rowAt(lines, below.next, below), below.cells);
  const isLowerLevel = row.cells.length <= grid.columns.length || headsWiderRows;
  const fullRow = isLowerLevel ? below : row;
  if (!fullRow || fullRow.cells.length <= grid.columns.length) return undefined;
  const linesUp = fillsColumns(rowAt(lines, fullRow.next, fullRow), fullRow.cells);
  if (isLowerLevel && !(linesUp && mayHead(row, fullRow))) return undefined;

  // Of three signs that the lines above are this table's header, two must hold.
  const lacksOneCell = fullRow.cells.length === grid.columns.length + 1;
  const standsClose = isClose(above, row);
  if ([linesUp, lacksOneCell, standsClose].filter(Boolean).length < 2) return undefined;
  const rows = [...grid.rows.map((placed) => placed.row), row];
  return gridOf(rows, fullRow, linesUp && standsClose ? "merged" : "near");
}

function gridAt(lines: Line[], header: Row): Grid {
  let grid = new Grid(header);
  grid.add(header, "exact");
  let above = header;
  for (let row = rowAt(lines, above.next, above); row; row = rowAt(lines, above.next, above)) {
    const startsPage = pitchBetween(above, row) < 0;
    const repeatsHeader = startsPage && grid.rows.length > 1 && textOfRow(row) === textOfRow(header);
    if (repeatsHeader) {
      above = row;
      continue;
    }
    const below = rowAt(lines, row.next, row);
    if (!mayBeRow(row) && !isInsideTable(row, above, below, grid)) break;
    const longer = extend(grid, row, above) ? grid : widened(grid, row, above, lines);
    if (!longer) break;
    grid = longer;
    above = row;
  }
  return grid;
}

/** The table that starts at a line, if one does. */
export function tableAt(lines: Line[], start: number, spelling: Spelling): Table | undefined {
  const header = rowAt(lines, start);
  if (!header || !mayBeRow(header)) return undefined;
  const { rows, columns, fullRow } = gridAt(lines, header);
  const last = rows.at(-1)?.row;
  if (!last || rows.length < 2) return undefined;
  const cellsOf = ({ row, places }: PlacedRow) =>
    columns.map((_, column) => {
      const cell = row.cells[places.indexOf(column)];
      return cell ? joinLines(cell.lines, spelling) : [];
    });
  return { rows: withMergedCellsPlaced(rows, fullRow.cells).map(cellsOf), next: last.next };
}
