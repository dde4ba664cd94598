// Cuts a post's stored HTML into the pieces that a correction can replace: paragraphs, lists, pictures and the like.

import { htmlOf, type Token, tokensOf } from "./tokens.js";

export interface Piece {
  html: string;
  /** True for what stands between pieces: space, and the markup of groups and columns. */
  isFrame: boolean;
  /** True within a group, a row of buttons or the like, whose own markup counts too. */
  isNested?: boolean;
}

/** They have blocks inside, and are still one piece each. */
const WHOLE_BLOCKS = new Set(["wp:list", "wp:quote"]);
const PROSE_BLOCKS = new Set(["paragraph", "heading", "list", "quote", "code", "table"]);
const BLOCK_TAG = /^(p|h\d|[ou]l|blockquote|table|figure|pre)$/;
const BLANK_LINE = /^\s*$/;

const isBlockName = (name?: string) => name?.startsWith("wp:") === true;

/** The index after the end of the block that opens at `start`. */
function endOfBlock(tokens: Token[], start: number): number {
  let depth = 0;
  for (let index = start; index < tokens.length; index++) {
    if (isBlockName(tokens[index]?.opens)) depth++;
    if (isBlockName(tokens[index]?.closes)) depth--;
    if (depth === 0) return index + 1;
  }
  return tokens.length;
}

/** The classic editor parts paragraphs by blank lines, and needs none around a list or a heading. */
function isClassicBreak(tokens: Token[], index: number): boolean {
  const html = tokens[index]?.html ?? "";
  const lineBreaks = BLANK_LINE.test(html) ? html.split("\n").length - 1 : 0;
  const isBesideBlock =
    BLOCK_TAG.test(tokens[index - 1]?.closes ?? "") || BLOCK_TAG.test(tokens[index + 1]?.opens ?? "");
  return lineBreaks > 1 || (lineBreaks === 1 && isBesideBlock);
}

function classicPieces(tokens: Token[]): Piece[] {
  const pieces: Piece[] = [];
  let start = 0;
  let depth = 0;
  tokens.forEach(({ html, opens, closes }, index) => {
    if (opens) depth++;
    if (closes) depth--;
    if (depth > 0 || !isClassicBreak(tokens, index)) return;
    pieces.push({ html: htmlOf(tokens.slice(start, index)), isFrame: false }, { html, isFrame: true });
    start = index + 1;
  });
  pieces.push({ html: htmlOf(tokens.slice(start)), isFrame: false });
  return pieces.map(({ html, isFrame }) => ({ html, isFrame: isFrame || html.trim() === "" }));
}

const asFrame = (tokens: Token[]): Piece[] => [{ html: htmlOf(tokens), isFrame: true }];

function piecesOfBlock(tokens: Token[]): Piece[] {
  const inner = tokens.slice(1);
  const isContainer = !WHOLE_BLOCKS.has(tokens[0]?.opens ?? "") && inner.some(({ opens }) => isBlockName(opens));
  if (!isContainer) return [{ html: htmlOf(tokens), isFrame: false }];
  return [...asFrame(tokens.slice(0, 1)), ...piecesAmong(inner, asFrame)].map((piece) => ({
    ...piece,
    isNested: true,
  }));
}

function piecesAmong(tokens: Token[], piecesBetweenBlocks: (tokens: Token[]) => Piece[]): Piece[] {
  const pieces: Piece[] = [];
  let done = 0;
  for (let index = 0; index < tokens.length; index++) {
    if (index < done || !isBlockName(tokens[index]?.opens)) continue;
    const end = endOfBlock(tokens, index);
    pieces.push(...piecesBetweenBlocks(tokens.slice(done, index)), ...piecesOfBlock(tokens.slice(index, end)));
    done = end;
  }
  return [...pieces, ...piecesBetweenBlocks(tokens.slice(done))];
}

/** Such as "paragraph". Undefined in a classic post. */
export const blockNameOf = (html: string): string | undefined => /^<!--\s+wp:([\w/-]+)/.exec(html)?.[1];

/** The piece after which any block may stand. A row of buttons or a gallery takes no paragraph, and a column does. */
export function openPlaceAfter(pieces: Piece[], piece: Piece): Piece {
  if (!piece.isNested || PROSE_BLOCKS.has(blockNameOf(piece.html) ?? "")) return piece;
  const following = pieces.slice(pieces.indexOf(piece));
  return following[following.findIndex(({ isNested }) => !isNested) - 1] ?? piece;
}

/** Joined again, they are exactly `html`. */
export const piecesOf = (html: string): Piece[] => piecesAmong(tokensOf(html), classicPieces);
