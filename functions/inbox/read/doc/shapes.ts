// The shapes of a Word 97-2003 file, which are records that [MS-ODRAW] describes.
import { SEE_THROUGH } from "../layout/covers.js";
import type { FlowItem } from "../layout/flow.js";
import type { ArtAnchor, ArtShape } from "../layout/office-art.js";
import { pictureFills, pictureWithin } from "../layout/pictures.js";
import { budget, MAX_DEPTH, MAX_ELEMENTS, refusal } from "../limits.js";
import { ranges, type Streams, structure } from "./binary.js";

export interface DocShape extends ArtShape<number> {
  id: number;
  /** Which of the file's text boxes it holds, from 1. */
  textBox: number;
  members: DocShape[];
}

interface ArtRecord {
  type: number;
  instance: number;
  data: Buffer;
}

const DRAWINGS = 0x22a;
const ANCHORS = 0x1da;
const RECORD = {
  pictureStore: 0xf001,
  group: 0xf003,
  shape: 0xf004,
  groupSpace: 0xf009,
  identity: 0xf00a,
  options: 0xf00b,
  placeInGroup: 0xf00f,
  moreOptions: 0xf122,
};
const HEADER = 8;
const IS_BACKGROUND = 0x400;
const PROPERTIES = new Map([
  [0x004, "rotation"],
  [0x080, "lTxid"],
  [0x104, "pib"],
  [0x180, "fillType"],
  [0x181, "fillColor"],
  [0x182, "fillOpacity"],
  [0x38f, "posh"],
  [0x390, "posrelh"],
  [0x391, "posv"],
  [0x392, "posrelv"],
]);
/** Flags share a property, in which the bit 16 places higher says whether each is set at all. */
const FLAGS = [
  { name: "fFilled", property: 0x1bf, bit: 4 },
  { name: "fHidden", property: 0x3bf, bit: 1 },
  { name: "fBehindDocument", property: 0x3bf, bit: 5 },
];
const ORIGINS = ["margin", "page", "text", "text"] as const;

function recordsIn(bytes: Buffer, spend: () => void, gap = 0): ArtRecord[] {
  const records: ArtRecord[] = [];
  for (let at = 0; at + HEADER <= bytes.length; ) {
    spend();
    const data = bytes.subarray(at + HEADER, at + HEADER + bytes.readUInt32LE(at + 4));
    records.push({ type: bytes.readUInt16LE(at + 2), instance: bytes.readUInt16LE(at) >> 4, data });
    at += HEADER + data.length + gap;
  }
  return records;
}

function readOptions({ instance: count, data }: ArtRecord, properties: Map<string, number>): void {
  for (let at = 0; at < count * 6 && at + 6 <= data.length; at += 6) {
    const id = data.readUInt16LE(at) & 0x3fff;
    const value = data.readInt32LE(at + 2);
    const name = PROPERTIES.get(id);
    if (name) properties.set(name, value);
    for (const { name, property, bit } of FLAGS) {
      if (id === property && (value >> (bit + 16)) & 1) properties.set(name, (value >> bit) & 1);
    }
  }
}

function readBox(prefix: string, data: Buffer, properties: Map<string, number>): void {
  for (const [index, side] of ["Left", "Top", "Right", "Bottom"].entries()) {
    properties.set(prefix + side, data.readInt32LE(4 * index));
  }
}

/** A stored picture follows its entry's name, or is in the main stream at the place that the entry gives. */
function storedPicture({ data }: ArtRecord, word: Buffer): Buffer | undefined {
  const ENTRY = { size: 20, place: 28, nameLength: 33, end: 36 };
  if (data.length < ENTRY.end) return undefined;
  const embedded = data.subarray(ENTRY.end + data.readUInt8(ENTRY.nameLength));
  const place = data.readUInt32LE(ENTRY.place);
  return pictureWithin(embedded.length > 0 ? embedded : word.subarray(place, place + data.readUInt32LE(ENTRY.size)));
}

/** The shapes in the order they are painted, and the one that is the page's background. */
export function shapesIn(streams: Streams, contentOf: (textBox: number) => FlowItem<number>[]) {
  const spend = budget(MAX_ELEMENTS, "tooManyParts");
  const all = structure(streams, DRAWINGS);
  const sharedEnd = all.length < HEADER ? 0 : HEADER + all.readUInt32LE(4);
  const [shared] = recordsIn(all.subarray(0, sharedEnd), spend);
  // A byte before each drawing says whether it is the body's or the headers'.
  const drawings = recordsIn(all.subarray(sharedEnd + 1), spend, 1);
  const store = recordsIn(shared?.data ?? Buffer.alloc(0), spend).find(({ type }) => type === RECORD.pictureStore);
  const pictures = store ? recordsIn(store.data, spend) : [];
  const fills = pictureFills();
  let background: DocShape | undefined;

  function shapeOf(container: ArtRecord): DocShape {
    const properties = new Map<string, number>();
    const shape: DocShape = { id: 0, textBox: 0, properties, content: [], members: [] };
    for (const record of recordsIn(container.data, spend)) {
      const { type, instance, data } = record;
      if (type === RECORD.options || type === RECORD.moreOptions) readOptions(record, properties);
      else if (type === RECORD.groupSpace) readBox("group", data, properties);
      else if (type === RECORD.placeInGroup) readBox("rel", data, properties);
      else if (type === RECORD.identity) {
        shape.id = data.readUInt32LE(0);
        properties.set("shapeType", instance);
        if (data.readUInt32LE(4) & IS_BACKGROUND) background ??= shape;
      }
    }
    const entry = pictures[(properties.get("pib") ?? 0) - 1];
    if (properties.get("pib"))
      shape.picture = entry ? fills(entry, () => storedPicture(entry, streams.word)) : SEE_THROUGH;
    shape.textBox = (properties.get("lTxid") ?? 0) >>> 16;
    if (shape.textBox) shape.content = contentOf(shape.textBox);
    return shape;
  }

  function shapesOf(container: ArtRecord, depth: number): DocShape[] {
    if (depth > MAX_DEPTH) throw refusal("tooDeep");
    return recordsIn(container.data, spend).flatMap((record) => {
      if (record.type === RECORD.shape) return [shapeOf(record)];
      if (record.type !== RECORD.group) return [];
      // A group's first shape stands for the group. The outermost one holds the whole drawing.
      const [group, ...members] = shapesOf(record, depth + 1);
      return depth === 0 ? members : group ? [{ ...group, members }] : [];
    });
  }

  const shapes = drawings.flatMap((drawing) => shapesOf(drawing, 0));
  return { shapes, background };
}

/** Which shape each place in the body's text holds, and where that shape is (an Spa). */
export function anchorsIn(streams: Streams): Map<number, Omit<ArtAnchor, "order"> & { id: number }> {
  return new Map(
    ranges(structure(streams, ANCHORS), 26).map(({ start, record }) => {
      const side = (index: number) => record.readInt32LE(4 + 4 * index);
      const flags = record.readUInt16LE(20);
      return [
        start,
        {
          id: record.readUInt32LE(0),
          box: [side(0), side(1), side(2), side(3)],
          across: ORIGINS[(flags >> 1) & 3] ?? "text",
          down: ORIGINS[(flags >> 3) & 3] ?? "text",
          wrap: (flags >> 5) & 15,
          isBehind: ((flags >> 14) & 1) === 1,
        },
      ];
    }),
  );
}
