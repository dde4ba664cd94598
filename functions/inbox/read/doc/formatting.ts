// Finds the formatting of a place in a .doc. It is kept in pages (Fkp), each of which covers some runs of text.
import {
  afterByteLength,
  afterWordLength,
  POSITION_SIZE,
  type Range,
  ranges,
  type Streams,
  slice,
  structure,
} from "./binary.js";
import { type Properties, properties, STYLE } from "./properties.js";

type Kind = "character" | "paragraph";

/** Offsets in the file's header. */
const PAGE_LISTS = { character: 0xfa, paragraph: 0x102 };
const PAGE_RECORD_SIZE = 4;
const PAGE_NUMBER_BITS = 0x3fffff;
const PAGE_SIZE = 512;
const RUN_RECORD_SIZES = { character: 1, paragraph: 13 };
/** The place in the data stream of properties that are too large for a page. */
const HUGE_PROPERTIES = 0x6646;
const STYLE_NUMBER_SIZE = 2;

/** By binary search, the first page that ends after `place`, or else the last. */
function pageIndexOf(pages: Range[], place: number): number {
  let low = 0;
  let high = pages.length - 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (place < (pages[middle]?.end ?? 0)) high = middle;
    else low = middle + 1;
  }
  return low;
}

function readPage(word: Buffer, entry: Range | undefined): Buffer {
  const number = (entry?.record.readUInt32LE(0) ?? 0) & PAGE_NUMBER_BITS;
  return slice(word, number * PAGE_SIZE, PAGE_SIZE);
}

/** A page starts with its runs, and its last byte says how many there are. */
function runsOn(page: Buffer, kind: Kind): Range[] {
  const count = page.readUInt8(PAGE_SIZE - 1);
  const recordSize = RUN_RECORD_SIZES[kind];
  const listSize = (count + 1) * POSITION_SIZE + count * recordSize;
  return ranges(page.subarray(0, listSize), recordSize);
}

/** A paragraph's entry starts with its length in pairs of bytes. If that is 0, the length follows in the next byte. */
function paragraphEntry(page: Buffer, at: number): Buffer {
  const pairs = page.readUInt8(at);
  if (pairs > 0) return slice(page, at + 1, 2 * pairs - 1);
  return slice(page, at + 2, 2 * page.readUInt8(at + 1));
}

/** An entry is the number of the paragraph's style, and then its properties. */
function paragraphProperties(entry: Buffer, data: Buffer | undefined): Properties {
  const onPage = properties(entry.subarray(STYLE_NUMBER_SIZE));
  const placeInData = onPage.get(HUGE_PROPERTIES);
  const found = placeInData !== undefined && data ? properties(afterWordLength(data, placeInData)) : onPage;
  return found.set(STYLE, entry.readUInt16LE(0));
}

function propertiesOfRun(run: Range, page: Buffer, kind: Kind, data: Buffer | undefined): Properties {
  // The record gives the place on the page in pairs of bytes, or 0 for a run without formatting of its own.
  const at = 2 * run.record.readUInt8(0);
  if (at === 0) return new Map();
  if (kind === "character") return properties(afterByteLength(page, at));
  return paragraphProperties(paragraphEntry(page, at), data);
}

/** Returns a function that gives the properties of the character or paragraph at a place, if a run covers it. */
export function formatting(streams: Streams, kind: Kind): (place: number) => Properties | undefined {
  const pages = ranges(structure(streams, PAGE_LISTS[kind]), PAGE_RECORD_SIZE);
  // The text is read in order, so most places are in the same run as the one before.
  let lastRun = { start: 0, end: 0, properties: new Map() as Properties };
  return (place) => {
    if (place >= lastRun.start && place < lastRun.end) return lastRun.properties;
    const page = readPage(streams.word, pages[pageIndexOf(pages, place)]);
    const run = runsOn(page, kind).find(({ end }) => place < end);
    if (!run || place < run.start) return undefined;
    lastRun = { start: run.start, end: run.end, properties: propertiesOfRun(run, page, kind, streams.data) };
    return lastRun.properties;
  };
}
