import type { Matrix } from "../areas.js";
import { refusal } from "../limits.js";
import type { Layers, PdfPage } from "./drawing.js";
import { blankInvisible } from "./invisible.js";
import { linesOf, textOfLine } from "./lines.js";
import type { Piece } from "./piece.js";

type Item = Awaited<ReturnType<PdfPage["getTextContent"]>>["items"][number] & { tag?: string };

export interface Page {
  pieces: Piece[];
  margins: string[];
  height: number;
}

/** In points. */
const SMALLEST_LEGIBLE = 2;
/** The annotations whose words may be a mark such as "Confidential". */
const STAMP = /^(Stamp|Watermark|FreeText)$/;

/** Whether text runs more than 15 degrees off both the horizontal and the vertical. */
function isSlanted([forwardX, forwardY]: Matrix): boolean {
  const angle = Math.atan2(forwardY, forwardX);
  return Math.abs(Math.sin(2 * angle)) > 0.5;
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
  const viewport = page.getViewport({ scale: 1 });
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
      const [, , upX, upY, originX, originY] = matrix;
      const [x = 0, y = 0] = viewport.convertToViewportPoint(originX, originY) as number[];
      const piece = { text: item.str, x, y, width: item.width, size: Math.hypot(upX, upY) };
      all.push(piece);
      if (piece.size < SMALLEST_LEGIBLE) continue;
      if (isSlanted(matrix)) slanted += item.str;
      else if (openTags.includes("Artifact")) artifacts.push(piece);
      else pieces.push(piece);
    }
  }
  const annotations = await page.getAnnotations();
  if (annotations.some(({ subtype }) => subtype === "Redact")) throw refusal("unredacted");
  await blankInvisible(page, layers, all);
  page.cleanup();
  const stamps = annotations.filter(({ subtype }) => STAMP.test(subtype));
  const margins = [
    slanted,
    ...linesOf(artifacts).map(textOfLine),
    ...stamps.flatMap((stamp) => [stamp.name ?? "", stamp.contentsObj?.str ?? ""]),
  ];
  return { pieces, margins, height: viewport.height };
}
