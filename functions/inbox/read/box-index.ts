import Flatbush from "flatbush";
import type { Box } from "./areas.js";

/** Finds the things near a place without looking at all of them. Each one found is paid with `spend`. */
export class BoxIndex<T> {
  private readonly things: T[];
  private readonly index: Flatbush | undefined;
  private readonly spend: (work: number) => void;

  constructor(things: T[], boxOf: (thing: T) => Box, spend: (work: number) => void) {
    this.spend = spend;
    this.things = things.filter((thing) => boxOf(thing).every(Number.isFinite));
    if (this.things.length === 0) return;
    this.index = new Flatbush(this.things.length);
    for (const thing of this.things) this.index.add(...boxOf(thing));
    this.index.finish();
  }

  /** The things whose boxes touch this one, in the order they were given. */
  touching(box: Box): T[] {
    if (box.some(Number.isNaN)) return [];
    const found = this.index?.search(...box) ?? [];
    this.spend(1 + found.length);
    return found.sort((a, b) => a - b).flatMap((at) => this.things[at] ?? []);
  }
}
