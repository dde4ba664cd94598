// Labels the list items of a .doc.
import type { ListLabel } from "../blocks.js";
import { ListCount, type ListLevel, type Numerals } from "../office/list-numbers.js";
import { type Streams, slice, structure } from "./binary.js";

interface Definition {
  levels: ListLevel[];
  count: ListCount;
}

/** A paragraph names a list (LFO), which names a definition and may override its levels. */
interface List extends Definition {
  /** By depth, the number that the list starts again from. Only its first item at that depth gets it. */
  restarts: (number | undefined)[];
}

// Offsets in the file's header.
const DEFINITIONS = 0x2e2;
const LISTS = 0x2ea;

// Offsets in a definition (LSTF), a level (LVLF), a list (LFO) and an override (LFOLVL), and their sizes.
const DEFINITION = { id: 0, flags: 26, size: 28 };
const LEVEL = {
  start: 0,
  numberFormat: 4,
  flags: 5,
  characterPropertiesSize: 24,
  paragraphPropertiesSize: 25,
  restartDepth: 26,
  size: 28,
};
const LIST = { definitionId: 0, overrideCount: 12, size: 16 };
const OVERRIDE = { start: 0, flags: 4, size: 8 };
const DEFINITION_COUNT_SIZE = 2;
const LIST_COUNT_SIZE = 4;
const OVERRIDES_HEADER_SIZE = 4;
const PATTERN_LENGTH_SIZE = 2;

const HAS_ONE_LEVEL = 1;
const USUAL_LEVEL_COUNT = 9;
const LEVEL_FLAGS = { allInDigits: 0x04, hasRestartDepth: 0x08 };
const OVERRIDE_FLAGS = { depth: 0x0f, restarts: 0x10, hasLevel: 0x20 };
const NUMBER_FORMAT = { bullet: 23, none: 255 };
/** By number format. Digits stand in for the many others. */
const NUMERALS: Record<number, Numerals> = {
  1: "upperRoman",
  2: "lowerRoman",
  3: "upperLetter",
  4: "lowerLetter",
  22: "twoDigits",
};

/** In a stored pattern, the characters 0 to 8 stand for the numbers at those depths. */
function patternOf(stored: Buffer): string {
  const characters = [...stored.toString("utf16le")].map((character) => {
    const code = character.charCodeAt(0);
    return code < USUAL_LEVEL_COUNT ? `%${code + 1}` : character;
  });
  return characters.join("");
}

/** A level is followed by two sets of properties, and then by its pattern: a length and as many UTF-16 characters. */
function levelAt(bytes: Buffer, at: number): { level: ListLevel; end: number } {
  const byte = (offset: number) => bytes.readUInt8(at + offset);
  const lengthAt = at + LEVEL.size + byte(LEVEL.characterPropertiesSize) + byte(LEVEL.paragraphPropertiesSize);
  const pattern = slice(bytes, lengthAt + PATTERN_LENGTH_SIZE, 2 * bytes.readUInt16LE(lengthAt));
  const format = byte(LEVEL.numberFormat);
  const isNumbered = format !== NUMBER_FORMAT.bullet && format !== NUMBER_FORMAT.none;
  const level: ListLevel = {
    start: bytes.readUInt16LE(at + LEVEL.start),
    numerals: isNumbered ? (NUMERALS[format] ?? "digits") : undefined,
    pattern: patternOf(pattern),
    allInDigits: (byte(LEVEL.flags) & LEVEL_FLAGS.allInDigits) !== 0,
    restartDepth: byte(LEVEL.flags) & LEVEL_FLAGS.hasRestartDepth ? byte(LEVEL.restartDepth) : undefined,
  };
  return { level, end: lengthAt + PATTERN_LENGTH_SIZE + pattern.length };
}

function definitionsById(streams: Streams): Map<number, Definition> {
  const records = structure(streams, DEFINITIONS);
  const count = records.length > 0 ? records.readUInt16LE(0) : 0;
  const definitions = new Map<number, Definition>();
  // The levels of all definitions follow in the table stream, beyond the length that the header gives.
  let nextLevel = streams.word.readUInt32LE(DEFINITIONS) + DEFINITION_COUNT_SIZE + count * DEFINITION.size;
  for (let index = 0; index < count; index++) {
    const at = DEFINITION_COUNT_SIZE + index * DEFINITION.size;
    const levelCount = records.readUInt8(at + DEFINITION.flags) & HAS_ONE_LEVEL ? 1 : USUAL_LEVEL_COUNT;
    const levels: ListLevel[] = [];
    while (levels.length < levelCount) {
      const { level, end } = levelAt(streams.table, nextLevel);
      levels.push(level);
      nextLevel = end;
    }
    definitions.set(records.readUInt32LE(at + DEFINITION.id), { levels, count: new ListCount() });
  }
  return definitions;
}

/** Applies the override at a place to a list, and returns where it ends. It may be followed by a whole level. */
function applyOverride(bytes: Buffer, at: number, list: List): number {
  const flags = bytes.readUInt8(at + OVERRIDE.flags);
  const depth = flags & OVERRIDE_FLAGS.depth;
  const own = flags & OVERRIDE_FLAGS.hasLevel ? levelAt(bytes, at + OVERRIDE.size) : undefined;
  if (own) list.levels[depth] = own.level;
  if (flags & OVERRIDE_FLAGS.restarts)
    list.restarts[depth] = own?.level.start ?? bytes.readUInt16LE(at + OVERRIDE.start);
  return own?.end ?? at + OVERRIDE.size;
}

/** The table (PlfLfo) has a count, then all the lists, and then the overrides of each. */
function listsIn(streams: Streams): List[] {
  const definitions = definitionsById(streams);
  const bytes = structure(streams, LISTS);
  const count = bytes.length > 0 ? bytes.readUInt32LE(0) : 0;
  const lists: List[] = [];
  let nextOverride = LIST_COUNT_SIZE + count * LIST.size;
  for (let index = 0; index < count; index++) {
    const record = slice(bytes, LIST_COUNT_SIZE + index * LIST.size, LIST.size);
    const definition = definitions.get(record.readUInt32LE(LIST.definitionId));
    // Lists with the same definition count together.
    const list = { levels: [...(definition?.levels ?? [])], count: definition?.count ?? new ListCount(), restarts: [] };
    nextOverride += OVERRIDES_HEADER_SIZE;
    for (let left = record.readUInt8(LIST.overrideCount); left > 0; left--) {
      nextOverride = applyOverride(bytes, nextOverride, list);
    }
    lists.push(list);
  }
  return lists;
}

export class Lists {
  private readonly lists: List[];

  constructor(streams: Streams) {
    this.lists = listsIn(streams);
  }

  /** Lists are numbered from 1. A paragraph that is in no list has 0. */
  nextLabel(listNumber = 0, depth = 0): ListLabel | undefined {
    const list = this.lists[listNumber - 1];
    if (!list?.levels[depth]) return undefined;
    const restart = list.restarts[depth];
    list.restarts[depth] = undefined;
    return list.count.next(depth, list.levels, restart);
  }
}
