/** A picture as its source holds it. Nothing is decoded yet. */
export interface FoundPicture {
  /** Its bytes, or the path of its file as seen from the source's folder. */
  content: { bytes: Uint8Array } | { path: string };
  /** What the source says that it shows. It may be empty. */
  description: string;
}

export interface Illustrated {
  /** The source's text, with `placeOfPicture(index)` wherever a picture stands. */
  text: string;
  pictures: FoundPicture[];
}

export const placeOfPicture = (index: number): string => `![](picture:${index})`;
