import { labelProperty } from "../label-property.js";

const [NARROW_TEXT, WIDE_TEXT, UTF16] = [0x1e, 0x1f, 1200];

/** The labels among the custom properties: the second set of the DocumentSummaryInformation stream ([MS-OLEPS]). */
export function customLabels(stream: Buffer | undefined): string[] {
  if (!stream || stream.length < 68 || stream.readUInt32LE(24) < 2) return [];
  const set = stream.subarray(stream.readUInt32LE(64));
  const values = new Map<number, Buffer>();
  for (let index = 0; index < set.readUInt32LE(4); index++)
    values.set(set.readUInt32LE(8 + index * 8), set.subarray(set.readUInt32LE(12 + index * 8)));
  const wide = values.get(1)?.readUInt16LE(4) === UTF16;
  const text = (from: Buffer, at: number, isWide: boolean) =>
    from.toString(isWide ? "utf16le" : "utf8", at, at + 400).split("\0", 1)[0] ?? "";

  const names = values.get(0);
  const labels: string[] = [];
  for (let index = 0, at = 4; names && index < names.readUInt32LE(0); index++) {
    const value = values.get(names.readUInt32LE(at));
    const type = value?.readUInt16LE(0);
    if (value && (type === NARROW_TEXT || type === WIDE_TEXT))
      labels.push(...labelProperty(text(names, at + 8, wide), text(value, 8, wide || type === WIDE_TEXT)));
    const length = names.readUInt32LE(at + 4);
    at += 8 + (wide ? Math.ceil(length / 2) * 4 : length);
  }
  return labels;
}
