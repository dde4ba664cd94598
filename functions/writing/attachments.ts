import type { Attachment } from "./models/server.js";

/** Bedrock takes 20 pictures in a message, and each costs as much as about 2,000 words. */
export const MAX_PICTURES_OFFERED = 12;

export interface PictureFile {
  name: string;
  bytes: Uint8Array;
}

export const attachmentsOf = (pictures: PictureFile[]): Attachment[] =>
  pictures.map(({ name, bytes }, index) => ({
    label: `Picture ${index + 1}`,
    format: name.endsWith(".png") ? "png" : "jpeg",
    bytes,
  }));
