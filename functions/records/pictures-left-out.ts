import { picturesIn } from "../content/article.js";
import type { LeftOutPicture } from "../inbox/pictures/index.js";
import { MAX_PICTURES_OFFERED } from "../writing/attachments.js";
import type { Draft, PassedStage } from "./draft.js";
import { pictureNamesIn } from "./draft-pictures.js";
import { wordingOf } from "./draft-text.js";

function whyLeftOut({ article, model }: Draft<PassedStage>, name: string, index: number): string {
  const block = picturesIn(article).find((each) => each.name === name);
  if (block || model === "verbatim")
    return block?.heldBack ? `was held back. ${block.heldBack}` : "is not in your edit.";
  if (index >= MAX_PICTURES_OFFERED)
    return `is not among the first ${MAX_PICTURES_OFFERED}, which the writer is offered.`;
  return "found no place in the article.";
}

/** Each of the source's pictures that the post does not show, and why. */
export function picturesLeftOutOf(draft: Draft<PassedStage>): LeftOutPicture[] {
  const { pictures = [], unusable_pictures = [] } = draft;
  const shown = pictures.length > 0 ? pictureNamesIn(wordingOf(draft).body) : [];
  const unused = pictures.flatMap(({ name, label }, index) =>
    shown.includes(name) ? [] : [{ picture: label, reason: whyLeftOut(draft, name, index) }],
  );
  return [...unusable_pictures, ...unused];
}
