// Puts boxes of text in the order in which a person reads them, so that each follows its own label.
import type { Spend } from "./covers.js";

export interface Extent {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface TextBox extends Extent {
  /** Equal for boxes that play the same part. A label and what it labels seldom look the same. */
  look: string;
  /** How much text it has. */
  length: number;
  /** Its place in the file. */
  stored: number;
}

/** A row or a column: boxes that no clear gap runs between. */
interface Band<T> extends Extent {
  boxes: T[];
}

/** Neighbours, of which the first may be the label of the second. */
type Pair = [TextBox, TextBox];

const ROWS = ["top", "bottom"] as const;
const COLUMNS = ["left", "right"] as const;

/** In points. A gap that is wider by less than a line of text does not set anything apart. */
const LINE = 18;
/** One gap or text is clearly larger than another at this many times its size. */
const CLEARLY = 2;

export const extentOf = (parts: Extent[]): Extent => ({
  left: parts.reduce((least, { left }) => Math.min(least, left), Infinity),
  top: parts.reduce((least, { top }) => Math.min(least, top), Infinity),
  right: parts.reduce((most, { right }) => Math.max(most, right), -Infinity),
  bottom: parts.reduce((most, { bottom }) => Math.max(most, bottom), -Infinity),
});

function bands<T extends Extent>(boxes: T[], [start, end]: typeof ROWS | typeof COLUMNS): Band<T>[] {
  const found: T[][] = [];
  let reach = -Infinity;
  for (const box of boxes.toSorted((one, other) => one[start] - other[start])) {
    if (box[start] >= reach) found.push([]);
    found.at(-1)?.push(box);
    reach = Math.max(reach, box[end]);
  }
  return found.map((members) => ({ ...extentOf(members), boxes: members }));
}

const boxesIn = <T>(parts: Band<T>[]): T[] => parts.flatMap(({ boxes }) => boxes);
const looksIn = ({ boxes }: Band<TextBox>) => [...new Set(boxes.map(({ look }) => look))].sort().join();

/** For each row, a box from each of the first two columns that it has any in, or the same the other way round. */
function firstPairs(parts: Band<TextBox>[], crossing: Band<TextBox>[]): Pair[] {
  const places = new Map(crossing.flatMap(({ boxes }, place) => boxes.map((box) => [box, place])));
  const placeOf = (box: TextBox) => places.get(box) ?? 0;
  return parts.flatMap(({ boxes }): Pair[] => {
    const [first, ...rest] = boxes.toSorted((one, other) => placeOf(one) - placeOf(other) || one.left - other.left);
    const second = first && rest.find((box) => placeOf(box) > placeOf(first));
    return second ? [[first, second]] : [];
  });
}

const holdsForAll = (pairs: Pair[], test: (pair: Pair) => boolean) => pairs.length > 0 && pairs.every(test);
const differsInLook = ([first, second]: Pair) => first.look !== second.look;
const leadsToMoreText = ([first, second]: Pair) => second.length > CLEARLY * first.length;

function isStoredInTurn(parts: Band<TextBox>[]): boolean {
  const places = parts.flatMap(({ boxes }) => boxes.map(({ stored }) => stored).sort((a, b) => a - b));
  return places.every((place, index) => place > (places[index - 1] ?? -1));
}

/** Boxes in a grid can be read in two ways. This looks for the labels, trying the surest signs first. */
function readsDownward(rows: Band<TextBox>[], columns: Band<TextBox>[]): boolean {
  const down = firstPairs(columns, rows);
  const across = firstPairs(rows, columns);
  const hasLabelsOnTop = holdsForAll(down, differsInLook);
  // With labels on top and at the side it is a table, whose figures belong to their row.
  const isTable = rows.length > 2 && holdsForAll(across.slice(1), differsInLook);
  if (isTable) return false;
  if (hasLabelsOnTop) return true;
  if (holdsForAll(across, differsInLook) || holdsForAll(across, leadsToMoreText)) return false;
  if (holdsForAll(down, leadsToMoreText)) return true;

  const gutter = across.reduce((least, [first, second]) => Math.min(least, second.left - first.right), Infinity);
  const isCloserDownward = ([first, second]: Pair) => CLEARLY * (second.top - first.bottom) < gutter;
  return (rows.length === 2 && holdsForAll(down, isCloserDownward)) || isStoredInTurn(columns);
}

/** Rows that follow each other and keep to the same columns. */
class Grid<T extends TextBox> {
  readonly rows: Band<T>[];
  private columns: Extent[];
  private readonly topLooks: string;
  private last: Band<T>;
  private widestGap: number | undefined;

  constructor(row: Band<T>) {
    this.rows = [row];
    this.columns = bands(row.boxes, COLUMNS);
    this.topLooks = looksIn(row);
    this.last = row;
  }

  /** Whether a row starts something new, such as the next row of cards or a remark at the foot. */
  private isApart(row: Band<T>): boolean {
    const isLikeTop = looksIn(row) === this.topLooks;
    const isLikeLast = looksIn(row) === looksIn(this.last);
    const repeatsLabels = isLikeTop && !isLikeLast && new Set(row.boxes.map(({ look }) => look)).size === 1;
    const isFurtherItem = isLikeLast && !isLikeTop;
    const isFar = row.top - this.last.bottom > CLEARLY * (this.widestGap ?? Infinity) + LINE;
    return repeatsLabels || (isFar && !isFurtherItem);
  }

  /** Adds the next row if it belongs here, and returns whether it did. */
  takes(row: Band<T>, spend: Spend): boolean {
    if (this.columns.length < 2) return false;
    spend(this.columns.length + row.boxes.length);
    const columns = bands([...this.columns, ...row.boxes], COLUMNS);
    const joinsColumns = columns.length < this.columns.length;
    if (joinsColumns || this.isApart(row)) return false;
    this.widestGap = Math.max(this.widestGap ?? 0, row.top - this.last.bottom);
    this.columns = columns.map((column) => extentOf([column]));
    this.rows.push(row);
    this.last = row;
    return true;
  }
}

function partsOfRows<T extends TextBox>(rows: Band<T>[], spend: Spend): T[][] {
  const grids: Grid<T>[] = [];
  for (const row of rows) {
    if (!grids.at(-1)?.takes(row, spend)) grids.push(new Grid(row));
  }
  return grids.flatMap((grid) => {
    const columns = bands(boxesIn(grid.rows), COLUMNS);
    const parts = grid.rows.length > 1 && readsDownward(grid.rows, columns) ? columns : grid.rows;
    return parts.map(({ boxes }) => boxes);
  });
}

/** Neighbouring columns that share their rows stay together, as labels and their values do beside a tall box. */
function partsOfColumns<T extends TextBox>(columns: Band<T>[], spend: Spend): T[][] {
  const parts: T[][] = [];
  for (const { boxes } of columns) {
    const joined = [...(parts.at(-1) ?? []), ...boxes];
    spend(joined.length);
    const sharesRows = parts.length > 0 && bands(joined, ROWS).length > 1;
    if (sharesRows) parts[parts.length - 1] = joined;
    else parts.push(boxes);
  }
  return parts;
}

/** Cuts the boxes apart along the gaps between them, again and again. Rows are read from the left. */
export function inReadingOrder<T extends TextBox>(boxes: T[], spend: Spend): T[] {
  if (boxes.length < 2) return boxes;
  spend(boxes.length);
  const rows = bands(boxes, ROWS);
  const parts = rows.length > 1 ? partsOfRows(rows, spend) : partsOfColumns(bands(boxes, COLUMNS), spend);
  if (parts.length > 1) return parts.flatMap((part) => inReadingOrder(part, spend));
  // No gap runs between these.
  return boxes.toSorted((one, other) => one.top - other.top || one.left - other.left || one.stored - other.stored);
}
