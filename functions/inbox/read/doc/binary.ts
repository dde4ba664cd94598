// The streams of a Word 97-2003 file. Names in brackets in this folder are those of the [MS-DOC] specification.
import CFB from "cfb";
import { MAX_CHARACTERS, refusal } from "../limits.js";

export interface Streams {
  /** The file's header (Fib), its text and the pages that hold its formatting. */
  word: Buffer;
  /** The structures that the header points to. */
  table: Buffer;
  /** Pictures, and formatting that is too large for a page. */
  data: Buffer | undefined;
  /** The document's properties. */
  summary: Buffer | undefined;
}

/** A stretch of the text or of the file, and what is recorded about it. */
export interface Range {
  start: number;
  end: number;
  record: Buffer;
}

const WORD_97_SIGNATURE = 0xa5ec;
const FLAGS_OFFSET = 0xa;
const IS_ENCRYPTED = 0x100;
const USES_SECOND_TABLE = 0x200;

/** A position in the text or the file takes four bytes. */
export const POSITION_SIZE = 4;

export function openStreams(bytes: Buffer): Streams {
  const container = CFB.parse(bytes);
  const stream = (name: string) => {
    const content = CFB.find(container, `/${name}`)?.content;
    return content ? Buffer.from(content) : undefined;
  };
  // Office wraps a protected .docx, .xlsx or .pptx in this older container.
  if (stream("EncryptedPackage")) throw refusal("encrypted");
  const word = stream("WordDocument");
  if (word?.readUInt16LE(0) !== WORD_97_SIGNATURE) throw refusal("unsupported");
  const flags = word.readUInt16LE(FLAGS_OFFSET);
  if (flags & IS_ENCRYPTED) throw refusal("encrypted");
  const table = stream(flags & USES_SECOND_TABLE ? "1Table" : "0Table");
  if (!table) throw refusal("damaged");
  return { word, table, data: stream("Data"), summary: stream("\x05DocumentSummaryInformation") };
}

/** The structure in the table stream whose place and length the file's header holds at `offset`. */
export function structure({ word, table }: Streams, offset: number): Buffer {
  const start = word.readUInt32LE(offset);
  const length = word.readUInt32LE(offset + POSITION_SIZE);
  if (length > 0 && start + length > table.length) throw refusal("damaged");
  return table.subarray(start, start + length);
}

/** Reads a list of ranges (Plc): first the n + 1 positions that bound them, then a record for each. */
export function ranges(list: Buffer, recordSize: number): Range[] {
  const fitting = Math.floor((list.length - POSITION_SIZE) / (POSITION_SIZE + recordSize));
  const count = Math.max(fitting, 0);
  if (count > MAX_CHARACTERS) throw refusal("tooLong");
  const recordsStart = (count + 1) * POSITION_SIZE;
  return Array.from({ length: count }, (_, index) => ({
    start: list.readUInt32LE(index * POSITION_SIZE),
    end: list.readUInt32LE((index + 1) * POSITION_SIZE),
    record: slice(list, recordsStart + index * recordSize, recordSize),
  }));
}

export const slice = (bytes: Buffer, start: number, length: number): Buffer => bytes.subarray(start, start + length);

/** The bytes that follow a length of one byte at `at`. */
export const afterByteLength = (bytes: Buffer, at: number): Buffer => slice(bytes, at + 1, bytes.readUInt8(at));

/** The bytes that follow a length of two bytes at `at`. */
export const afterWordLength = (bytes: Buffer, at: number): Buffer => slice(bytes, at + 2, bytes.readUInt16LE(at));
