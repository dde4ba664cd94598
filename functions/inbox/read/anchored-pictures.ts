// A picture is a block of its own with no text, so that it changes nothing in how the text is read.
import { type Block, hasText, type Paragraph, partsOf, type Span } from "./blocks.js";
import type { FoundPicture } from "./found-picture.js";
import type { Run } from "./unseen.js";

export interface AnchoredPicture {
  picture: FoundPicture;
  /** How many of its paragraph's runs come before it. */
  runsBefore: number;
}

export const pictureBlock = (picture: FoundPicture): Paragraph => ({ spans: [{ text: "", picture }] });

/** For each run, and for the end, how many lines with text have begun before it. */
function linesBegun(runs: Run[]): number[] {
  const counts = [0];
  let count = 0;
  let lineHasText = false;
  for (const { text, unseen } of runs) {
    for (const [index, part] of (unseen ? [] : text.split("\n")).entries()) {
      if (index > 0) lineHasText = false;
      if (lineHasText || !part.trim()) continue;
      lineHasText = true;
      count++;
    }
    counts.push(count);
  }
  return counts;
}

/** The blocks that are to follow a paragraph directly. */
export function pictureBlocks(anchored: AnchoredPicture[], runs: Run[]): Block[] {
  if (anchored.length === 0) return [];
  const counts = linesBegun(runs);
  const hasLines = counts.at(-1) !== 0;
  return anchored.map(({ picture, runsBefore }) => ({
    ...pictureBlock(picture),
    afterLine: hasLines ? counts[runsBefore] : undefined,
  }));
}

export const isPicture = (block: Block): boolean => "spans" in block && block.spans[0]?.picture !== undefined;

/** The pictures that follow a block and stand within it, by the number of its lines before them. */
function picturesWithin(blocks: Block[], index: number): Map<number, Paragraph[]> {
  const within = new Map<number, Paragraph[]>();
  for (let at = index + 1; ; at++) {
    const next = blocks[at];
    if (!next || "rows" in next || next.afterLine === undefined) return within;
    if (!within.has(next.afterLine)) within.set(next.afterLine, []);
    within.get(next.afterLine)?.push(next);
  }
}

/** Cuts paragraphs at the line breaks where their pictures stand. */
export function cutAtPictures(blocks: Block[], mayBeCut: (paragraph: Paragraph) => boolean): Block[] {
  const moved = new Set<Block>();
  return blocks.flatMap((block, index): Block[] => {
    if (isPicture(block)) return moved.has(block) ? [] : [block];
    if ("rows" in block || !mayBeCut(block)) return [block];
    const within = picturesWithin(blocks, index);
    if (within.size === 0) return [block];
    const shownAfter = (line: number) => (within.get(line) ?? []).filter(({ spans }) => !spans[0]?.picture?.leftOut);

    const pieces: Block[] = shownAfter(0);
    let piece: Span[] = [];
    let lineCount = 0;
    for (const line of linesOf(block.spans)) {
      for (const span of line) piece.push(span);
      const pictures = shownAfter(++lineCount);
      if (pictures.length === 0) continue;
      for (const next of [{ ...block, spans: piece }, ...pictures]) pieces.push(next);
      piece = [];
    }
    for (const placed of pieces) moved.add(placed);
    return [...pieces, { ...block, spans: piece }];
  });
}

/** The lines that have text, each with its line break. */
function linesOf(spans: Span[]): Span[][] {
  const lines: Span[][] = [[]];
  for (const span of spans) {
    for (const text of span.text.split(/(?<=\n)/)) {
      lines.at(-1)?.push({ ...span, text });
      if (text.endsWith("\n")) lines.push([]);
    }
  }
  return lines.filter(hasText);
}

export function picturesIn(blocks: Block[]): FoundPicture[] {
  const pictures = new Set<FoundPicture>();
  for (const spans of blocks.flatMap(partsOf)) {
    for (const { picture } of spans) if (picture) pictures.add(picture);
  }
  return [...pictures];
}
