// Tells a revision of a text from a new text.
import type { Origin } from "../origin.js";

export { differencesBetween } from "./differences.js";
export { isMostlyWithin, isRevision } from "./revision.js";
export { closeness, landmarksOf, mayBeAlike, type Sketch, sketchOf } from "./sketch.js";

/** Two parts of one source share their context, and are still no revisions of each other. */
export const areKin = (a?: Origin, b?: Origin): boolean =>
  a !== undefined && b !== undefined && a.id === b.id && a.part !== b.part;
