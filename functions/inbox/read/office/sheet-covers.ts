// Finds the cells of a worksheet that lie under a shape, picture or chart.
import type { Box, Point } from "../areas.js";
import { type Cover, coveredText, type Estimate, type Fill, indexCovers, type Spend } from "../layout/covers.js";
import { type Font, GUESSES, type Guess } from "../layout/fonts.js";
import { areaOf } from "../layout/outlines.js";
import type { PictureFill } from "../layout/pictures.js";
import { shifted, stacked } from "../layout/typeset.js";
import { child, type Element, elements, find, textIn } from "../tree.js";
import { type Archive, isTrue, targetsOf } from "./archive.js";
import type { Palette } from "./palette.js";
import { drawnIn, fillIn, holdsText, type Paints, paintOf, picturesOf, points } from "./shapes.js";
import { rangeOf, SheetGrid } from "./sheet-grid.js";

export interface ShownCell {
  column: number;
  row: number;
  text: string;
  isNumber: boolean;
  font: Font;
  alignment: Element["attributes"];
  /** Text runs on beyond its cell until it meets one that is not empty. */
  nextColumn: number | undefined;
}

export interface Workbook {
  archive: Archive;
  palette: Palette;
  fills: PictureFill;
  spend: Spend;
}

const PADDING = 2;
const CELL_LEVEL = 0;

function cornerOf(marker: Element, grid: SheetGrid): Point {
  const value = (name: string) => textIn(child(marker, name));
  return [
    grid.columns.startOf(Number(value("col")) + 1) + points(value("colOff")),
    grid.rows.startOf(Number(value("row")) + 1) + points(value("rowOff")),
  ];
}

function placeOf(anchor: Element, grid: SheetGrid): Box {
  const from = child(anchor, "from");
  const to = child(anchor, "to");
  const { x, y } = child(anchor, "pos")?.attributes ?? {};
  const { cx, cy } = child(anchor, "ext")?.attributes ?? {};
  const [left, top] = from ? cornerOf(from, grid) : [points(x), points(y)];
  const [right, bottom] = to ? cornerOf(to, grid) : [left + points(cx), top + points(cy)];
  return [left, top, right, bottom];
}

/** A chart has a background unless its own part says otherwise. */
function chartFill(path: string, archive: Archive, paints: Paints): Fill {
  const read = async () => {
    const own = fillIn(child(await archive.xml(path), "spPr"));
    return own ? ((await paintOf(own, paints)?.isOpaque()) ?? false) : true;
  };
  let answer: Promise<boolean> | undefined;
  return {
    colour: undefined,
    isOpaque() {
      answer ??= read();
      return answer;
    },
  };
}

async function coversOn(path: string, grid: SheetGrid, { archive, palette, fills }: Workbook): Promise<Cover[]> {
  const targets = await targetsOf(archive, path);
  const paints = { palette, picture: picturesOf(archive, targets, fills) };
  const anchors = find(await archive.xml(path), ({ name }) => name.endsWith("Anchor") || name === "Fallback");
  return anchors.flatMap((anchor) => {
    if (anchor.name === "Fallback") return [];
    const [left, top, right, bottom] = placeOf(anchor, grid);
    const anchored = { width: right - left, height: bottom - top };
    return drawnIn(anchor, { ...paints, anchored }, [1, 0, 0, 1, left, top]).flatMap(
      ({ element, frame, outline, fill }) => {
        const chart = targets.get(find(element, "chart")[0]?.attributes["r:id"] ?? "");
        const shown = chart ? chartFill(chart, archive, paints) : fill;
        return shown
          ? [
              {
                area: areaOf(frame, outline),
                fill: shown,
                level: CELL_LEVEL + 1,
                hasText: holdsText(element),
                isExact: true,
              },
            ]
          : [];
      },
    );
  });
}

function lettersOf(cell: ShownCell, [left, top, right, bottom]: Box, limit: number, guess: Guess) {
  const { horizontal = "general", vertical, wrapText, indent = "0" } = cell.alignment;
  const side = horizontal === "general" && cell.isNumber ? "right" : horizontal;
  const align = side === "right" ? "right" : side.startsWith("center") ? "centre" : undefined;
  const runs = [{ ...cell.font, text: cell.text, source: cell }];
  const column = { width: right - left - 2 * PADDING, wraps: isTrue(wrapText) };
  const text = stacked([{ runs, font: cell.font, align, left: Number(indent) * cell.font.size }], column, guess);
  const spare = bottom - top - text.height;
  const drop = vertical === "top" ? 0 : vertical === "center" ? spare / 2 : spare;
  return shifted(text.letters, left + PADDING, top + drop)
    .filter(({ foot: [x, y] }) => x < limit && y > top && y <= bottom)
    .map((letter) => ({ ...letter, level: CELL_LEVEL }));
}

/** The cells with some of their text covered. */
export async function coveredCells(
  path: string,
  sheet: Element,
  cells: ShownCell[],
  workbook: Workbook,
): Promise<Set<ShownCell>> {
  const drawing = (await workbook.archive.relations(path)).find(({ type }) => type === "drawing");
  if (!drawing) return new Set();
  const grid = new SheetGrid(sheet);
  const covers = indexCovers(await coversOn(drawing.target, grid, workbook), workbook.spend);
  const ranges = elements(child(sheet, "mergeCells")).map(({ attributes }) => rangeOf(attributes.ref ?? ""));
  const merged = new Map(ranges.map((range) => [`${range[0]} ${range[1]}`, range]));

  const covered = new Set<ShownCell>();
  for (const cell of cells) {
    const { column, row, nextColumn } = cell;
    const box = grid.boxOf(merged.get(`${column} ${row}`) ?? [column, row, column, row]);
    const limit = nextColumn ? grid.columns.startOf(nextColumn) : Infinity;
    if (covers.touching([box[0], box[1], limit, box[3]]).length === 0) continue;
    workbook.spend(GUESSES.length * cell.text.length);
    const estimates: Estimate<ShownCell>[] = GUESSES.map((guess) => ({
      letters: lettersOf(cell, box, limit, guess),
      covers,
    }));
    if ((await coveredText(estimates, workbook.spend)).size > 0) covered.add(cell);
  }
  return covered;
}
