// The custom properties of a .doc are the second set in its summary stream, which [MS-OLEPS] describes.
import { labelProperty } from "../label-property.js";

// Offsets in the stream, in a set of properties, in a value and in an entry of the list of names.
const STREAM = { setCount: 24, placeOfSecondSet: 64, headerSize: 68 };
const SET = { count: 4, entries: 8, entrySize: 8 };
const VALUE = { type: 0, number: 4, text: 8 };
const NAME = { id: 0, length: 4, text: 8 };

/** Two properties describe the others. */
const NAMES_ID = 0;
const CODE_PAGE_ID = 1;
const UTF16_CODE_PAGE = 1200;
const TYPE = { text: 0x1e, utf16Text: 0x1f };
const MOST_TEXT_BYTES = 400;

/** Each entry of a set is a property's id and the place of its value. */
function valuesById(set: Buffer): Map<number, Buffer> {
  const values = new Map<number, Buffer>();
  const count = set.readUInt32LE(SET.count);
  for (let index = 0; index < count; index++) {
    const entry = SET.entries + index * SET.entrySize;
    const id = set.readUInt32LE(entry);
    const place = set.readUInt32LE(entry + 4);
    values.set(id, set.subarray(place));
  }
  return values;
}

/** A text ends at a zero. */
function textAt(bytes: Buffer, at: number, isUtf16: boolean): string {
  const decoded = bytes.toString(isUtf16 ? "utf16le" : "utf8", at, at + MOST_TEXT_BYTES);
  return decoded.split("\0", 1)[0] ?? "";
}

function textOfValue(value: Buffer, isUtf16: boolean): string | undefined {
  const type = value.readUInt16LE(VALUE.type);
  if (type === TYPE.utf16Text) return textAt(value, VALUE.text, true);
  return type === TYPE.text ? textAt(value, VALUE.text, isUtf16) : undefined;
}

/** The labels among the custom properties. */
export function customLabels(stream: Buffer | undefined): string[] {
  if (!stream || stream.length < STREAM.headerSize || stream.readUInt32LE(STREAM.setCount) < 2) return [];
  const values = valuesById(stream.subarray(stream.readUInt32LE(STREAM.placeOfSecondSet)));
  const isUtf16 = values.get(CODE_PAGE_ID)?.readUInt16LE(VALUE.number) === UTF16_CODE_PAGE;
  const names = values.get(NAMES_ID);
  if (!names) return [];

  const labels: string[] = [];
  // The list of names starts with their number.
  const count = names.readUInt32LE(0);
  let at = 4;
  for (let index = 0; index < count; index++) {
    const value = values.get(names.readUInt32LE(at + NAME.id));
    const text = value && textOfValue(value, isUtf16);
    if (text !== undefined) labels.push(...labelProperty(textAt(names, at + NAME.text, isUtf16), text));
    const length = names.readUInt32LE(at + NAME.length);
    // A name in UTF-16 is padded to a multiple of four bytes.
    const size = isUtf16 ? Math.ceil(length / 2) * 4 : length;
    at += NAME.text + size;
  }
  return labels;
}
