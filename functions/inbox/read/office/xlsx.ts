import { format } from "numfmt";
import { type Block, type Reading, type Span, textOf } from "../blocks.js";
import { BoxIndex } from "../box-index.js";
import { alike, BLACK, type Colour, WHITE } from "../colours.js";
import { layoutBudget, type Spend, textBudget } from "../layout/covers.js";
import { pictureFills } from "../layout/pictures.js";
import { budget, MAX_CHARACTERS, MAX_ELEMENTS, refusal } from "../limits.js";
import { render } from "../render.js";
import { sheetBlocks } from "../sheet.js";
import { child, type Element, elements, find, textIn } from "../tree.js";
import { type Run, withoutUnseen } from "../unseen.js";
import { type Archive, isTrue, targetsOf } from "./archive.js";
import { paletteOf } from "./palette.js";
import { coveredCells, type ShownCell } from "./sheet-covers.js";
import { MAX_COLUMNS, rangeOf, rowsIn } from "./sheet-grid.js";

const USUAL_SIZE = 11;
const DAYS_FROM_1900_TO_1904 = 1462;
// The formats that a file names only by number. The short date follows the reader's system, so it is given as ISO.
const BUILT_IN = new Map([
  ...["0", "0.00", "#,##0", "#,##0.00"].map((code, index) => [1 + index, code] as const),
  ...["0%", "0.00%", "0.00E+00", "# ?/?", "# ??/??", "yyyy-mm-dd", "d-mmm-yy", "d-mmm", "mmm-yy"]
    .concat("h:mm AM/PM", "h:mm:ss AM/PM", "h:mm", "h:mm:ss", "yyyy-mm-dd h:mm")
    .map((code, index) => [9 + index, code] as const),
  ...[27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58].map((id) => [id, "yyyy-mm-dd"] as const),
  ...[37, 38, 41].map((id) => [id, "#,##0;(#,##0)"] as const),
  ...[39, 40, 43].map((id) => [id, "#,##0.00;(#,##0.00)"] as const),
  ...["mm:ss", "[h]:mm:ss", "mm:ss.0", "##0.0E+0"].map((code, index) => [45 + index, code] as const),
]);

const isStruck = (font: Element | undefined) => {
  const strike = child(font, "strike");
  return strike !== undefined && isTrue(strike.attributes.val ?? "1");
};

/** The first two colours of a theme, and of the old palette, are white and black. */
function colourOf(colour: Element | undefined): Colour {
  const { rgb, theme, indexed, tint = "0" } = colour?.attributes ?? {};
  if (rgb || (!theme && !indexed)) return rgb?.slice(-6);
  if (indexed) return { 0: BLACK, 1: WHITE, 8: BLACK, 9: WHITE, 64: BLACK }[indexed] ?? `palette ${indexed}`;
  return (Math.abs(Number(tint)) < 0.06 && [WHITE, BLACK][Number(theme)]) || `theme ${theme} ${tint}`;
}

const isHidden = (font: Element | undefined, ground: Colour) =>
  isStruck(font) || alike(colourOf(child(font, "color")) ?? BLACK, ground);

function richText(item: Element | undefined, font: Element | undefined, ground: Colour): Span[] {
  const runs = item ? [item, ...elements(item, "r")] : [];
  const written = runs
    .filter((run) => child(run, "t"))
    .map((run): Run => {
      const position = child(run, "rPr", "vertAlign")?.attributes.val;
      const shift = position === "superscript" ? "super" : position === "subscript" ? "sub" : undefined;
      const text = textIn(child(run, "t")).replace(/_x([\dA-F]{4})_/g, (_, hex) =>
        String.fromCharCode(Number(`0x${hex}`)),
      );
      return { text, shift, unseen: isHidden(child(run, "rPr") ?? font, ground) };
    });
  return withoutUnseen(written);
}

function shownNumber(value: number, code: string, date1904: boolean): string {
  if (!Number.isFinite(value)) throw refusal("damaged");
  if (/^(general|@)$/i.test(code)) return `${Number(value.toPrecision(15))}`;
  const isDate = /[dy]|mmm/i.test(code.replace(/"[^"]*"|\[[^\]]*\]|\\.|general/gi, ""));
  return format(code, date1904 && isDate ? value + DAYS_FROM_1900_TO_1904 : value, { nbsp: false });
}

/** Returns functions that give what a cell shows, and how that is set. */
async function cellReader(archive: Archive, path: string, workbook: Element) {
  const [styles] = await archive.related(path, "styles");
  const strings = elements((await archive.related(path, "sharedStrings"))[0], "si");
  const custom = elements(child(styles, "numFmts")).map(
    ({ attributes: a }) => [Number(a.numFmtId), a.formatCode] as const,
  );
  const codes = new Map([...BUILT_IN, ...custom]);
  const fonts = elements(child(styles, "fonts"));
  const fills = elements(child(styles, "fills"));
  const formats = elements(child(styles, "cellXfs"));
  // One shared string may stand in many cells.
  const spend = budget(MAX_ELEMENTS, "tooLong");
  const date1904 = isTrue(child(workbook, "workbookPr")?.attributes.date1904);

  const settingOf = (cell: Element): Pick<ShownCell, "font" | "alignment" | "isNumber"> => {
    const format = formats[Number(cell.attributes.s ?? 0)];
    const font = fonts[Number(format?.attributes.fontId)];
    const size = Number(child(font, "sz")?.attributes.val) || USUAL_SIZE;
    return {
      font: { size, face: child(font, "name")?.attributes.val },
      alignment: child(format, "alignment")?.attributes ?? {},
      isNumber: (cell.attributes.t ?? "n") === "n",
    };
  };

  const spansOf = (cell: Element, paper: Colour): Span[] => {
    const { t: type = "n", s: style = 0 } = cell.attributes;
    const { numFmtId, fontId, fillId } = formats[Number(style)]?.attributes ?? {};
    const code = codes.get(Number(numFmtId)) || "General";
    const value = textIn(child(cell, "v"));
    const font = fonts[Number(fontId)];
    const [fill] = elements(fills[Number(fillId)]);
    const pattern = fill?.name === "gradientFill" ? "gradient" : (fill?.attributes.patternType ?? "none");
    const ground = pattern === "none" ? paper : pattern === "solid" ? colourOf(child(fill, "fgColor")) : undefined;
    if (code === ";;;") return [];
    if (type === "inlineStr") return richText(child(cell, "is"), font, ground);
    if (type === "s") spend(strings[Number(value)]?.children.length);
    if (type === "s" && value) return richText(strings[Number(value)], font, ground);
    if (isHidden(font, ground)) return [];
    if (!value && type !== "str" && child(cell, "f")) throw refusal("uncalculated");
    if (!value) return [];
    if (type === "b") return [{ text: isTrue(value) ? "TRUE" : "FALSE" }];
    return [{ text: type === "n" ? shownNumber(Number(value), code, date1904) : value }];
  };
  return { spansOf, settingOf };
}

type CellReader = Awaited<ReturnType<typeof cellReader>>;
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

/** The cells that show something, in rows and columns that are not hidden. */
function shownCells(sheet: Element, read: CellReader, paperAt: PaperAt, spend: Spend): Cell[] {
  const hidden = new Uint8Array(MAX_COLUMNS + 1);
  for (const { attributes: a } of elements(child(sheet, "cols")).slice(0, MAX_COLUMNS))
    if (isTrue(a.hidden) || a.width === "0") hidden.fill(1, Number(a.min), Number(a.max) + 1);
  const shown: Cell[] = [];
  for (const { row, number, cells } of rowsIn(sheet)) {
    if (isTrue(row.attributes.hidden) || row.attributes.ht === "0") continue;
    for (const { cell, column } of cells) {
      const spans = hidden[column] ? [] : read.spansOf(cell, paperAt(column, number));
      if (spans.length === 0) continue;
      const text = textOf(spans);
      spend(text.length);
      const before = shown.at(-1);
      if (before?.row === number) before.nextColumn = column;
      shown.push({ ...read.settingOf(cell), spans, text, column, row: number, nextColumn: undefined });
    }
  }
  return shown;
}

/** Empty rows and columns are closed up, so that a far-flung cell costs no more than a near one. */
function gridOf(cells: Cell[], spend: Spend): Span[][][] {
  const rows = new Map<number, Map<number, Span[]>>();
  for (const { row, column, spans } of cells) rows.set(row, (rows.get(row) ?? new Map()).set(column, spans));
  const columns = [...new Set(cells.map(({ column }) => column))].sort((a, b) => a - b);
  spend(rows.size * columns.length);
  return [...rows.values()].map((row) => columns.map((column) => row.get(column) ?? []));
}

export async function readXlsx(archive: Archive, path: string, workbook: Element): Promise<Reading> {
  const read = await cellReader(archive, path, workbook);
  const targets = await targetsOf(archive, path);
  const spend = budget(MAX_CHARACTERS, "tooLong");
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
    const cells = shownCells(sheet, read, paperAt, spendText);
    const covered = await coveredCells(sheetPath, sheet, cells, drawing);
    const grid = gridOf(
      cells.filter((cell) => !covered.has(cell)),
      spend,
    );
    const named = grid.length > 0 && !/^(sheet|tabelle|feuil|hoja) ?\d+$/i.test(name);
    if (named && textOf(grid[0]?.flat() ?? []) === name && grid.length > 1) grid.shift();
    blocks.push(named ? [{ spans: [{ text: name }], heading: 1 }] : [], sheetBlocks(grid));
    for (const edge of elements(child(sheet, "headerFooter")))
      margins.push(textIn(edge).replace(/&("[^"]*"|K[\dA-F+-]{6}|\d+|[A-Z])|_x000D_/gi, "\n"));
  }
  return render(blocks.flat(), margins);
}
