import type { Paragraph } from "../blocks.js";
import { type Properties, properties, type Streams, structure } from "./binary.js";

const TITLE = 62;
const BULLET = 23;
const NO_NUMBER = 255;

interface Style {
  heading?: number;
  base: number;
  own: Properties;
}

function parseStyle(std: Buffer, baseSize: number): Style {
  const builtIn = std.readUInt16LE(0) & 0xfff;
  const kind = std.readUInt16LE(2) & 0xf;
  const own: Properties = new Map();
  let at = baseSize + 4 + 2 * std.readUInt16LE(baseSize);
  // A paragraph style (1) has paragraph and then character properties, a character style (2) only the latter.
  for (let part = kind; part <= 2 && at + 2 <= std.length; part++) {
    const size = std.readUInt16LE(at);
    for (const [code, value] of properties(std.subarray(at + (part === 1 ? 4 : 2), at + 2 + size)))
      own.set(code, value);
    at += 2 + size + (size % 2);
  }
  const heading = builtIn === TITLE ? 1 : builtIn >= 1 && builtIn <= 9 ? builtIn : undefined;
  return { heading, base: std.readUInt16LE(2) >> 4, own };
}

export function styleSheet(streams: Streams) {
  const sheet = structure(streams, 0xa2);
  const styles: (Style | undefined)[] = [];
  for (let at = 2 + sheet.readUInt16LE(0); styles.length < sheet.readUInt16LE(2); at += 2 + sheet.readUInt16LE(at)) {
    const std = sheet.subarray(at + 2, at + 2 + sheet.readUInt16LE(at));
    styles.push(std.length > 0 ? parseStyle(std, sheet.readUInt16LE(4)) : undefined);
  }
  const get = (index: number | undefined, code: number, depth = 0): number | undefined => {
    const style = depth < 16 ? styles[index ?? -1] : undefined;
    return style && (style.own.get(code) ?? get(style.base, code, depth + 1));
  };
  return { get, heading: (index = 0) => styles[index]?.heading };
}

/** Returns a function that gives the next item of a list (ilfo) at a depth. */
export function listCounter(streams: Streams): (list: number, depth: number) => Paragraph["item"] {
  const lists = structure(streams, 0x2e2);
  const overrides = structure(streams, 0x2ea);
  const definitions = new Map<number, { levels: { start: number; kind: number }[]; counts: number[] }>();
  const count = lists.length > 0 ? lists.readUInt16LE(0) : 0;
  // The levels of all lists follow the lists themselves.
  let at = streams.word.readUInt32LE(0x2e2) + 2 + count * 28;
  for (let index = 0; index < count; index++) {
    const simple = lists.readUInt8(2 + index * 28 + 26) & 1;
    const levels = Array.from({ length: simple ? 1 : 9 }, () => {
      const level = { start: streams.table.readUInt16LE(at), kind: streams.table.readUInt8(at + 4) };
      at += 28 + streams.table.readUInt8(at + 24) + streams.table.readUInt8(at + 25);
      at += 2 + 2 * streams.table.readUInt16LE(at);
      return level;
    });
    definitions.set(lists.readUInt32LE(2 + index * 28), { levels, counts: [] });
  }
  return (list, depth) => {
    const place = 4 + (list - 1) * 16;
    const definition = list > 0 && place + 4 <= overrides.length && definitions.get(overrides.readUInt32LE(place));
    const level = definition ? definition.levels[depth] : undefined;
    if (!definition || !level) return undefined;
    const number = (definition.counts[depth] ?? level.start - 1) + 1;
    definition.counts.length = depth;
    definition.counts[depth] = number;
    return { depth, number: level.kind === BULLET || level.kind === NO_NUMBER ? undefined : number };
  };
}
