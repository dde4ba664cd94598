import { getDocumentProxy } from "unpdf";
import type { Reading } from "../blocks.js";
import { labelProperty } from "../label-property.js";
import { budget, MAX_CHARACTERS, MAX_PAGES, refusal } from "../limits.js";
import { render } from "../render.js";
import { blocksOf } from "./layout.js";
import { type Line, linesOf, wordsOf } from "./lines.js";
import { type Page, readPage } from "./page.js";
import { withoutPictures } from "./streams.js";

const EDGE = 0.1;
const PAGE_NUMBER = /^[-–\s]*((page|seite)\s+)?\d{1,4}(\s*(\/|of|von)\s*\d{1,4})?[-–\s]*$/i;

/** Separates page numbers, and lines that recur at the same place near the top or bottom of pages. */
function splitEdges(pages: Page[]): { body: Line[]; edges: Line[] } {
  const lines = pages.flatMap(({ pieces, height }, page) =>
    linesOf(pieces).map((line) => {
      const atEdge = line.y < EDGE * height || line.y > (1 - EDGE) * height;
      const words = wordsOf(line);
      // Only the page's own number may differ: rows of figures also look alike from page to page.
      const keys = [
        words,
        ...[...words.matchAll(/\d+/g)]
          .slice(0, 8)
          .map((n) => `${words.slice(0, n.index)}#${Number(n[0]) - page}#${words.slice(n.index + n[0].length)}`),
      ];
      return { line, atEdge, keys: keys.map((key) => `${Math.round(line.y)} ${key}`) };
    }),
  );
  const counts = new Map<string, number>();
  for (const { keys } of lines.filter(({ atEdge }) => atEdge))
    for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  const recurs = (key: string) => (counts.get(key) ?? 0) >= Math.max(2, pages.length / 3);
  const split = { body: [] as Line[], edges: [] as Line[] };
  for (const { line, atEdge, keys } of lines)
    (atEdge && (keys.some(recurs) || PAGE_NUMBER.test(wordsOf(line))) ? split.edges : split.body).push(line);
  return split;
}

export async function readPdf(bytes: Buffer): Promise<Reading> {
  if (!bytes.includes("%%EOF", Math.max(0, bytes.length - 4096))) throw refusal("damaged");
  const data = withoutPictures(bytes);
  if (!("try" in Promise)) await import("./polyfills.js");

  // Character maps are files beside PDF.js, which a bundle lacks. It would skip the text that needs one.
  let needsCharacterMap = false;
  class BinaryDataFactory {
    async fetch({ kind }: { kind: string }): Promise<never> {
      needsCharacterMap ||= kind === "cMapUrl";
      throw new Error("No data files are bundled.");
    }
  }
  const options = { verbosity: 0, stopAtErrors: true, useWorkerFetch: false, maxImageSize: 1e6, BinaryDataFactory };
  const pdf = await getDocumentProxy(data, options).catch((error: Error) => {
    throw error.name === "PasswordException" ? refusal("encrypted") : error;
  });
  try {
    if (pdf.numPages > MAX_PAGES) throw refusal("tooManyPages");
    const spend = budget(2 * MAX_CHARACTERS, "tooLong");
    const layers = await pdf.getOptionalContentConfig();
    const pages: Page[] = [];
    for (let number = 1; number <= pdf.numPages; number++)
      pages.push(await readPage(await pdf.getPage(number), layers, spend));

    const { body, edges } = splitEdges(pages);
    const text = body.map(wordsOf).join("");
    // biome-ignore lint/suspicious/noControlCharactersInRegex: these are what unmapped glyphs come out as
    const unmapped = text.match(/[\0-\x08\x0e-\x1f\ufffd\p{Co}]/gu)?.length ?? 0;
    if (needsCharacterMap || unmapped > 0.05 * text.length + 10) throw refusal("fonts");
    const blank = pages.filter(({ pieces }) => !pieces.some((piece) => piece.text.trim()));
    if (blank.length > pages.length / 2) throw refusal("scan");

    const { Keywords = "", Custom = {} } = (await pdf.getMetadata()).info as { Keywords?: string; Custom?: object };
    const custom = Custom instanceof Map ? [...Custom] : Object.entries(Custom);
    const labels = custom.flatMap(([name, value]) => labelProperty(name, `${value}`));
    const margins = [...pages.flatMap((page) => page.margins), ...edges.map(wordsOf), Keywords, ...labels];
    return render(blocksOf(body), margins);
  } finally {
    await pdf.loadingTask.destroy();
  }
}
