import type { getDocumentProxy } from "unpdf";
import { textOf } from "../blocks.js";
import { linesOf, type Piece, spansOf } from "./lines.js";

type PdfPage = Awaited<ReturnType<Awaited<ReturnType<typeof getDocumentProxy>>["getPage"]>>;
type Item = Awaited<ReturnType<PdfPage["getTextContent"]>>["items"][number] & { tag?: string };

export interface Page {
  pieces: Piece[];
  margins: string[];
  height: number;
}

const SMALLEST_LEGIBLE = 2;

/** A page's text, apart from what is slanted, as a watermark is, or tagged as no part of the content. */
export async function readPage(page: PdfPage, spend: (characters: number) => void): Promise<Page> {
  const viewport = page.getViewport({ scale: 1 });
  const pieces: Piece[] = [];
  const artifacts: Piece[] = [];
  let slanted = "";
  const tags: (string | undefined)[] = [];
  const reader: ReadableStreamDefaultReader<{ items: Item[] }> = page
    .streamTextContent({ includeMarkedContent: true })
    .getReader();
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    for (const item of chunk.value.items) {
      if (!("str" in item)) {
        if (item.type === "endMarkedContent") tags.pop();
        else tags.push(item.tag);
        continue;
      }
      spend(item.str.length);
      const [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0] = item.transform as number[];
      const [x = 0, y = 0] = viewport.convertToViewportPoint(e, f) as number[];
      const piece = { text: item.str, x, y, width: item.width, size: Math.hypot(c, d) };
      if (piece.size < SMALLEST_LEGIBLE) continue;
      if (Math.abs(Math.sin(2 * Math.atan2(b, a))) > 0.5) slanted += item.str;
      else (tags.includes("Artifact") ? artifacts : pieces).push(piece);
    }
  }
  const stamps = (await page.getAnnotations()).filter(({ subtype }) => /^(Stamp|Watermark|FreeText)$/.test(subtype));
  const margins = [
    slanted,
    ...linesOf(artifacts).map((line) => textOf(spansOf(line))),
    ...stamps.flatMap((stamp) => [stamp.name ?? "", stamp.contentsObj?.str ?? ""]),
  ];
  return { pieces, margins, height: viewport.height };
}
