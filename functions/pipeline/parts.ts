// Turns a divided draft into the files of its parts.

import { pictureAddress } from "../content/post-pictures.js";
import { AFTER_CONTEXT, type MadeSource, madeName, madeText } from "../inbox/made-source.js";
import { escapeDescription } from "../inbox/pictures/descriptions.js";
import { withPlacesFilled } from "../inbox/pictures/places.js";
import { findPictures } from "../inbox/read/markdown-pictures.js";
import type { Files } from "../platform/seams.js";
import type { SavedDraft } from "../records/draft.js";
import { loadPictures } from "../records/draft-pictures.js";
import type { SourcePicture } from "../writing/contract.js";
import { passagesOf } from "../writing/passages.js";

/** How many letters before a picture are looked for, and then how many if those are not found. */
const CLUE_LENGTHS = [60, 12];

const LINK_TARGET = /\]\([^()]*\)/g;
const lettersOf = (markdown: string) => markdown.replace(LINK_TARGET, "").replace(/[^\p{L}\p{N}]/gu, "");

/** A Markdown source's own links lead to files beside the original. The prepared pictures take their place. */
function withoutPictureLinks(passage: string): string {
  const { text, pictures } = findPictures(passage, (address) => address);
  return pictures.length > 0 ? withPlacesFilled(text, () => "") : passage;
}

/** For each picture, the number of the passage that it follows. Pictures come in reading order. */
function passagesBefore(pictures: SourcePicture[], passages: string[]): number[] {
  const letters = passages.map(lettersOf);
  const whole = letters.join("");
  let total = 0;
  const ends = letters.map(({ length }) => {
    total += length;
    return total;
  });
  let reached = 0;
  return pictures.map(({ after }) => {
    for (const length of CLUE_LENGTHS) {
      const clue = lettersOf(after).slice(-length);
      const start = whole.indexOf(clue, Math.max(reached - clue.length, 0));
      if (start < 0) continue;
      reached = start + clue.length;
      break;
    }
    return ends.findIndex((end) => end >= reached) + 1;
  });
}

export async function partsOf(files: Files, draft: SavedDraft<"divided">, id: string): Promise<MadeSource[]> {
  const { division, source, source_date: date, angle: brief } = draft;
  const passages = passagesOf(draft.text).map(withoutPictureLinks);
  const pictures = await loadPictures(files, draft, draft.pictures?.map(({ name }) => name) ?? []);
  const places = passagesBefore(pictures, passages);
  const picturesAfter = (number: number) => pictures.filter((_, index) => places[index] === number);
  const markdownOf = ({ description, name }: SourcePicture) =>
    `![${escapeDescription(description)}](${pictureAddress(name)})`;

  return division.map(({ subject, passages: own, context }, index) => {
    const background = context.map((number) => passages[number - 1] ?? "");
    const body = own.flatMap((number) => [passages[number - 1] ?? "", ...picturesAfter(number).map(markdownOf)]);
    const blocks = background.length > 0 ? [...background, AFTER_CONTEXT, ...body] : body;
    return {
      name: madeName(source.key, `part ${index + 1} of ${division.length}`),
      text: madeText({ id, part: index + 1 }, { date, subject }, blocks.filter(Boolean)),
      brief,
      pictures: own.flatMap(picturesAfter),
    };
  });
}
