// Finds the letters of a page that a reader does not see, and matches them with the page's text.
import type { Box } from "../areas.js";
import { alike, type Colour } from "../colours.js";
import { refusal } from "../limits.js";
import { blank, lettersOf } from "./blanking.js";
import type { PdfPage } from "./drawing.js";
import type { Drawing, Letter, Shape } from "./drawn.js";
import { placeOf } from "./pen.js";
import type { Piece } from "./piece.js";
import { markedAsStruck, struckLetters } from "./strikes.js";
import { type Spot, spotsOf } from "./surroundings.js";

interface JudgedLetter {
  text: string;
  hidden: boolean;
}

/** The part of a page's letters that its drawing must have, or it is taken to be incomplete. */
const LEAST_DRAWN = 0.9;

/** The rule by which PDF.js leaves letters out of a page's text. */
function isOnPage({ ends }: Letter, [left, bottom, right, top]: Box): boolean {
  const [[startX, startY], [endX]] = ends;
  return Math.max(startX, endX) >= left && startX <= right && startY >= bottom && startY <= top;
}

export const lettersOnPage = ({ letters }: Drawing, page: PdfPage): Letter[] =>
  letters.filter((letter) => isOnPage(letter, page.view as Box));

const sizeOf = ([left, bottom, right, top]: Box) => Math.max(right - left, 0) * Math.max(top - bottom, 0);

/** Text recognition puts unpainted letters on the picture of a page. Those stand for what the reader sees. */
function isRecognisedScan(letters: Letter[], shapes: Shape[], pageBox: Box): boolean {
  const pictures = shapes.filter((shape) => shape.picture);
  const pictured = pictures.reduce((sum, { area }) => sum + sizeOf(area.box), 0);
  const unpainted = letters.filter(({ inks }) => inks.length === 0);
  return pictured > sizeOf(pageBox) / 3 && unpainted.length > letters.length / 2;
}

/** Returns a function that says whether an ink shows on a ground. It remembers, since parsing colours is slow. */
function contrastTest(): (ink: Colour, ground: Colour) => boolean {
  const known = new Map<string, boolean>();
  return (ink, ground) => {
    const pair = `${ink} ${ground}`;
    if (!known.has(pair)) known.set(pair, !alike(ink, ground));
    return known.get(pair) === true;
  };
}

/** The page's letters in the order they are drawn, and whether each is hidden or struck out. */
async function judgeLetters(page: PdfPage, drawing: Drawing, spend: (work: number) => void): Promise<JudgedLetter[]> {
  const pageBox = page.view as Box;
  const letters = lettersOnPage(drawing, page);
  const isScan = isRecognisedScan(letters, drawing.shapes, pageBox);
  const spots = spotsOf(letters, drawing.shapes, spend);
  const struck = struckLetters(drawing, spend);
  for (const letter of markedAsStruck(letters, await page.getAnnotations(), spend)) struck.add(letter);
  const standsOut = contrastTest();

  function shows(letter: Letter, ownSpots: Spot[]): boolean {
    // A browser fills letters with a gradient through a mask, and adds them again unpainted.
    const isStencilled = letter.inks.length === 0 && drawing.stencils.has(placeOf(letter));
    const inks = isStencilled ? [undefined] : letter.inks;
    if (inks.length === 0) return isScan && ownSpots.some((spot) => spot.isInPicture);
    return ownSpots.some((spot) => !spot.isCovered && inks.some((ink) => standsOut(ink, spot.ground)));
  }

  return letters.flatMap((letter, index) => {
    const hidden = letter.absent || struck.has(letter) || !shows(letter, spots[index] ?? []);
    return lettersOf(letter.text).map((text) => ({ text, hidden }));
  });
}

/** Whether each of the `wanted` letters is hidden, going by those that were `drawn` for them. */
function matchLetters(wanted: string[], drawn: JudgedLetter[]): boolean[] {
  const spells = (letters: JudgedLetter[]) => wanted.every((text, index) => letters[index]?.text === text);
  // Right-to-left text comes in another order than it is drawn in.
  const ordered = [drawn, drawn.toReversed()].find(spells);
  if (ordered) return ordered.map((letter) => letter.hidden);

  // The order does not matter if they are the same letters, and all or none of them are hidden.
  const hidden = drawn.map((letter) => letter.hidden);
  const isPartlyHidden = hidden.includes(true) && hidden.includes(false);
  const drawnTexts = drawn.map((letter) => letter.text);
  const areSameLetters = drawnTexts.toSorted().join() === wanted.toSorted().join();
  if (isPartlyHidden || !areSameLetters) throw refusal("invisible");
  return hidden;
}

/** Blanks the text that a reader does not see. `pieces` are all of the page's, in the order they are drawn. */
export async function blankInvisible(
  page: PdfPage,
  drawing: Drawing,
  pieces: Piece[],
  spend: (work: number) => void,
): Promise<void> {
  const letters = await judgeLetters(page, drawing, spend);
  const pageText = pieces.map(({ text }) => text).join("");
  // PDF.js ends the drawing early, and silently, at an error.
  if (letters.length < LEAST_DRAWN * lettersOf(pageText).length) throw refusal("invisible");

  // PDF.js gives the drawing and the text separately, so they are matched letter by letter, as far as is needed.
  const lastHidden = letters.findLastIndex(({ hidden }) => hidden);
  const hiddenLetters = new Map<Piece, boolean[]>();
  let at = 0;
  for (const piece of pieces) {
    if (at > lastHidden) break;
    const wanted = lettersOf(piece.text);
    const hidden = matchLetters(wanted, letters.slice(at, at + wanted.length));
    if (hidden.includes(true)) hiddenLetters.set(piece, hidden);
    at += wanted.length;
  }
  if (hiddenLetters.size > 0) blank(pieces, hiddenLetters);
}
