import type { Matrix } from "../areas.js";
import { budget, refusal } from "../limits.js";
import { drawingOf, type Layers, type PdfPage } from "./drawing.js";
import { blankInvisible, lettersOnPage } from "./invisible.js";
import { linesOf, textOfLine } from "./lines.js";
import type { Piece } from "./piece.js";
import { recoverGlyphs } from "./recovery.js";

type Item = Awaited<ReturnType<PdfPage["getTextContent"]>>["items"][number] & { tag?: string };
type View = ReturnType<PdfPage["getViewport"]>;

export interface Page {
  pieces: Piece[];
  margins: string[];
}

const TURNS = [0, 1, 2, 3];
const MOST_WORK = 30_000_000;
/** In points. */
const SMALLEST_LEGIBLE = 2;
/** The annotations whose words may be a mark such as "Confidential". */
const STAMP = /^(Stamp|Watermark|FreeText)$/;

/** Whether text runs more than 15 degrees off both the horizontal and the vertical. */
function isSlanted([forwardX, forwardY]: Matrix): boolean {
  const angle = Math.atan2(forwardY, forwardX);
  return Math.abs(Math.sin(2 * angle)) > 0.5;
}

/** Places text on the page as a reader holds it for that text, whichever way the file says that the page is up. */
function pieceOf(text: string, width: number, matrix: Matrix, views: View[]): Piece {
  const [forwardX, forwardY, upX, upY, originX, originY] = matrix;
  const quarters = Math.round(Math.atan2(forwardY, forwardX) / (Math.PI / 2));
  const turn = (quarters + TURNS.length) % TURNS.length;
  const view = views[turn];
  const [x = 0, y = 0] = (view?.convertToViewportPoint(originX, originY) ?? []) as number[];
  return { text, x, y, width, size: Math.hypot(upX, upY), turn, pageHeight: view?.height ?? 0 };
}

async function* chunksOf(page: PdfPage): AsyncGenerator<Item[]> {
  const reader = page.streamTextContent({ includeMarkedContent: true }).getReader();
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) yield chunk.value.items;
  } finally {
    // Otherwise PDF.js works on through a page that was refused halfway.
    await reader.cancel(new Error("No more text is needed."));
  }
}

/** A page's text. What is slanted, as a watermark is, or tagged as an artifact goes to the margins. */
export async function readPage(page: PdfPage, layers: Layers, spend: (characters: number) => void): Promise<Page> {
  const views = TURNS.map((turn) => page.getViewport({ scale: 1 / page.userUnit, rotation: 90 * turn }));
  const all: Piece[] = [];
  const pieces: Piece[] = [];
  const artifacts: Piece[] = [];
  let slanted = "";
  const openTags: (string | undefined)[] = [];
  for await (const items of chunksOf(page)) {
    for (const item of items) {
      if (!("str" in item)) {
        if (item.type === "endMarkedContent") openTags.pop();
        else openTags.push(item.tag);
        continue;
      }
      spend(item.str.length);
      const matrix = item.transform as Matrix;
      const piece = pieceOf(item.str, item.width, matrix, views);
      all.push(piece);
      if (piece.size < SMALLEST_LEGIBLE) continue;
      if (isSlanted(matrix)) slanted += item.str;
      else if (openTags.includes("Artifact")) artifacts.push(piece);
      else pieces.push(piece);
    }
  }
  const annotations = await page.getAnnotations();
  if (annotations.some(({ subtype }) => subtype === "Redact")) throw refusal("unredacted");
  const spendWork = budget(MOST_WORK, "invisible");
  const drawing = await drawingOf(page, layers, spendWork);
  recoverGlyphs(lettersOnPage(drawing, page), all);
  await blankInvisible(page, drawing, all, spendWork);
  page.cleanup();
  const stamps = annotations.filter(({ subtype }) => STAMP.test(subtype));
  const margins = [
    slanted,
    ...linesOf(artifacts).map(textOfLine),
    ...stamps.flatMap((stamp) => [stamp.name ?? "", stamp.contentsObj?.str ?? ""]),
  ];
  return { pieces, margins };
}
