import { type Block, flatten, hasText, itemWithLabel, type ListLabel, labelled, table } from "./blocks.js";
import { budget, MAX_CHARACTERS } from "./limits.js";
import { withoutUnseen } from "./unseen.js";
import { type WordRun, withRisesAsShifts } from "./word.js";

export interface ParagraphFormat {
  heading?: number;
  item?: ListLabel;
  /** How many tables the paragraph is inside. */
  tableDepth?: number;
}

interface Row {
  cells: Block[][];
  /** Where each cell ends, in twentieths of a point. */
  edges: number[];
}

/** Cell edges that are no further apart than this, in twentieths of a point, count as the same. */
const EDGE_TOLERANCE = 60;
/** A quarter of an inch. Edges closer than this are those of one column that was dragged out of line. */
const NARROWEST_COLUMN = 360;
/** Word allows no more. */
const MOST_COLUMNS = 63;

/** Adds empty cells after each cell that spans several columns, so that its neighbours stay in their own. */
function padWideCells({ cells, edges }: Row, columnEdges: number[]): Block[][] {
  if (edges.length >= columnEdges.length) return cells;
  const padded: Block[][] = [];
  for (const [index, cell] of cells.entries()) {
    padded.push(cell);
    const edge = edges[index];
    if (edge === undefined) continue;
    while ((columnEdges[padded.length] ?? Infinity) <= edge + EDGE_TOLERANCE) padded.push([]);
  }
  return padded;
}

function distinctEdges(rows: Row[]): number[] {
  const distinct: number[] = [];
  for (const edge of rows.flatMap(({ edges }) => edges).sort((a, b) => a - b)) {
    if (edge > (distinct.at(-1) ?? -Infinity) + EDGE_TOLERANCE) distinct.push(edge);
  }
  return distinct;
}

/** Whether an edge has more cells before it in one row than in another. */
function hasMergedCells(rows: Row[], edge: number): boolean {
  const places = rows.map(({ edges }) => edges.findIndex((own) => Math.abs(own - edge) <= EDGE_TOLERANCE));
  return new Set(places.filter((place) => place >= 0)).size > 1;
}

/**
 * These formats have no columns, only cells of some width. Where cells are merged, no one row may show every column,
 * so the edges of all rows count. Where rows are merely out of line, the row with the most cells stands for the columns.
 */
function columnEdgesOf(rows: Row[]): number[] {
  const all = distinctEdges(rows);
  const isInLine = all.every((edge, index) => edge - (all[index - 1] ?? -Infinity) >= NARROWEST_COLUMN);
  if (isInLine && all.length <= MOST_COLUMNS && all.some((edge) => hasMergedCells(rows, edge))) return all;
  return rows.reduce<number[]>((most, { edges }) => (edges.length > most.length ? edges : most), []);
}

function inColumns(rows: Row[]): Block[][][] {
  const columnEdges = columnEdgesOf(rows);
  return rows.map((row) => padWideCells(row, columnEdges));
}

/**
 * One text of a .doc or .rtf, such as its body or a footnote. Word calls that a story.
 * Both formats give it as a flat stream of text and of paragraph, cell and row ends, from which this builds blocks.
 */
export class Story {
  /** The bullet or number shown before the coming paragraph. */
  label = "";
  private runs: WordRun[] = [];
  private cell: Block[] = [];
  private row: Block[][] = [];
  private rows: Row[] = [];
  private readonly blocks: Block[] = [];
  private readonly spend = budget(4 * MAX_CHARACTERS, "tooLong");

  /** The column of the cell being written. */
  get column(): number {
    return this.row.length;
  }

  add(run: WordRun): void {
    this.spend(run.text.length);
    this.runs.push(run);
  }

  endParagraph({ heading, item, tableDepth }: ParagraphFormat = {}): void {
    const { label } = this;
    const spans = withoutUnseen(withRisesAsShifts(this.runs));
    this.spend();
    this.runs = [];
    this.label = "";
    if (!tableDepth) this.endTable();
    if (!hasText(spans)) return;
    const asItem = label.trim() ? itemWithLabel(label, item?.depth ?? 0, spans) : labelled(spans, item);
    const paragraph = heading ? { spans, heading } : asItem;
    if (tableDepth) this.cell.push(paragraph);
    else this.blocks.push(paragraph);
  }

  endCell(format: ParagraphFormat): void {
    this.endParagraph({ ...format, tableDepth: 1 });
    this.row.push(this.cell);
    this.cell = [];
  }

  endRow(edges: number[]): void {
    this.spend(1 + edges.length);
    this.rows.push({ cells: this.row, edges });
    this.row = [];
  }

  private endTable(): void {
    // The text of a row that never ended becomes a paragraph.
    const unfinished = flatten([...this.row.flat(), ...this.cell]);
    for (const block of table(inColumns(this.rows))) this.blocks.push(block);
    if (unfinished.length > 0) this.blocks.push({ spans: unfinished });
    this.rows = [];
    this.row = [];
    this.cell = [];
  }

  finish(): Block[] {
    this.endParagraph();
    return this.blocks;
  }
}
