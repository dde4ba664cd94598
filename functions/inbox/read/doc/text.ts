// The text of a .doc, which is kept in pieces, and the stories that it is divided into.
import { decodeAs } from "../legacy-encoding.js";
import { budget, MAX_CHARACTERS, refusal } from "../limits.js";
import { ranges, type Streams, slice, structure } from "./binary.js";

/** A part of the text, by the positions of its characters. */
export interface Stretch {
  start: number;
  end: number;
}

/** The characters that give the text its structure. */
export const MARK = {
  picture: "\x01",
  note: "\x02",
  /** Ends a row as well. */
  cellEnd: "\x07",
  lineBreak: "\v",
  pageBreak: "\f",
  paragraphEnd: "\r",
  fieldStart: "\x13",
  fieldResult: "\x14",
  fieldEnd: "\x15",
  hardHyphen: "\x1e",
};

// Offsets in the file's header.
const STORY_LENGTHS = 0x4c;
const SECTIONS = 0xca;
const PIECES = 0x1a2;
const FOOTNOTES = { marks: 0xaa, texts: 0xb2 };
const ENDNOTES = { marks: 0x20a, texts: 0x212 };

/** Each entry of the structure that holds the pieces (Clx) starts with its kind and its length. */
const FORMATTING_ENTRY = { kind: 1, headerSize: 3 };
const PIECE_LIST_ENTRY = { kind: 2, headerSize: 5 };
const PIECE_RECORD = { place: 2, size: 8 };
/** Set in the place of a piece that has one byte a character. The other bits then hold twice the place. */
const IS_COMPRESSED = 0x40000000;
const PLACE_BITS = 0x3fffffff;
const NOTE_RECORD_SIZE = 2;
const SECTION_RECORD_SIZE = 12;

function pieceList(streams: Streams): Buffer {
  const entries = structure(streams, PIECES);
  let at = 0;
  while (entries[at] === FORMATTING_ENTRY.kind) at += FORMATTING_ENTRY.headerSize + entries.readUInt16LE(at + 1);
  if (entries[at] !== PIECE_LIST_ENTRY.kind) throw refusal("damaged");
  return entries.subarray(at + PIECE_LIST_ENTRY.headerSize);
}

/** All the text, and where in the file each character is. */
export function readText(streams: Streams): { text: string; places: number[] } {
  const spend = budget(5 * MAX_CHARACTERS, "tooLong");
  const places: number[] = [];
  const pieces: string[] = [];
  for (const { start, end, record } of ranges(pieceList(streams), PIECE_RECORD.size)) {
    const storedPlace = record.readUInt32LE(PIECE_RECORD.place);
    const isCompressed = (storedPlace & IS_COMPRESSED) !== 0;
    const place = isCompressed ? (storedPlace & PLACE_BITS) >>> 1 : storedPlace;
    const characterSize = isCompressed ? 1 : 2;
    const size = (end - start) * characterSize;
    const bytes = slice(streams.word, place, size);

    const followsLastPiece = start === places.length;
    if (!followsLastPiece || bytes.length !== size) throw refusal("damaged");
    spend(end - start);
    for (let offset = 0; offset < size; offset += characterSize) places.push(place + offset);
    pieces.push(isCompressed ? decodeAs(bytes, "windows-1252") : bytes.toString("utf16le"));
  }
  return { text: pieces.join(""), places };
}

/** The text holds these stories one after another, and the file's header gives the length of each. */
export function storiesIn({ word }: Streams) {
  let offset = STORY_LENGTHS;
  let end = 0;
  function next(): Stretch {
    const start = end;
    end += word.readUInt32LE(offset);
    offset += 4;
    return { start, end };
  }
  return {
    body: next(),
    footnotes: next(),
    headersAndFooters: next(),
    unused: next(),
    comments: next(),
    endnotes: next(),
    textBoxes: next(),
    headerTextBoxes: next(),
  };
}

/** The position after the last character of each section. */
export function sectionEndsIn(streams: Streams): Set<number> {
  return new Set(ranges(structure(streams, SECTIONS), SECTION_RECORD_SIZE).map(({ end }) => end));
}

/** The text of each footnote and endnote, by the position of its mark. */
export function notesIn(streams: Streams, stories: { footnotes: Stretch; endnotes: Stretch }): Map<number, Stretch> {
  const notes = new Map<number, Stretch>();
  function addNotes(story: Stretch, offsets: { marks: number; texts: number }): void {
    const texts = ranges(structure(streams, offsets.texts), 0);
    const marks = ranges(structure(streams, offsets.marks), NOTE_RECORD_SIZE);
    for (const [index, mark] of marks.entries()) {
      const { start = 0, end = 0 } = texts[index] ?? {};
      notes.set(mark.start, { start: story.start + start, end: story.start + end });
    }
  }
  addNotes(stories.footnotes, FOOTNOTES);
  addNotes(stories.endnotes, ENDNOTES);
  return notes;
}
