import { type getDocumentProxy, getResolvedPDFJS } from "unpdf";
import { refusal } from "../limits.js";
import type { Piece } from "./lines.js";

export type PdfPage = Awaited<ReturnType<Awaited<ReturnType<typeof getDocumentProxy>>["getPage"]>>;

const WHITE = "#ffffff";
const lettersOf = (text: string) => text.normalize("NFKD").replace(/\s/g, "");

/**
 * The letters drawn while the page is still blank, and which of them are white. After a picture or a
 * coloured area, white letters may well show.
 */
async function lettersOnBlankPage(page: PdfPage): Promise<{ letters: string; invisible: boolean[] }> {
  const { OPS } = await getResolvedPDFJS();
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: 0 });
  const fills = [OPS.fill, OPS.eoFill, OPS.fillStroke, OPS.eoFillStroke, OPS.closeFillStroke, OPS.closeEOFillStroke];
  const pictures = [OPS.shadingFill, OPS.paintImageXObject, OPS.paintInlineImageXObject, OPS.paintImageMaskXObject];
  let state = { colour: "", mode: 0 };
  const saved: (typeof state)[] = [];
  const drawn = { letters: "", invisible: [] as boolean[] };
  for (const [index, operator] of fnArray.entries()) {
    const first = argsArray[index]?.[0];
    if (pictures.includes(operator)) break;
    if (operator === OPS.constructPath && fills.includes(first) && state.colour !== WHITE) break;
    if (operator === OPS.save || operator === OPS.paintFormXObjectBegin) saved.push(state);
    else if (operator === OPS.restore || operator === OPS.paintFormXObjectEnd) state = saved.pop() ?? state;
    else if (operator === OPS.setFillRGBColor || operator === OPS.setFillColorN) state = { ...state, colour: first };
    else if (operator === OPS.setTextRenderingMode) state = { ...state, mode: first };
    else if (operator === OPS.showText) {
      const letters = lettersOf((first as { unicode?: string }[]).map((glyph) => glyph?.unicode ?? "").join(""));
      const invisible = state.mode === 0 && state.colour === WHITE;
      drawn.letters += letters;
      while (drawn.invisible.length < drawn.letters.length) drawn.invisible.push(invisible);
    }
  }
  return drawn;
}

/** Blanks white text on white paper. `pieces` are all of the page's, in the order they are drawn. */
export async function blankInvisible(page: PdfPage, pieces: Piece[]): Promise<void> {
  const { letters, invisible } = await lettersOnBlankPage(page);
  const end = invisible.lastIndexOf(true) + 1;
  if (end === 0) return;
  // PDF.js gives colours and words separately, so they are matched letter by letter.
  if (!lettersOf(pieces.map(({ text }) => text).join("")).startsWith(letters.slice(0, end))) throw refusal("invisible");
  let at = 0;
  for (const piece of pieces)
    piece.text = piece.text.replace(/\S/gu, (letter) => {
      const hidden = invisible[at];
      at += lettersOf(letter).length;
      return hidden ? " " : letter;
    });
}
