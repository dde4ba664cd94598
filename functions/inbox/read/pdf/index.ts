// Reads a PDF with PDF.js.
import { getDocumentProxy } from "unpdf";
import type { Reading } from "../blocks.js";
import { labelProperty } from "../label-property.js";
import { budget, MAX_CHARACTERS, MAX_PAGES, refusal } from "../limits.js";
import { render } from "../render.js";
import type { Pdf } from "./drawing.js";
import { isGarbled } from "./garbled.js";
import { blocksOf } from "./layout.js";
import { textOfLine } from "./lines.js";
import { type Page, readPage } from "./page.js";
import { splitRunningHeads } from "./running-heads.js";
import { preparedCopy } from "./streams.js";

/** A complete file has its end marker within so many bytes of its end. */
const TAIL_LENGTH = 4096;
const MOST_PIXELS = 1e6;

const isCutShort = (bytes: Buffer) => !bytes.includes("%%EOF", Math.max(0, bytes.length - TAIL_LENGTH));

/** Character maps are files beside PDF.js, which a bundle lacks. It would silently skip the text that needs one. */
async function openPdf(data: Uint8Array, onMissingCharacterMap: () => void): Promise<Pdf> {
  if (!("try" in Promise)) await import("./polyfills.js");
  class BinaryDataFactory {
    async fetch({ kind }: { kind: string }): Promise<never> {
      if (kind === "cMapUrl") onMissingCharacterMap();
      throw new Error("No data files are bundled.");
    }
  }
  const options = {
    verbosity: 0,
    stopAtErrors: true,
    useWorkerFetch: false,
    // For the names of the glyphs.
    fontExtraProperties: true,
    maxImageSize: MOST_PIXELS,
    BinaryDataFactory,
  };
  return getDocumentProxy(data, options).catch((error: Error) => {
    throw error.name === "PasswordException" ? refusal("encrypted") : error;
  });
}

async function readPages(pdf: Pdf): Promise<Page[]> {
  budget(MAX_PAGES, "tooManyPages")(pdf.numPages);
  const spend = budget(2 * MAX_CHARACTERS, "tooLong");
  const layers = await pdf.getOptionalContentConfig();
  const pages: Page[] = [];
  for (let number = 1; number <= pdf.numPages; number++) {
    pages.push(await readPage(await pdf.getPage(number), layers, spend));
  }
  return pages;
}

function isMostlyBlank(pages: Page[]): boolean {
  const blankPages = pages.filter(({ pieces }) => !pieces.some((piece) => piece.text.trim()));
  return blankPages.length > pages.length / 2;
}

/** The keywords, and the labels among the custom properties. */
async function labelsOf(pdf: Pdf): Promise<string[]> {
  const { info } = await pdf.getMetadata();
  const { Keywords = "", Custom = {} } = info as { Keywords?: string; Custom?: object };
  const custom = Custom instanceof Map ? [...Custom] : Object.entries(Custom);
  return [Keywords, ...custom.flatMap(([name, value]) => labelProperty(name, `${value}`))];
}

export async function readPdf(bytes: Buffer): Promise<Reading> {
  if (isCutShort(bytes)) throw refusal("damaged");
  let lacksCharacterMap = false;
  const pdf = await openPdf(preparedCopy(bytes), () => {
    lacksCharacterMap = true;
  });
  try {
    const pages = await readPages(pdf);
    const { body, runningHeads } = splitRunningHeads(pages);
    if (lacksCharacterMap || isGarbled(body.map(textOfLine))) throw refusal("fonts");
    if (isMostlyBlank(pages)) throw refusal("scan");
    const labels = await labelsOf(pdf);
    const margins = [...pages.flatMap((page) => page.margins), ...runningHeads.map(textOfLine), ...labels];
    return render(blocksOf(body), margins);
  } finally {
    await pdf.loadingTask.destroy();
  }
}
