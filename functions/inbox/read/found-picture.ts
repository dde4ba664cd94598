/** How much is cut from each side. A negative amount adds an empty margin. */
export interface Sides {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Size {
  width: number;
  height: number;
}

/** What a document does to a picture's file before it shows it, in this order. */
export interface Edits {
  /** Office programs show a photo's pixels as they are stored, and write down a turn of their own. */
  ignoresExif?: boolean;
  /** In shares of the width and height. */
  crop?: Sides;
  /** In points of the picture's printed size, as OpenDocument has it. */
  cropInPoints?: Sides;
  /** The radius of rounded corners, in shares of the width and height. With a half of each it is an oval. */
  corners?: Size;
  /** Left and right change places. */
  isMirrored?: boolean;
  /** In degrees, clockwise. */
  turn?: number;
}

/** inbox/pictures/reasons.ts has the words for each. */
export type ReasonToLeaveOut =
  | "marked"
  | "margin"
  | "design"
  | "repeated"
  | "logo"
  | "signature"
  | "tiny"
  | "decorative"
  | "footnote"
  | "linked"
  | "chart"
  | "oldFormat"
  | "notShown"
  | "covered"
  | "offPage"
  | "cutToShape"
  | "unclearCrop"
  | "obscured"
  | "unclearPlace";

/** A picture as its source holds it. Nothing is decoded yet. */
export interface FoundPicture {
  /** Its bytes, a way to unpack them, or the path of its file as seen from the source's folder. */
  content: { bytes: Uint8Array } | { unpack(): Promise<Uint8Array | undefined> } | { path: string };
  /** What the source says that it shows. It may be empty. */
  description: string;
  /** What the source calls it, such as "logo.png". It is never published. */
  name?: string;
  /** In points, after its crop and before its turn. A page may give only one side. */
  shownSize?: Partial<Size>;
  edits?: Edits;
  /** Set if the reader already knows that it is not to be published. It then needs no place in the text. */
  leftOut?: ReasonToLeaveOut;
  /** Works out whether the page hides part of it. That takes a layout, so it waits until the picture is wanted. */
  concealment?(): ReasonToLeaveOut | undefined;
}

export interface Illustrated {
  /** The source's text, with `placeOfPicture(index)` wherever a picture stands. */
  text: string;
  pictures: FoundPicture[];
}

export const placeOfPicture = (index: number): string => `![](picture:${index})`;

/** Finds the places in a text. Its group is the index. */
export const PLACES = /!\[\]\(picture:(\d+)\)/g;

export const NO_CONTENT: FoundPicture["content"] = { unpack: async () => undefined };

/** Stands for a picture of which the owner is only told why it is missing. */
export const leftOutPicture = (leftOut: ReasonToLeaveOut): FoundPicture => ({
  content: NO_CONTENT,
  description: "",
  leftOut,
});
