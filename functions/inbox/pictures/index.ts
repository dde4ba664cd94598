// Turns the pictures that a reader found into files that can be published, and says why any is left out.
import { UnusablePictureError } from "../../content/pictures/errors.js";
import { pictureAddress } from "../../content/post-pictures.js";
import { oneLine } from "../../platform/text.js";
import { IN_ANY_FOLDER, isPictureFile } from "../picture-files.js";
import { type FoundPicture, type Illustrated, placeOfPicture } from "../read/found-picture.js";
import { Album, type PictureFile, type PictureSource } from "./album.js";
import { describe, escapeDescription } from "./descriptions.js";
import { placesIn, textBefore, withPlacesFilled } from "./places.js";
import { ORNAMENTS, REASONS } from "./reasons.js";

/** The evidence lists no more than this. */
const MOST_LISTED = 100;

export interface PreparedPicture extends PictureFile {
  /** For the owner, such as "picture 3 (pier.jpg)". */
  label: string;
  /** Plain text. It may be empty. */
  description: string;
  /** The end of the text that precedes it. */
  after: string;
}

export interface LeftOutPicture {
  /** Such as "picture 3 (pier.jpg)". */
  picture: string;
  /** Goes on from there, as in "is as small as an icon." It quotes nothing from the source. */
  reason: string;
  isOrnament?: true;
}

export interface PreparedPictures {
  /** The source's text, with each picture as Markdown. */
  text: string;
  /** In reading order, each once. */
  pictures: PreparedPicture[];
  leftOut: LeftOutPicture[];
}

function labelOf({ content, name }: FoundPicture, index: number): string {
  const fileName = "path" in content ? content.path.replace(IN_ANY_FOLDER, "") : name;
  return isPictureFile(fileName ?? "")
    ? `picture ${index + 1} (${oneLine(fileName ?? "", 100)})`
    : `picture ${index + 1}`;
}

function shortList(leftOut: LeftOutPicture[]): LeftOutPicture[] {
  if (leftOut.length <= MOST_LISTED) return leftOut;
  const listed = leftOut.slice(0, MOST_LISTED - 1);
  return [...listed, { picture: `${leftOut.length - listed.length} more pictures`, reason: "are left out too." }];
}

/** A large photo takes much of a Lambda function's memory, so this works on one picture at a time. */
export async function preparePictures(illustrated: Illustrated, source: PictureSource): Promise<PreparedPictures> {
  const album = new Album(source);
  const byName = new Map<string, PreparedPicture>();
  const markdown = new Map<number, string>();
  const reasons = new Map<number, string>();

  for (const place of placesIn(illustrated.text)) {
    const { index } = place;
    const found = illustrated.pictures[index];
    if (!found || found.leftOut || markdown.has(index) || reasons.has(index)) continue;
    try {
      const file = await album.fileOf(found, place);
      const description = describe(found.description, place);
      markdown.set(index, `![${escapeDescription(description)}](${pictureAddress(file.name)})`);
      if (!byName.has(file.name))
        byName.set(file.name, { ...file, label: labelOf(found, index), description, after: textBefore(place) });
    } catch (error) {
      if (!(error instanceof UnusablePictureError)) throw error;
      reasons.set(index, error.message);
    }
  }

  const leftOut = illustrated.pictures.flatMap((found, index) => {
    if (markdown.has(index)) return [];
    const reason = reasons.get(index) ?? REASONS[found.leftOut ?? "notShown"];
    return { picture: labelOf(found, index), reason, ...(ORNAMENTS.includes(reason) && { isOrnament: true as const }) };
  });
  const text = withPlacesFilled(illustrated.text, (index) => {
    // A code sample may happen to look like a place.
    const isTypedText = index >= illustrated.pictures.length;
    return isTypedText ? placeOfPicture(index) : (markdown.get(index) ?? "");
  });
  return { text, pictures: [...byName.values()], leftOut: shortList(leftOut) };
}
