import { type Block, flatten, hasText, labelled, type Paragraph, table } from "./blocks.js";
import { budget, MAX_CHARACTERS } from "./limits.js";
import { type Run, withoutUnseen } from "./unseen.js";

export interface ParagraphFormat extends Pick<Paragraph, "heading" | "item"> {
  /** How many tables the paragraph is inside. */
  tableDepth?: number;
}

interface Row {
  cells: Block[][];
  /** Where each cell ends, in twentieths of a point. */
  edges: number[];
}

const SAME_EDGE = 60;

/** These formats have no columns, only cells of some width. A wide one must not pull its neighbours to the left. */
function inColumns(rows: Row[]): Block[][][] {
  const widest = rows.reduce((most, row) => (row.edges.length > most.length ? row.edges : most), [] as number[]);
  return rows.map(({ cells, edges }) => {
    const row: Block[][] = [];
    for (const [index, cell] of cells.entries()) {
      row.push(cell);
      const reach = edges.length < widest.length ? (edges[index] ?? -Infinity) + SAME_EDGE : -Infinity;
      while ((widest[row.length] ?? Infinity) <= reach) row.push([]);
    }
    return row;
  });
}

/** Builds blocks from the flat stream of text and paragraph, cell and row ends that .doc and .rtf both are. */
export class Story {
  /** The bullet or number shown before the coming paragraph. */
  label = "";
  private runs: Run[] = [];
  private cell: Block[] = [];
  private row: Block[][] = [];
  private rows: Row[] = [];
  private readonly blocks: Block[] = [];
  private readonly spend = budget(4 * MAX_CHARACTERS, "tooLong");

  /** The column of the cell being written. */
  get column(): number {
    return this.row.length;
  }

  add(run: Run): void {
    this.spend(run.text.length);
    this.runs.push(run);
  }

  endParagraph({ heading, item, tableDepth }: ParagraphFormat = {}): void {
    const { label } = this;
    const spans = withoutUnseen(this.runs);
    this.spend();
    this.runs = [];
    this.label = "";
    if (!tableDepth) this.endTable();
    if (!hasText(spans)) return;
    const paragraph = label.trim() && !heading ? labelled(label, item?.depth ?? 0, spans) : { spans, heading, item };
    (tableDepth ? this.cell : this.blocks).push(paragraph);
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
