// A writer may answer a long source with a way to divide it. This makes that answer safe: whatever the model gave, each
// passage ends up in exactly one part.

import * as v from "valibot";
import { line } from "./article-reply.js";

/** In UTF-8 bytes, which weigh scripts more alike than characters or words do. About 1,000 English words. */
const SHORTEST_TO_DIVIDE = 6000;
/** About 150 English words. */
const SHORTEST_PART = 900;

export interface PartPlan {
  subject: string;
  /** The numbers of its own passages, in the source's order. */
  passages: number[];
  /** Those of other parts that it needs to be understood. */
  context: number[];
}

const integer = v.pipe(v.number(), v.integer());
export const partsShape = v.array(
  v.object({
    subject: line,
    ranges: v.array(v.object({ from: integer, to: integer })),
    context: v.nullish(v.array(integer), []),
  }),
);
type PartsReply = v.InferOutput<typeof partsShape>;

export const isLongEnoughToDivide = (source: string): boolean => Buffer.byteLength(source) >= SHORTEST_TO_DIVIDE;

/** For each passage, the index of its part. One that no part claims stays with the passage before it. */
function ownersOf(reply: PartsReply, passageCount: number): number[] {
  const claims = Array.from({ length: passageCount }, (_, index) =>
    reply.findIndex(({ ranges }) => ranges.some(({ from, to }) => from <= index + 1 && index + 1 <= to)),
  );
  let owner = claims.find((claim) => claim >= 0) ?? 0;
  return claims.map((claim) => {
    if (claim >= 0) owner = claim;
    return owner;
  });
}

const ascending = (numbers: number[]) => [...new Set(numbers)].sort((a, b) => a - b);

/** Gives the smallest part to its neighbour, until there are few enough and each is worth an article. */
function withoutSmallParts(parts: PartPlan[], passages: string[], maxParts: number): PartPlan[] {
  const sizeOf = (part: PartPlan) => Buffer.byteLength(part.passages.map((number) => passages[number - 1]).join(""));
  const sizes = parts.map(sizeOf);
  const index = sizes.indexOf(Math.min(...sizes));
  const smallest = parts[index];
  const neighbour = parts[index - 1] ?? parts[index + 1];
  if (!smallest || !neighbour || (parts.length <= maxParts && sizeOf(smallest) >= SHORTEST_PART)) return parts;

  const merged = {
    subject: `${neighbour.subject}; ${smallest.subject}`,
    passages: ascending([...neighbour.passages, ...smallest.passages]),
    context: [...neighbour.context, ...smallest.context],
  };
  const fewer = parts.flatMap((part) => (part === smallest ? [] : part === neighbour ? merged : part));
  return withoutSmallParts(fewer, passages, maxParts);
}

/** The most useful first, as the model gave them. A part that is mostly context would repeat another. */
function contextOf({ passages: own, context }: PartPlan, passages: string[]): number[] {
  const lengthOf = (number: number) => passages[number - 1]?.length ?? Infinity;
  let room = own.reduce((total, number) => total + lengthOf(number), 0) / 2;
  const kept: number[] = [];
  for (const number of new Set(context)) {
    if (own.includes(number) || lengthOf(number) > room) continue;
    room -= lengthOf(number);
    kept.push(number);
  }
  return ascending(kept);
}

/** With fewer than two parts, the source is not worth dividing. */
export function divisionFrom(reply: PartsReply, passages: string[], maxParts: number): PartPlan[] {
  const owners = ownersOf(reply, passages.length);
  const parts = reply.map(({ subject, context }, index) => {
    const own = owners.flatMap((owner, at) => (owner === index ? at + 1 : []));
    return { subject, passages: own, context };
  });
  const filled = parts.filter((part) => part.passages.length > 0);
  return withoutSmallParts(filled, passages, maxParts).map((part) => ({ ...part, context: contextOf(part, passages) }));
}
