/** In characters. Short enough that citing a passage says where a figure came from. */
const LONGEST_PASSAGE = 700;

const AFTER_LINE = /(?<=\n)/;
/** Four letters or closing marks must come before a full stop, so that "Dr. Roth" and "3. Mai" stay whole. */
const AFTER_SENTENCE = /(?<=[\p{L})"”»]{4}[.!?؟] |[。！？])/u;
const AFTER_WORD = /(?<=\s)/;
const AFTER_NON_DIGIT = /(?<=\D)/u;

/** Where to cut a paragraph that is too long, best first. */
const BOUNDARIES = [AFTER_LINE, AFTER_SENTENCE, AFTER_WORD, AFTER_NON_DIGIT];

const EMPTY_LINE = /\n[^\S\n]*\n/;

/** Cuts at the best boundary into pieces as long as they may be. One that is still too long is cut at the next best. */
function cutToLength(text: string, boundaries: RegExp[]): string[] {
  const [boundary, ...worseBoundaries] = boundaries;
  if (text.length <= LONGEST_PASSAGE || !boundary) return [text];
  const pieces: string[] = [];
  let piece = "";
  for (const part of text.split(boundary)) {
    if (piece.length + part.length > LONGEST_PASSAGE) {
      pieces.push(piece);
      piece = "";
    }
    piece += part;
  }
  pieces.push(piece);
  return pieces.flatMap((each) => cutToLength(each, worseBoundaries));
}

/** The source's paragraphs, with long ones cut up. Passage n is at index n - 1. Only white space is lost. */
export const passagesOf = (source: string): string[] =>
  source
    .replace(/\r\n?/g, "\n")
    .split(EMPTY_LINE)
    .flatMap((paragraph) => cutToLength(paragraph, BOUNDARIES))
    .map((passage) => passage.trim())
    .filter(Boolean);

/** Passages as a model is shown them. */
export const numbered = (passages: string[]): { n: number; text: string }[] =>
  passages.map((text, index) => ({ n: index + 1, text }));
