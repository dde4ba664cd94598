// Decides which lines of a PDF make one paragraph.
import { endOf, type Line, pitchBetween, startOf, textOfLine } from "./lines.js";

// A pitch is the distance from one baseline to the next, in font sizes.
const LEAST_PITCH = 0.9;
const DEFAULT_PITCH = 1.2;
/** Wide spacing is only believed if more lines than this show it. */
const FEW_LINES = 8;
const WIDEST_USUAL_PITCH = { ofFewLines: 1.4, ofManyLines: 2.4 };
/** How many times the usual pitch a paragraph's lines may be apart. A raised figure pushes its line down. */
const PITCH_TOLERANCE = { usual: 1.2, midSentence: 1.5 };

/** In points. */
const SIZE_TOLERANCE = 0.5;
/** One of two lines may have a wide gap, such as that after a bullet. */
const MOST_CELLS_IN_TWO_LINES = 3;
/** A sentence that ends so many font sizes short of the next line's end also ends its paragraph. */
const EARLY_END = 10;

/** So many lines above and below show how wide a column is. */
const NEARBY_LINES = 8;
const SPARE_CHARACTERS = 8;
/** In font sizes. */
const CHARACTER_WIDTH = 0.6;

const STARTS_IN_LOWER_CASE = /^\p{Ll}/u;
const ENDS_SENTENCE = /[.!?:]\s*$/;
const ENDS_MID_SENTENCE = /[\p{Ll},\u2010-]$/u;

/** The pitch inside paragraphs. It is taken a quarter of the way up, since the wider ones are between paragraphs. */
export function usualPitchOf(lines: Line[]): number {
  const pitches = lines
    .map((line, index) => pitchBetween(lines[index - 1] ?? line, line))
    .filter((pitch) => pitch > LEAST_PITCH)
    .sort((a, b) => a - b);
  const lowerQuartile = pitches[Math.floor(pitches.length / 4)] ?? DEFAULT_PITCH;
  const widest = pitches.length > FEW_LINES ? WIDEST_USUAL_PITCH.ofManyLines : WIDEST_USUAL_PITCH.ofFewLines;
  return Math.min(lowerQuartile, widest);
}

/** Whether `line` goes on with the paragraph whose last line is `above`. */
export function continuesParagraph(above: Line, line: Line, usualPitch: number): boolean {
  if (above.turn !== line.turn) return false;
  if (Math.abs(above.size - line.size) > SIZE_TOLERANCE) return false;
  if (above.cells.length + line.cells.length > MOST_CELLS_IN_TWO_LINES) return false;
  const textAbove = textOfLine(above);
  const startsInLowerCase = STARTS_IN_LOWER_CASE.test(textOfLine(line));
  const pitch = pitchBetween(above, line);

  const startsColumnOrPage = pitch <= 0;
  if (startsColumnOrPage) return startsInLowerCase && ENDS_MID_SENTENCE.test(textAbove.trimEnd());

  const sentenceEnded = ENDS_SENTENCE.test(textAbove);
  if (sentenceEnded && endOf(above) < endOf(line) - EARLY_END * line.size) return false;
  const tolerance = startsInLowerCase && !sentenceEnded ? PITCH_TOLERANCE.midSentence : PITCH_TOLERANCE.usual;
  return pitch < tolerance * usualPitch;
}

/** Whether the line before `index` was ended on purpose: the next word would have fitted on it with room to spare. */
export function followsLineBreak(lines: Line[], index: number): boolean {
  const above = lines[index - 1];
  const line = lines[index];
  if (!above || !line) return false;
  const [firstWord = ""] = textOfLine(line).trim().split(/\s/, 1);
  if (STARTS_IN_LOWER_CASE.test(firstWord)) return false;
  const nearby = lines.slice(Math.max(0, index - NEARBY_LINES), index + NEARBY_LINES);
  const sameColumn = nearby.filter((other) => startOf(other) < endOf(above));
  const room = Math.max(...sameColumn.map(endOf)) - endOf(above);
  return room > (firstWord.length + SPARE_CHARACTERS) * CHARACTER_WIDTH * line.size;
}
