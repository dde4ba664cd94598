// Carries a correction over to a post as it is in WordPress. Whatever the correction does not change stays byte for byte.

import { isDeepStrictEqual } from "node:util";
import { diffArrays } from "diff";
import { mergeWords } from "./merge-words.js";
import { gapsBetween, pairUp, textIn } from "./pairs.js";
import { blockNameOf, openPlaceAfter, type Piece, piecesOf } from "./pieces.js";

export interface Merged {
  html: string;
  /** The blocks that both the correction and the owner have changed. They stay as the owner has them. */
  clashes: string[];
}

const SEPARATOR = "\n\n";

/** The blocks of the base that keep their order in the correction. The others have been moved or removed. */
function keptInOrder(baseCount: number, order: (number | undefined)[]): Set<number | undefined> {
  const changes = diffArrays<number | undefined>([...Array(baseCount).keys()], order);
  return new Set(changes.filter(({ added, removed }) => !added && !removed).flatMap(({ value }) => value));
}

/**
 * By the index of a corrected block, that of the base's. A block that has been reworded wholly is known by its place.
 * Where even that does not tell, the base's blocks are `rewritten`.
 */
function matchWithBase(base: string[], corrected: string[]) {
  const inBase = pairUp(corrected, base);
  const rewritten = new Set<number>();
  for (const { from, to } of gapsBetween(inBase, corrected.length, base.length)) {
    const kindsOf = (blocks: string[], indexes: number[]) => indexes.map((index) => blockNameOf(blocks[index] ?? ""));
    const kinds = kindsOf(corrected, from);
    const isOneForOne = isDeepStrictEqual(kinds, kindsOf(base, to)) && !kinds.includes("image");
    to.forEach((baseIndex, place) => {
      if (isOneForOne) inBase.set(from[place] ?? -1, baseIndex);
      else rewritten.add(baseIndex);
    });
  }
  return { inBase, rewritten };
}

/** `base` and `corrected` are the blocks of the post before and after the correction. */
export function mergeBlocks(base: string[], corrected: string[], remoteHtml: string): Merged {
  const start: Piece = { html: "", isFrame: true };
  const pieces = piecesOf(remoteHtml);
  const remote = pieces.filter(({ isFrame }) => !isFrame);
  const inRemote = pairUp(
    base,
    remote.map(({ html }) => html),
  );
  const { inBase, rewritten } = matchWithBase(base, corrected);
  const unmoved = keptInOrder(
    base.length,
    corrected.map((_, index) => inBase.get(index)),
  );
  const pieceOf = (baseIndex: number) => remote[inRemote.get(baseIndex) ?? -1];

  // The correction may have a block that the owner has added already.
  const paired = new Set(inRemote.values());
  const ownersNew = remote.filter((_, index) => !paired.has(index));
  const newBlocks = corrected.map((html, index) => (inBase.has(index) ? "" : html));
  const inOwnersNew = pairUp(
    newBlocks,
    ownersNew.map(({ html }) => html),
  );

  const replaced = new Map<Piece, string>();
  const added = new Map<Piece, string[]>();
  const clashes: string[] = [];
  let previous = start;

  function insert(html: string): void {
    const place = openPlaceAfter(pieces, previous);
    added.set(place, [...(added.get(place) ?? []), html]);
  }

  function add(html: string, twin: Piece | undefined): void {
    if (!twin) insert(html);
    else if (textIn(twin.html) === textIn(html)) previous = twin;
    else clashes.push(twin.html);
  }

  function change(baseIndex: number, html: string): void {
    const before = base[baseIndex] ?? "";
    const piece = pieceOf(baseIndex);
    if (!piece) {
      // The owner has removed or rewritten it.
      if (html !== before) clashes.push(before);
      return;
    }
    const merged = mergeWords(before, html, piece.html);
    if (merged === undefined) clashes.push(piece.html);
    const staysInPlace = unmoved.has(baseIndex);
    replaced.set(piece, staysInPlace ? (merged ?? piece.html) : "");
    if (staysInPlace) previous = piece;
    else insert(merged ?? piece.html);
  }

  function remove(baseIndex: number): void {
    const text = textIn(base[baseIndex] ?? "");
    const piece = pieceOf(baseIndex);
    // The owner may have joined it to another.
    const holder = piece ?? ownersNew.find(({ html }) => text !== "" && textIn(html).includes(text));
    // A button or a block of HTML would come back as a plain paragraph.
    const kind = piece && blockNameOf(piece.html);
    const losesKind = rewritten.has(baseIndex) && kind !== undefined && kind !== blockNameOf(base[baseIndex] ?? "");
    if (piece && textIn(piece.html) === text && !losesKind) replaced.set(piece, "");
    else if (holder) clashes.push(holder.html);
  }

  corrected.forEach((html, index) => {
    const baseIndex = inBase.get(index);
    if (baseIndex === undefined) add(html, ownersNew[inOwnersNew.get(index) ?? -1]);
    else change(baseIndex, html);
  });
  const surviving = new Set(inBase.values());
  for (const baseIndex of base.keys()) if (!surviving.has(baseIndex)) remove(baseIndex);

  const opening = (added.get(start) ?? []).map((html) => html + SEPARATOR);
  const rest = pieces.map((piece) => [replaced.get(piece) ?? piece.html, ...(added.get(piece) ?? [])].join(SEPARATOR));
  return { html: [...opening, ...rest].join(""), clashes };
}
