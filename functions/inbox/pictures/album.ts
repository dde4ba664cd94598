// Prepares the pictures of one source, each only once.
import { createHash } from "node:crypto";
import type { FoundPicture, Size } from "../read/found-picture.js";
import { isNamedAsOrnament, isSignature, isTiny } from "./ornaments.js";
import type { Place } from "./places.js";
import { MAX_PICTURES, unusable } from "./reasons.js";
import { openOriginal, redraw } from "./redraw.js";

const POINTS_PER_PIXEL = 0.75;
const NAME_LENGTH = 16;
/** Bounds the work on a source with thousands of pictures that each turn out to be of no use. */
const MOST_OPENED = 10 * MAX_PICTURES;

export interface PictureSource {
  /** The source's SHA-256, so that no two sources share a picture's name. */
  salt: string;
  /** Gives the file of a picture that the source refers to by its path. */
  load(path: string): Promise<Uint8Array | undefined>;
}

export interface PictureFile {
  name: string;
  bytes: Buffer;
}

/** In points. A side that the source does not give keeps the picture's proportions. */
function sizeOnScreen(pixels: Size, { width, height }: Partial<Size>): Size {
  let scale = POINTS_PER_PIXEL;
  if (width) scale = width / pixels.width;
  else if (height) scale = height / pixels.height;
  return { width: width ?? pixels.width * scale, height: height ?? pixels.height * scale };
}

function refuseOrnament(size: Size, place: Place): void {
  if (isTiny(size)) throw unusable("tiny");
  if (isSignature(size, place.linesAbove)) throw unusable("signature");
}

export class Album {
  private readonly source: PictureSource;
  /** By the hash of the original and its edits. One that failed to decode stays, and counts against the limit. */
  private readonly files = new Map<string, Promise<PictureFile>>();
  private opened = 0;

  constructor(source: PictureSource) {
    this.source = source;
  }

  /** Throws `UnusablePictureError` for a picture that is to be left out. */
  async fileOf(picture: FoundPicture, place: Place): Promise<PictureFile> {
    if (isNamedAsOrnament(picture)) throw unusable("logo");
    const { width, height } = picture.shownSize ?? {};
    if (width && height) refuseOrnament({ width, height }, place);
    const concealment = picture.concealment?.();
    if (concealment) throw unusable(concealment);
    if (++this.opened > MOST_OPENED) throw unusable("tooMany");

    const bytes = await this.bytesOf(picture);
    const original = await openOriginal(picture, bytes);
    // However far it is stretched, a picture of a few pixels is only a spacer or a tint.
    if (isTiny(original.region)) throw unusable("tiny");
    refuseOrnament(sizeOnScreen(original.region, { width, height }), place);

    const look = JSON.stringify([this.source.salt, original.region, original.edits]);
    const hash = createHash("sha256").update(look).update(bytes).digest("hex").slice(0, NAME_LENGTH);
    const known = this.files.get(hash);
    if (known) return known;
    if (this.files.size >= MAX_PICTURES) throw unusable("tooMany");
    const file = redraw(original).then((redrawn) => ({ name: `${hash}.${redrawn.extension}`, bytes: redrawn.bytes }));
    this.files.set(hash, file);
    return file;
  }

  private async bytesOf({ content }: FoundPicture): Promise<Buffer> {
    let bytes: Uint8Array | undefined;
    if ("bytes" in content) bytes = content.bytes;
    else if ("path" in content) bytes = await this.source.load(content.path);
    else bytes = await content.unpack();
    if (!bytes) throw unusable("missing");
    return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  }
}
