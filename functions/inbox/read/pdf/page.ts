import { refusal } from "../limits.js";
import type { Layers, PdfPage } from "./drawing.js";
import { blankInvisible } from "./invisible.js";
import { linesOf, type Piece, wordsOf } from "./lines.js";

type Item = Awaited<ReturnType<PdfPage["getTextContent"]>>["items"][number] & { tag?: string };

export interface Page {
  pieces: Piece[];
  margins: string[];
  height: number;
}

const SMALLEST_LEGIBLE = 2;

async function* chunksOf(page: PdfPage): AsyncGenerator<Item[]> {
  const reader = page.streamTextContent({ includeMarkedContent: true }).getReader();
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) yield chunk.value.items;
  } finally {
    // Otherwise PDF.js works on through a page that was refused halfway.
    await reader.cancel(new Error("No more text is needed."));
  }
}

/** A page's text, apart from what is slanted, as a watermark is, or tagged as no part of the content. */
export async function readPage(page: PdfPage, layers: Layers, spend: (characters: number) => void): Promise<Page> {
  const viewport = page.getViewport({ scale: 1 });
  const all: Piece[] = [];
  const pieces: Piece[] = [];
  const artifacts: Piece[] = [];
  let slanted = "";
  const tags: (string | undefined)[] = [];
  for await (const items of chunksOf(page)) {
    for (const item of items) {
      if (!("str" in item)) {
        if (item.type === "endMarkedContent") tags.pop();
        else tags.push(item.tag);
        continue;
      }
      spend(item.str.length);
      const [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0] = item.transform as number[];
      const [x = 0, y = 0] = viewport.convertToViewportPoint(e, f) as number[];
      const piece = { text: item.str, x, y, width: item.width, size: Math.hypot(c, d) };
      all.push(piece);
      if (piece.size < SMALLEST_LEGIBLE) continue;
      if (Math.abs(Math.sin(2 * Math.atan2(b, a))) > 0.5) slanted += item.str;
      else (tags.includes("Artifact") ? artifacts : pieces).push(piece);
    }
  }
  const annotations = await page.getAnnotations();
  if (annotations.some(({ subtype }) => subtype === "Redact")) throw refusal("unredacted");
  await blankInvisible(page, layers, all);
  page.cleanup();
  const stamps = annotations.filter(({ subtype }) => /^(Stamp|Watermark|FreeText)$/.test(subtype));
  const margins = [
    slanted,
    ...linesOf(artifacts).map(wordsOf),
    ...stamps.flatMap((stamp) => [stamp.name ?? "", stamp.contentsObj?.str ?? ""]),
  ];
  return { pieces, margins, height: viewport.height };
}
