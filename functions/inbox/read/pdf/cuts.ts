// PDF.js takes any narrow gap for a space. This cuts a piece of text where a table's rule or another glyph is in the gap.
import { type Box, boxOf, type Point } from "../areas.js";
import { BoxIndex } from "../box-index.js";
import { lettersOf } from "./blanking.js";
import type { Letter, Stroke } from "./drawn.js";
import { glyphsByPiece } from "./matching.js";
import { distance } from "./pen.js";
import { CELL_GAP, type Piece } from "./piece.js";

// These are parts of the font size.
/** The band above the baseline in which a gap is searched, and the part of a glyph that is looked for. */
const BAND = { from: 0.3, to: 0.6 };
const GLYPH_HEIGHT = 0.5;
const NARROWEST_GAP_AT_RULE = 0.3;
const SHORTEST_RULE = 1;
const FURTHEST_RULE = 40;
/** The most that a rule may lean, as a part of its length. */
const MOST_LEAN = 0.02;

const raised = ([x, y]: Point, [upX, upY]: Point, height: number): Point => [x + height * upX, y + height * upY];

function gapBox(before: Letter, after: Letter): Box {
  return boxOf([raised(before.ends[1], before.up, BAND.from), raised(after.ends[0], before.up, BAND.to)]);
}

/** Whether a stroke runs up the letters, and is at least as tall. */
function isRuleBeside({ from, to }: Stroke, { up }: Letter): boolean {
  const size = Math.hypot(...up);
  const height = Math.abs((to[0] - from[0]) * up[0] + (to[1] - from[1]) * up[1]) / size;
  return height > SHORTEST_RULE * size && height > (1 - MOST_LEAN) * distance(from, to);
}

/** What stands in the gaps between a page's glyphs. */
class Gaps {
  private readonly glyphs: BoxIndex<Letter>;
  private readonly strokes: BoxIndex<Stroke>;

  constructor(letters: Letter[], strokes: Stroke[], spend: (work: number) => void) {
    const written = letters.filter(({ text }) => text.trim());
    // One glyph for each place is enough, and keeps the search short where text is drawn over and over.
    const byPlace = new Map(written.map((glyph) => [glyph.foot.map(Math.round).join(), glyph]));
    this.glyphs = new BoxIndex(
      [...byPlace.values()],
      ({ foot, up }) => boxOf([foot, raised(foot, up, GLYPH_HEIGHT)]),
      spend,
    );
    this.strokes = new BoxIndex(strokes, ({ from, to }) => boxOf([from, to]), spend);
  }

  hasGlyph(before: Letter, after: Letter): boolean {
    return this.glyphs.touching(gapBox(before, after)).some((glyph) => glyph !== before && glyph !== after);
  }

  hasRule(before: Letter, after: Letter): boolean {
    const gap = distance(before.ends[1], after.ends[0]) / Math.hypot(...before.up);
    // A wider gap parts two cells anyway.
    if (gap < NARROWEST_GAP_AT_RULE || gap > CELL_GAP) return false;
    return this.strokes.touching(gapBox(before, after)).some((stroke) => isRuleBeside(stroke, before));
  }

  /** How far before a glyph the nearest rule stands, unless the glyph follows `before` as closely as in a word. */
  distanceToRule(glyph: Letter, before: Letter | undefined): number | undefined {
    const [[x, y], end] = glyph.ends;
    const size = Math.hypot(...glyph.up);
    if (before && distance(before.ends[1], [x, y]) < NARROWEST_GAP_AT_RULE * size) return undefined;
    const width = distance([x, y], end);
    const [backX, backY] = [(x - end[0]) / width, (y - end[1]) / width];
    const furthest = raised([x, y], [backX, backY], FURTHEST_RULE * size);
    const band = boxOf([raised(furthest, glyph.up, BAND.from), raised([x, y], glyph.up, BAND.to)]);
    const rules = this.strokes.touching(band).filter((stroke) => isRuleBeside(stroke, glyph));
    const distances = rules.map(({ from }) => (from[0] - x) * backX + (from[1] - y) * backY);
    return distances.length > 0 ? distances.reduce((one, other) => Math.min(one, other)) : undefined;
  }
}

/** Whether the glyphs are those of the words, one word after the other. Within a word they may run either way. */
function areSpeltBy(words: string[], glyphs: Letter[]): boolean {
  const drawn = [...new Set(glyphs)].flatMap((glyph) => lettersOf(glyph.text));
  let at = 0;
  return words.map(lettersOf).every((letters) => {
    const own = drawn.slice(at, at + letters.length);
    at += letters.length;
    return own.sort().join() === letters.sort().join();
  });
}

const ruleBefore = (x: number, away: number | undefined) => (away === undefined ? undefined : x - away);

function cutPiece(piece: Piece, glyphs: Letter[], gaps: Gaps): Piece[] {
  const origin = glyphs[0]?.ends[0];
  const words = piece.text.split(/( +)/);
  if (!origin || words.length === 1) return [piece];
  const isRightToLeft = !areSpeltBy(words, glyphs);
  if (isRightToLeft && !areSpeltBy(words.reverse(), glyphs)) return [piece];

  const parts: Piece[] = [];
  let part = { ...piece, text: "" };
  let lettersSoFar = 0;
  for (const word of words) {
    const [before, after] = [glyphs[lettersSoFar - 1], glyphs[lettersSoFar]];
    lettersSoFar += lettersOf(word).length;
    const isGap = word.startsWith(" ") && before && after;
    const startsCell = isGap ? gaps.hasRule(before, after) : false;
    if (!isGap || !(startsCell || gaps.hasGlyph(before, after))) {
      part.text = isRightToLeft ? word + part.text : part.text + word;
      continue;
    }
    const gapStart = piece.x + distance(origin, before.ends[1]);
    const gapEnd = piece.x + distance(origin, after.ends[0]);
    parts.push({ ...part, width: gapStart - part.x }, { ...piece, text: word, x: gapStart, width: gapEnd - gapStart });
    const rule = ruleBefore(gapEnd, gaps.distanceToRule(after, before));
    part = { ...piece, text: "", x: gapEnd, width: piece.x + piece.width - gapEnd, startsCell, rule };
  }
  return [...parts, part];
}

/** `pieces` and `letters` are all of the page's, in the order they are drawn. */
export function cutAtGaps(
  pieces: Piece[],
  letters: Letter[],
  strokes: Stroke[],
  spend: (work: number) => void,
): Piece[] {
  const gaps = new Gaps(letters, strokes, spend);
  let lastGlyph: Letter | undefined;
  return [...glyphsByPiece(pieces, letters)].flatMap(([piece, glyphs]) => {
    const startsCell = lastGlyph && glyphs[0] && gaps.hasRule(lastGlyph, glyphs[0]);
    const rule = ruleBefore(piece.x, glyphs[0] && gaps.distanceToRule(glyphs[0], lastGlyph));
    lastGlyph = glyphs.at(-1) ?? lastGlyph;
    return cutPiece({ ...piece, startsCell, rule }, glyphs, gaps);
  });
}
