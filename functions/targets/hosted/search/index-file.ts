// Writes a search file, and reads one back so that the next need not read its posts again.

import { deflateSync, inflateSync } from "node:zlib";
import { type BucketLine, CONTENTS_SECTION, hitsIn, OFFSET_BYTES, type SearchCard, sectionOfWord } from "./format.js";

export interface SearchIndex {
  /** For each post, something that changes with its words. */
  versions: string[];
  /** By word, in any order. */
  hits: Map<string, number[]>;
}

function packed(items: unknown[]): Buffer {
  return items.length === 0 ? Buffer.alloc(0) : deflateSync(JSON.stringify(items));
}

function lineFor(word: string, hits: number[]): BucketLine {
  hits.sort((a, b) => a - b);
  return [word, ...hits.map((hit, index) => hit - (hits[index - 1] ?? 0))];
}

export function writeIndex({ versions, hits }: SearchIndex, cards: SearchCard[], buckets: number): Buffer {
  const lines = Array.from({ length: buckets }, (): BucketLine[] => []);
  for (const word of [...hits.keys()].sort())
    lines[sectionOfWord(word, buckets) - 1]?.push(lineFor(word, hits.get(word) ?? []));
  const sections = [packed(versions), ...lines.map(packed), ...cards.map((card) => Buffer.from(JSON.stringify(card)))];

  const offsets = Buffer.alloc(OFFSET_BYTES * (sections.length + 1));
  let offset = offsets.length;
  for (const [index, { length }] of [...sections, { length: 0 }].entries()) {
    offsets.writeUInt32BE(offset, OFFSET_BYTES * index);
    offset += length;
  }
  return Buffer.concat([offsets, ...sections]);
}

/** Undefined if the file is damaged. */
export function readIndex(bytes: Uint8Array, buckets: number): SearchIndex | undefined {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  function unpacked(section: number) {
    const [start, end] = [section, section + 1].map((index) => file.readUInt32BE(OFFSET_BYTES * index));
    return start === end ? [] : JSON.parse(inflateSync(file.subarray(start, end)).toString());
  }
  try {
    const lines: BucketLine[] = Array.from({ length: buckets }, (_, bucket) => unpacked(1 + bucket)).flat();
    return { versions: unpacked(CONTENTS_SECTION), hits: new Map(lines.map((line) => [line[0], hitsIn(line)])) };
  } catch {
    return undefined;
  }
}
