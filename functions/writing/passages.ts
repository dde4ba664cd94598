import { createMarkdownExit, type Token } from "markdown-exit/core";
import type { Article } from "../content/article.js";
import { backticksAround } from "../content/sentence-markdown.js";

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

/** The paragraphs, with long ones cut up. Only white space is lost. */
const prosePassages = (prose: string): string[] =>
  prose
    .split(EMPTY_LINE)
    .flatMap((paragraph) => cutToLength(paragraph, BOUNDARIES))
    .map((passage) => passage.trim())
    .filter(Boolean);

/** Always fenced, and without the indentation of a list that it stood in. */
function codePassage({ content, info }: Token): string {
  const fence = backticksAround(content, 3);
  return `${fence}${info.replaceAll("`", "").trim()}\n${content.replace(/\n$/, "")}\n${fence}`;
}

/** A long table is cut between rows, and each piece gets the header. */
function tablePassages([names = "", rule = "", ...rows]: string[]): string[] {
  const header = `${names.trim()}\n${rule.trim()}`;
  // With a wide header the pieces are longer, so that repeating it at most triples the table.
  const room = Math.max(LONGEST_PASSAGE, header.length);
  const pieces: string[] = [];
  let piece = "";
  for (const row of rows) {
    if (piece && piece.length + row.length > room) {
      pieces.push(piece);
      piece = "";
    }
    piece += `\n${row.trim()}`;
  }
  return [...pieces, piece].map((each) => header + each);
}

const blockParser = createMarkdownExit().disable("inline");
const withUnixLineEnds = (text: string) => text.replace(/\r\n?/g, "\n");

/** The source's paragraphs, code blocks and tables. Passage n is at index n - 1. */
export function passagesOf(source: string): string[] {
  const text = withUnixLineEnds(source);
  const lines = text.split("\n");
  const groups: string[][] = [];
  let proseStart = 0;
  for (const token of blockParser.parse(text, {})) {
    const isCode = token.type === "fence" || token.type === "code_block";
    if (!token.map || (!isCode && token.type !== "table_open")) continue;
    const [start, end] = token.map;
    groups.push(prosePassages(lines.slice(proseStart, start).join("\n")));
    groups.push(isCode ? [codePassage(token)] : tablePassages(lines.slice(start, end)));
    proseStart = end;
  }
  return [...groups.flat(), ...prosePassages(lines.slice(proseStart).join("\n"))];
}

/** The passages that an article cites, or may cite. The source's own date comes last, so that it can back a sentence. */
export function citablePassages(source: string, date: string | undefined, article?: Article): string[] {
  const hasOlderNumbers = article !== undefined && !article.citesWholeBlocks;
  if (hasOlderNumbers) return prosePassages(withUnixLineEnds(source));
  return date ? [...passagesOf(source), `This source is dated ${date}.`] : passagesOf(source);
}

/** Passages as a model is shown them. */
export const numbered = (passages: string[]): { n: number; text: string }[] =>
  passages.map((text, index) => ({ n: index + 1, text }));
