import type { Matrix } from "../areas.js";
import { budget, refusal } from "../limits.js";
import { cutAtGaps } from "./cuts.js";
import { drawingOf, type Layers, type PdfPage } from "./drawing.js";
import { blankInvisible, lettersOnPage } from "./invisible.js";
import { mendLigatures } from "./ligatures.js";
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
function placeOf([forwardX, forwardY, , , originX, originY]: Matrix, views: View[]) {
  const quarters = Math.round(Math.atan2(forwardY, forwardX) / (Math.PI / 2));
  const turn = (quarters + TURNS.length) % TURNS.length;
  const view = views[turn];
  const [x = 0, y = 0] = (view?.convertToViewportPoint(originX, originY) ?? []) as number[];
  return { x, y, turn, pageHeight: view?.height ?? 0 };
}

function roleOf(matrix: Matrix, size: number, openTags: (string | undefined)[]): Piece["role"] {
  if (size < SMALLEST_LEGIBLE) return "illegible";
  if (isSlanted(matrix)) return "slanted";
  return openTags.includes("Artifact") ? "artifact" : "content";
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

/** All of a page's text, in the order it is drawn. */
async function piecesOf(page: PdfPage, spend: (characters: number) => void): Promise<Piece[]> {
  const views = TURNS.map((turn) => page.getViewport({ scale: 1 / page.userUnit, rotation: 90 * turn }));
  const pieces: Piece[] = [];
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
      const [, , upX, upY] = matrix;
      const size = Math.hypot(upX, upY);
      const role = roleOf(matrix, size, openTags);
      pieces.push({ text: item.str, width: item.width, size, role, page: page.pageNumber, ...placeOf(matrix, views) });
    }
  }
  return pieces;
}

/** Corrects PDF.js's text by what the page really draws. */
async function asSeen(pieces: Piece[], page: PdfPage, layers: Layers): Promise<Piece[]> {
  const spend = budget(MOST_WORK, "invisible");
  const drawing = await drawingOf(page, layers, spend);
  const letters = lettersOnPage(drawing, page);
  recoverGlyphs(letters, pieces);
  mendLigatures(letters, pieces);
  const cut = cutAtGaps(pieces, letters, drawing.strokes, spend);
  await blankInvisible(page, drawing, cut, spend);
  return cut;
}

const withRole = (pieces: Piece[], role: Piece["role"]) => pieces.filter((piece) => piece.role === role);

/** A page's text. What is slanted, as a watermark is, or tagged as an artifact goes to the margins. */
export async function readPage(page: PdfPage, layers: Layers, spend: (characters: number) => void): Promise<Page> {
  const drawn = await piecesOf(page, spend);
  // A watermark counts as a mark however faint it is.
  const slanted = withRole(drawn, "slanted").map(({ text }) => text);
  const annotations = await page.getAnnotations();
  if (annotations.some(({ subtype }) => subtype === "Redact")) throw refusal("unredacted");
  const seen = await asSeen(drawn, page, layers);
  page.cleanup();
  const stamps = annotations.filter(({ subtype }) => STAMP.test(subtype));
  const margins = [
    slanted.join(""),
    ...linesOf(withRole(seen, "artifact")).map(textOfLine),
    ...stamps.flatMap((stamp) => [stamp.name ?? "", stamp.contentsObj?.str ?? ""]),
  ];
  return { pieces: withRole(seen, "content"), margins };
}
