/** Short enough that citing a passage says where a figure came from. */
const LONGEST = 700;

/** Where to cut an overlong paragraph, best first: lines, sentences, words, characters. */
const CUTS = [/(?<=\n)/, /(?<=[\p{L})"”»]{4}[.!?؟] |[。！？])/u, /(?<=\s)/, /(?<=\D)/u];

function cut(text: string, level: number): string[] {
  const boundary = CUTS[level];
  if (text.length <= LONGEST || !boundary) return [text];
  const pieces: string[] = [];
  let piece = "";
  for (const part of text.split(boundary)) {
    if (piece.length + part.length > LONGEST) {
      pieces.push(piece);
      piece = "";
    }
    piece += part;
  }
  return [...pieces, piece].flatMap((each) => cut(each, level + 1));
}

/** The source's paragraphs, with long ones cut up. Passage n is at index n - 1. Only white space is lost. */
export const passagesOf = (source: string): string[] =>
  source
    .replace(/\r\n?/g, "\n")
    .split(/\n[^\S\n]*\n/)
    .flatMap((paragraph) => cut(paragraph, 0))
    .map((passage) => passage.trim())
    .filter(Boolean);

/** Passages as a model is shown them. */
export const numbered = (passages: string[]): { n: number; text: string }[] =>
  passages.map((text, index) => ({ n: index + 1, text }));
