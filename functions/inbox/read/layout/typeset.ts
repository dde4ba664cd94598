// Breaks a paragraph into lines, to learn roughly where each letter stands. Lengths are in points, and y grows downwards.
import type { Point } from "../areas.js";
import { type Font, type Guess, measureOf } from "./fonts.js";

/** `source` is whatever the reader knows the text by. */
export interface TextRun<Reading> extends Font {
  text: string;
  source: Reading;
}

export interface InlinePicture {
  width: number;
  height: number;
}

export interface ParagraphShape {
  align?: "centre" | "right" | "justify";
  left?: number;
  right?: number;
  firstLine?: number;
  before?: number;
  after?: number;
  /** 2 for double spacing. */
  lineFactor?: number;
  exactLine?: number;
}

export interface TextParagraph<Reading> extends ParagraphShape {
  runs: (TextRun<Reading> | InlinePicture)[];
  /** Gives an empty line its height. */
  font: Font;
}

export interface Letter<Reading> {
  /** The middle of its baseline. */
  foot: Point;
  size: number;
  source: Reading;
}

/** Its letters are placed as if its top were at 0. */
export interface TextLine<Reading> {
  height: number;
  letters: Letter<Reading>[];
  pictures?: { picture: InlinePicture; corner: Point }[];
}

interface Glyph<Reading> {
  text: string;
  width: number;
  height: number;
  /** None for a picture. */
  run?: TextRun<Reading>;
  picture?: InlinePicture;
}

const TAB_STEP = 36;
/** The part of a line's height that is below its baseline. */
const DESCENT = 0.2;

function glyphsOf<Reading>({ runs }: TextParagraph<Reading>, guess: Guess): Glyph<Reading>[] {
  return runs.flatMap((run): Glyph<Reading>[] => {
    if (!("text" in run)) return [{ text: "\ufffc", width: run.width, height: run.height, picture: run }];
    const { widthOf, lineHeight } = measureOf(run, guess);
    return [...run.text].map((text) => ({ text, width: widthOf(text), height: lineHeight, run }));
  });
}

/** Where the line that begins at `start` ends: after its last whole word, or within a word that fills it alone. */
function endOfLine(glyphs: Glyph<unknown>[], start: number, room: number): { end: number; isFull: boolean } {
  let used = 0;
  let afterWord = start;
  for (let at = start; at < glyphs.length; at++) {
    const glyph = glyphs[at];
    if (!glyph || glyph.text === "\n") return { end: at + 1, isFull: false };
    if (glyph.text === "\t") glyph.width = TAB_STEP - (used % TAB_STEP);
    used += glyph.width;
    const overflows = used > room && glyph.text !== " " && at > start;
    if (overflows) return { end: afterWord > start ? afterWord : at, isFull: true };
    if (/[ \t\ufffc-]/.test(glyph.text)) afterWord = at + 1;
  }
  return { end: glyphs.length, isFull: false };
}

const tallest = (glyphs: Glyph<unknown>[]) => glyphs.reduce((most, { height }) => Math.max(most, height), 0);

/** The lines of a paragraph in a column that starts at 0. Unless it `wraps`, a long line sticks out of the column. */
export function linesOf<Reading>(
  paragraph: TextParagraph<Reading>,
  column: { width: number; wraps?: boolean },
  guess: Guess,
): TextLine<Reading>[] {
  const { align, left = 0, right = 0, firstLine = 0, lineFactor = 1, exactLine } = paragraph;
  const glyphs = glyphsOf(paragraph, guess);
  const emptyHeight = measureOf(paragraph.font, guess).lineHeight;
  const lines: TextLine<Reading>[] = [];
  for (let start = 0; start < glyphs.length || lines.length === 0; ) {
    const indent = left + (start === 0 ? firstLine : 0);
    const room = column.width - indent - right;
    const { end, isFull } = endOfLine(glyphs, start, column.wraps === false ? Infinity : room);
    const all = glyphs.slice(start, end);
    const shown = all.slice(0, all.findLastIndex(({ text }) => text.trim()) + 1);
    const used = shown.reduce((sum, { width }) => sum + width, 0);
    const textHeight = tallest(all.filter(({ run }) => run)) || emptyHeight;
    const height = exactLine ?? Math.max(textHeight * lineFactor, tallest(all.filter(({ run }) => !run)));
    const baseline = height - DESCENT * textHeight;
    const stretch = align === "justify" && isFull && used > 0 ? room / used : 1;

    const letters: Letter<Reading>[] = [];
    const pictures: TextLine<Reading>["pictures"] = [];
    let x = indent + (align === "centre" ? (room - used) / 2 : align === "right" ? room - used : 0);
    for (const { text, width, run, picture } of shown) {
      const middle = x + (width * stretch) / 2;
      if (run && text.trim()) letters.push({ foot: [middle, baseline], size: run.size, source: run.source });
      if (picture) pictures.push({ picture, corner: [x, height - picture.height] });
      x += width * stretch;
    }
    lines.push({ height, letters, pictures });
    start = end;
  }
  return lines;
}

export const shifted = <Reading>(letters: Letter<Reading>[], dx: number, dy: number): Letter<Reading>[] =>
  letters.map(({ foot: [x, y], size, source }) => ({ foot: [x + dx, y + dy], size, source }));

/** Paragraphs one below the other, as in a text box or a cell. */
export function stacked<Reading>(
  paragraphs: TextParagraph<Reading>[],
  column: { width: number; wraps?: boolean },
  guess: Guess,
): TextLine<Reading> {
  const letters: Letter<Reading>[][] = [];
  let y = 0;
  for (const [index, paragraph] of paragraphs.entries()) {
    if (index > 0) y += (paragraphs[index - 1]?.after ?? 0) + (paragraph.before ?? 0);
    for (const line of linesOf(paragraph, column, guess)) {
      letters.push(shifted(line.letters, 0, y));
      y += line.height;
    }
  }
  return { height: y, letters: letters.flat() };
}
