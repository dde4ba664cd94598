// Numbers the list items of a .doc, which stores only the list and depth that each is in.
import type { ListItem } from "../blocks.js";
import { type Streams, structure } from "./binary.js";

interface Level {
  start: number;
  isNumbered: boolean;
}

interface List {
  levels: Level[];
  /** The number of the latest item at each depth. */
  counts: number[];
}

// Offsets in the file's header.
const LISTS = 0x2e2;
const LIST_USES = 0x2ea;

// Offsets in a list (LSTF), a level (LVLF) and the table of uses (PlfLfo), and their sizes.
const LIST = { id: 0, flags: 26, size: 28 };
const LEVEL = { start: 0, numberFormat: 4, characterPropertiesSize: 24, paragraphPropertiesSize: 25, size: 28 };
const USES = { first: 4, sizeOfEach: 16 };
const LIST_COUNT_SIZE = 2;
const LIST_ID_SIZE = 4;
const HAS_ONE_LEVEL = 1;
const USUAL_LEVEL_COUNT = 9;
const NUMBER_FORMAT = { bullet: 23, none: 255 };

function levelAt(table: Buffer, at: number): Level {
  const format = table.readUInt8(at + LEVEL.numberFormat);
  return {
    start: table.readUInt16LE(at + LEVEL.start),
    isNumbered: format !== NUMBER_FORMAT.bullet && format !== NUMBER_FORMAT.none,
  };
}

/** A level is followed by two sets of properties, and then by its label: a length and as many UTF-16 characters. */
function endOfLevel(table: Buffer, at: number): number {
  const characterProperties = table.readUInt8(at + LEVEL.characterPropertiesSize);
  const paragraphProperties = table.readUInt8(at + LEVEL.paragraphPropertiesSize);
  const label = at + LEVEL.size + characterProperties + paragraphProperties;
  return label + 2 + 2 * table.readUInt16LE(label);
}

function listsById(streams: Streams): Map<number, List> {
  const records = structure(streams, LISTS);
  const count = records.length > 0 ? records.readUInt16LE(0) : 0;
  const lists = new Map<number, List>();
  // The levels of all lists follow in the table stream, beyond the length that the header gives.
  let nextLevel = streams.word.readUInt32LE(LISTS) + LIST_COUNT_SIZE + count * LIST.size;
  for (let index = 0; index < count; index++) {
    const at = LIST_COUNT_SIZE + index * LIST.size;
    const levelCount = records.readUInt8(at + LIST.flags) & HAS_ONE_LEVEL ? 1 : USUAL_LEVEL_COUNT;
    const levels: Level[] = [];
    while (levels.length < levelCount) {
      levels.push(levelAt(streams.table, nextLevel));
      nextLevel = endOfLevel(streams.table, nextLevel);
    }
    lists.set(records.readUInt32LE(at + LIST.id), { levels, counts: [] });
  }
  return lists;
}

export class ListCounter {
  private readonly lists: Map<number, List>;
  /** A paragraph does not name its list, but an entry in this table (ilfo), which starts with the list's id. */
  private readonly uses: Buffer;

  constructor(streams: Streams) {
    this.lists = listsById(streams);
    this.uses = structure(streams, LIST_USES);
  }

  /** Uses count from 1. A paragraph that is in no list has 0. */
  private listOf(use: number): List | undefined {
    const at = USES.first + (use - 1) * USES.sizeOfEach;
    if (use < 1 || at + LIST_ID_SIZE > this.uses.length) return undefined;
    return this.lists.get(this.uses.readUInt32LE(at));
  }

  nextItem(use = 0, depth = 0): ListItem | undefined {
    const list = this.listOf(use);
    const level = list?.levels[depth];
    if (!list || !level) return undefined;
    const previous = list.counts[depth];
    const number = previous === undefined ? level.start : previous + 1;
    // The deeper levels start again.
    list.counts.length = depth;
    list.counts[depth] = number;
    return { depth, number: level.isNumbered ? number : undefined };
  }
}
