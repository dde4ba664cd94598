// Keeps the text with pictures in step with the text without them.
import type { Reading } from "./blocks.js";
import { type FoundPicture, type Illustrated, PLACES, placeOfPicture } from "./found-picture.js";

const lettersOf = (text: string) => text.replace(PLACES, "").replace(/[^\p{L}\p{N}]+/gu, "");

/**
 * Only `text` is screened, so the illustrated text must say no more. A picture in the midst of a disclaimer or a
 * mail's addressing can keep those from being recognised. Then the pictures go below the text.
 */
export function inStepWith(text: string, illustrated: Illustrated): Illustrated {
  if (lettersOf(illustrated.text) === lettersOf(text)) return illustrated;
  const places = illustrated.text.match(PLACES) ?? [];
  return { ...illustrated, text: [text, ...places].join("\n\n") };
}

/** Several readings as one, or undefined if none has a picture. */
export function joinIllustrated(
  readings: Pick<Reading, "text" | "illustrated">[],
  separator: string,
): Illustrated | undefined {
  const pictures: FoundPicture[] = [];
  const texts = readings.map(({ text, illustrated }) => {
    if (!illustrated) return text;
    const first = pictures.length;
    for (const picture of illustrated.pictures) pictures.push(picture);
    return illustrated.text.replace(PLACES, (_, index) => placeOfPicture(first + Number(index)));
  });
  return pictures.length > 0 ? { text: texts.filter(Boolean).join(separator), pictures } : undefined;
}
