// Reads the visible sheets of a workbook, each as a table below its name.

import { anyOf } from "../../../platform/patterns.js";
import { type Block, type Reading, type Span, textOf } from "../blocks.js";
import { BoxIndex } from "../box-index.js";
import { type Colour, WHITE } from "../colours.js";
import { layoutBudget, type Spend, textBudget } from "../layout/covers.js";
import { pictureFills } from "../layout/pictures.js";
import { budget, MAX_CHARACTERS } from "../limits.js";
import { render } from "../render.js";
import { sheetBlocks } from "../sheet.js";
import { child, type Element, elements, find, textIn } from "../tree.js";
import { type Archive, isTrue, targetsOf } from "./archive.js";
import { paletteOf } from "./palette.js";
import { CellReader } from "./sheet-cells.js";
import { coveredCells, type ShownCell } from "./sheet-covers.js";
import { MAX_COLUMNS, rangeOf, rowsIn } from "./sheet-grid.js";

/** "Sheet1", in several languages. */
const DEFAULT_SHEET_NAME = /^(sheet|tabelle|feuil|hoja) ?\d+$/i;
/** What is not text in a header or footer. */
const HEADER_CODE = anyOf(
  {
    font: /&"[^"]*"/, // &"Arial,Bold"
    colour: /&K[\dA-F+-]{6}/, // &KFF0000
    size: /&\d+/, // &12
    placeOrField: /&[A-Z]/, // &L for the left part, &P for the page number
    lineEnd: /_x000D_/,
  },
  "gi",
);

type Cell = ShownCell & { spans: Span[] };
type PaperAt = (column: number, row: number) => Colour;

/** A picture, a table's style or a conditional format may colour a cell that has no fill of its own. */
function paperOf(sheet: Element, tables: Element[], spend: Spend): PaperAt {
  if (child(sheet, "picture")) return () => undefined;
  const references = [
    ...tables.map(({ attributes }) => attributes.ref),
    ...elements(sheet, "conditionalFormatting").map(({ attributes }) => attributes.sqref),
    ...find(child(sheet, "extLst"), "sqref").map(textIn),
  ];
  const ranges = references.flatMap((list) => list?.split(" ") ?? []).map(rangeOf);
  if (ranges.flat().some(Number.isNaN)) return () => undefined;
  const coloured = new BoxIndex(ranges, (range) => range, spend);
  return (column, row) => (coloured.touching([column, row, column, row]).length > 0 ? undefined : WHITE);
}

/** Has a 1 for each hidden column. */
function hiddenColumnsOf(sheet: Element): Uint8Array {
  const hidden = new Uint8Array(MAX_COLUMNS + 1);
  for (const { attributes } of elements(child(sheet, "cols")).slice(0, MAX_COLUMNS)) {
    const isHidden = isTrue(attributes.hidden) || attributes.width === "0";
    if (isHidden) hidden.fill(1, Number(attributes.min), Number(attributes.max) + 1);
  }
  return hidden;
}

const isHiddenRow = ({ attributes }: Element) => isTrue(attributes.hidden) || attributes.ht === "0";

/** The cells that show something, in rows and columns that are not hidden. */
function shownCells(sheet: Element, reader: CellReader, paperAt: PaperAt, spend: Spend): Cell[] {
  const hiddenColumns = hiddenColumnsOf(sheet);
  const shown: Cell[] = [];
  for (const { row, number, cells } of rowsIn(sheet)) {
    if (isHiddenRow(row)) continue;
    for (const { cell, column } of cells) {
      if (hiddenColumns[column]) continue;
      const spans = reader.spansOf(cell, paperAt(column, number));
      if (spans.length === 0) continue;
      const text = textOf(spans);
      spend(text.length);
      const before = shown.at(-1);
      if (before?.row === number) before.nextColumn = column;
      shown.push({ ...reader.layoutOf(cell), spans, text, column, row: number, nextColumn: undefined });
    }
  }
  return shown;
}

/** Empty rows and columns are closed up, so that a far-flung cell costs no more than a near one. */
function gridOf(cells: Cell[], spend: Spend): Span[][][] {
  const rows = new Map<number, Map<number, Span[]>>();
  for (const { row, column, spans } of cells) {
    const cellsOfRow = rows.get(row) ?? new Map<number, Span[]>();
    cellsOfRow.set(column, spans);
    rows.set(row, cellsOfRow);
  }
  const columns = [...new Set(cells.map(({ column }) => column))].sort((a, b) => a - b);
  spend(rows.size * columns.length);
  return [...rows.values()].map((row) => columns.map((column) => row.get(column) ?? []));
}

/** The name is a heading if someone chose it. A first row that only repeats it is left out. */
function blocksOfSheet(name: string, grid: Span[][][]): Block[] {
  const [firstRow, ...otherRows] = grid;
  if (!firstRow || DEFAULT_SHEET_NAME.test(name)) return sheetBlocks(grid);
  const repeatsName = otherRows.length > 0 && textOf(firstRow.flat()) === name;
  return [{ spans: [{ text: name }], heading: 1 }, ...sheetBlocks(repeatsName ? otherRows : grid)];
}

export async function readXlsx(archive: Archive, path: string, workbook: Element): Promise<Reading> {
  const [styles] = await archive.related(path, "styles");
  const [sharedStrings] = await archive.related(path, "sharedStrings");
  const reader = new CellReader(workbook, styles, sharedStrings);
  const targets = await targetsOf(archive, path);
  const spendCells = budget(MAX_CHARACTERS, "tooLong");
  const spendText = textBudget();
  const palette = paletteOf((await archive.related(path, "theme"))[0]);
  const drawing = { archive, palette, fills: pictureFills(), spend: layoutBudget() };
  const blocks: Block[][] = [];
  const margins: string[] = [];
  for (const { attributes } of elements(child(workbook, "sheets"))) {
    const { name = "", state = "visible" } = attributes;
    if (state !== "visible") continue;
    const sheetPath = targets.get(attributes["r:id"]) ?? "";
    const sheet = await archive.xml(sheetPath);
    const paperAt = paperOf(sheet, await archive.related(sheetPath, "table"), drawing.spend);
    const cells = shownCells(sheet, reader, paperAt, spendText);
    const covered = await coveredCells(sheetPath, sheet, cells, drawing);
    const uncovered = cells.filter((cell) => !covered.has(cell));
    blocks.push(blocksOfSheet(name, gridOf(uncovered, spendCells)));
    for (const headerOrFooter of elements(child(sheet, "headerFooter"))) {
      margins.push(textIn(headerOrFooter).replace(HEADER_CODE, "\n"));
    }
  }
  return render(blocks.flat(), margins);
}
