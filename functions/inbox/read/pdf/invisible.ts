import { alike, type Colour, WHITE } from "../colours.js";
import { budget, refusal } from "../limits.js";
import { blank, lettersOf } from "./blanking.js";
import { drawingOf, type Layers, type Letter, type PdfPage, type Shape } from "./drawing.js";
import type { Piece } from "./lines.js";
import { placeOf } from "./pen.js";
import { markedAsStruck, struckLetters } from "./strikes.js";

const MOST_WORK = 30_000_000;

/** For the core points of each letter: what they stand on, and whether something opaque was painted over them. */
function surroundings(letters: Letter[], shapes: Shape[], spend: (work: number) => void) {
  const all = letters.map(({ core, after }) =>
    core.map((point) => ({ point, after, ground: WHITE as Colour, covered: false, scanned: false })),
  );
  if (shapes.length === 0) return all;
  const rows = new Map<number, (typeof all)[number]>();
  for (const one of all.flat()) {
    const row = Math.floor(one.point[1] / 8);
    rows.get(row)?.push(one) ?? rows.set(row, [one]);
  }
  for (const [index, { area, colour, opaque, picture }] of shapes.entries()) {
    const [left, bottom, right, top] = area.box;
    for (let row = Math.floor(bottom / 8); row <= top / 8; row++) {
      spend(1 + (rows.get(row)?.length ?? 0) / 8);
      for (const one of rows.get(row) ?? []) {
        if (one.point[0] < left || one.point[0] > right) continue;
        spend(area.size);
        if (!area.holds(one.point)) continue;
        if (index < one.after) one.ground = opaque || alike(colour, one.ground) ? colour : undefined;
        else one.covered ||= opaque;
        if (picture || opaque) one.scanned = Boolean(picture);
      }
    }
  }
  return all;
}

/** The page's letters in the order they are drawn, and whether each is hidden or struck out. */
async function lettersOn(page: PdfPage, layers: Layers): Promise<{ text: string; hidden: boolean }[]> {
  const spend = budget(MOST_WORK, "invisible");
  const drawing = await drawingOf(page, layers, spend);
  const [left = 0, bottom = 0, right = 0, top = 0] = page.view;
  // PDF.js leaves what is outside the page out of the text, by this rule.
  const letters = drawing.letters.filter(({ ends: [[x, y] = [0, 0], [end] = [0, 0]] }) => {
    return Math.max(x, end) >= left && x <= right && y >= bottom && y <= top;
  });
  const pictured = drawing.shapes.reduce(
    (sum, { picture, area: { box } }) =>
      sum + (picture ? Math.max(box[2] - box[0], 0) * Math.max(box[3] - box[1], 0) : 0),
    0,
  );
  const unpainted = letters.filter(({ inks }) => inks.length === 0);
  const isScan = pictured > ((right - left) * (top - bottom)) / 3 && unpainted.length > letters.length / 2;
  const pairs = new Map<string, boolean>();
  const standsOut = (ink: Colour, ground: Colour) => {
    const pair = `${ink} ${ground}`;
    return pairs.get(pair) ?? pairs.set(pair, !alike(ink, ground)).get(pair);
  };
  const around = surroundings(letters, drawing.shapes, spend);
  const struck = struckLetters(drawing, spend);
  for (const letter of markedAsStruck(letters, await page.getAnnotations(), spend)) struck.add(letter);
  return letters.flatMap((letter, index) => {
    // A browser fills letters with a gradient through a mask, and adds them again unpainted.
    const inks = letter.inks.length === 0 && drawing.stencils.has(placeOf(letter)) ? [undefined] : letter.inks;
    const shows = around[index]?.some(({ ground, covered, scanned }) =>
      inks.length === 0 ? isScan && scanned : !covered && inks.some((ink) => standsOut(ink, ground)),
    );
    const hidden = letter.absent || !shows || struck.has(letter);
    return lettersOf(letter.text).map((text) => ({ text, hidden }));
  });
}

/** Blanks the text that a reader does not see. `pieces` are all of the page's, in the order they are drawn. */
export async function blankInvisible(page: PdfPage, layers: Layers, pieces: Piece[]): Promise<void> {
  const letters = await lettersOn(page, layers);
  // PDF.js ends the drawing early, and silently, at an error.
  if (letters.length < 0.9 * lettersOf(pieces.map(({ text }) => text).join("")).length) throw refusal("invisible");
  const end = letters.findLastIndex(({ hidden }) => hidden) + 1;
  // It gives the drawing and the words separately, so they are matched letter by letter.
  const hiddenLetters = new Map<Piece, boolean[]>();
  let at = 0;
  for (const piece of pieces) {
    if (at >= end) break;
    const wanted = lettersOf(piece.text);
    const drawn = letters.slice(at, at + wanted.length);
    at += wanted.length;
    // Right-to-left text comes in another order than it is drawn in.
    const ordered = [drawn, drawn.toReversed()].find((order) => wanted.every((text, i) => order[i]?.text === text));
    const shuffled = () => `${drawn.map(({ text }) => text).sort()}` === `${wanted.toSorted()}`;
    const hidden = (ordered ?? drawn).map((letter) => letter.hidden);
    if (!ordered && (new Set(hidden).size > 1 || !shuffled())) throw refusal("invisible");
    if (hidden.includes(true)) hiddenLetters.set(piece, hidden);
  }
  if (hiddenLetters.size > 0) blank(pieces, hiddenLetters);
}
