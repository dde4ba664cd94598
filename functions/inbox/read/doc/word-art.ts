// Word draws a watermark as WordArt: a shape that keeps its text among its options, as [MS-ODRAW] describes.
import { type Streams, structure } from "./binary.js";

/** Offset in the file's header. */
const DRAWINGS = 0x22a;
/** The type of a record of options, 0xF00B. */
const OPTIONS_TYPE = Buffer.from([0x0b, 0xf0]);
/** Offsets in a record's header, and its size. */
const HEADER = { type: 2, size: 8 };
/** An option is an id of two bytes and a value of four. */
const OPTION = { value: 2, size: 6 };
/** Set in the id of an option whose data follows the options. Its value is then the size of that data. */
const HAS_DATA = 0x8000;
const ID_BITS = 0x3fff;
const TEXT_ID = 0xc0;

const MOST_OPTIONS = 100;
const MOST_TEXTS = 100;
const MOST_TEXT_BYTES = 400;

function textsInRecord(drawings: Buffer, record: number): string[] {
  // The header starts with four bits of version, and then the number of options.
  const count = Math.min(drawings.readUInt16LE(record) >> 4, MOST_OPTIONS);
  const optionsStart = record + HEADER.size;
  const optionsEnd = optionsStart + count * OPTION.size;
  const texts: string[] = [];
  let data = optionsEnd;
  for (let option = optionsStart; option < optionsEnd && data <= drawings.length; option += OPTION.size) {
    const id = drawings.readUInt16LE(option);
    const size = drawings.readUInt32LE(option + OPTION.value);
    if (!(id & HAS_DATA)) continue;
    const isText = (id & ID_BITS) === TEXT_ID;
    if (isText) texts.push(drawings.toString("utf16le", data, data + Math.min(size, MOST_TEXT_BYTES)));
    data += size;
  }
  return texts;
}

export function wordArtTexts(streams: Streams): string[] {
  const drawings = structure(streams, DRAWINGS);
  const texts: string[] = [];
  let type = drawings.indexOf(OPTIONS_TYPE, HEADER.type);
  while (type >= 0 && texts.length < MOST_TEXTS) {
    texts.push(...textsInRecord(drawings, type - HEADER.type));
    type = drawings.indexOf(OPTIONS_TYPE, type + OPTIONS_TYPE.length);
  }
  return texts;
}
