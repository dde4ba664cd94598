import * as v from "valibot";
import { oneLine } from "../../platform/text.js";
import type { PictureFile } from "../attachments.js";
import type { Finding } from "../contract.js";
import type { TestCard } from "./test-card.js";

export const UNSEEN = "The judge could not see it. Not every model takes pictures.";

const pictureVerdict = v.object({
  n: v.pipe(v.number(), v.metadata({ type: "integer" })),
  // The model says what it sees before it decides.
  shows: v.nullish(v.string(), ""),
  disclosure: v.nullish(v.string(), ""),
  discloses: v.boolean(),
});

/** What the judge's reply also holds when it is shown pictures. Leaving these out clears no picture. */
export const pictureFields = {
  testCard: v.fallback(v.optional(v.array(v.string()), []), []),
  pictures: v.fallback(v.optional(v.array(pictureVerdict), []), []),
};
type PictureReply = v.InferOutput<v.ObjectSchema<typeof pictureFields, undefined>>;

/** A finding for each picture that the judge has not both seen and cleared. */
export function picturesHeldBack(pictures: PictureFile[], reply: PictureReply, card: TestCard): Finding[] {
  const canSee = reply.testCard.join().toLowerCase() === card.colours.join();
  return pictures.flatMap(({ name: picture }, index) => {
    const verdicts = reply.pictures.filter(({ n }) => n === index + 1);
    if (!canSee || verdicts.length === 0) return [{ picture, problem: UNSEEN }];
    const against = verdicts.find(({ discloses }) => discloses);
    if (!against) return [];
    const kind = oneLine(against.disclosure);
    return [{ picture, problem: `It may show something private${kind ? `: ${kind}` : "."}` }];
  });
}
