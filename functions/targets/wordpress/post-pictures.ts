// Which pictures a post's text shows: as its files are now, and as they were when WordPress got them.

import { posix } from "node:path";
import { unescape as percentDecoded } from "node:querystring";
import { withoutComments } from "../../content/comments.js";
import { imagesIn } from "../../content/markdown.js";
import type { Post } from "../../content/post.js";
import { NO_FILE_BESIDE_THE_POST, pictureNamedBy } from "../../content/post-pictures.js";
import { sha256 } from "../../platform/text.js";
import { type Delivery, findDelivery, type MarkedPicture } from "./deliveries.js";
import type { Site } from "./site.js";

/** A picture of a post that is a file in `posts/`. */
export interface PostPicture extends MarkedPicture {
  description: string;
  bytes: Uint8Array;
  /** False for one that the owner added or swapped, which may still have its metadata. */
  isFromSource: boolean;
}

const markOf = (nameOrHash: string) => `dawnpost-${nameOrHash.slice(0, 16)}`;

const imagesOf = ({ body }: Post) => imagesIn(withoutComments(body));

export async function deliveredPicturesOf({ files }: Site, post: Post): Promise<MarkedPicture[]> {
  const addresses = imagesOf(post).map(({ address }) => address);
  const delivered = addresses.length > 0 ? ((await findDelivery(files, post.slug))?.pictureFiles ?? []) : [];
  return addresses.flatMap((address) => delivered.find((picture) => picture.address === address) ?? []);
}

/** One whose file the owner has removed is left out. One whose file they have overwritten gets a new mark. */
export async function picturesOf(site: Site, post: Post): Promise<PostPicture[]> {
  const delivered = await deliveredPicturesOf(site, post);
  const pictures = new Map<string, PostPicture>();
  for (const { address, description } of imagesOf(post)) {
    const key = posix.join("posts", percentDecoded(address));
    if (NO_FILE_BESIDE_THE_POST.test(address) || !key.startsWith("posts/") || pictures.has(address)) continue;
    const bytes = (await site.files.get(key))?.body;
    if (!bytes) continue;

    const hash = sha256(bytes);
    const name = pictureNamedBy(address);
    const before = delivered.find((picture) => picture.address === address);
    const isFromSource = name !== undefined && (!before || (before.sha256 === hash && before.mark === markOf(name)));
    const mark = markOf(isFromSource ? name : hash);
    pictures.set(address, { address, description, mark, sha256: hash, bytes, isFromSource });
  }
  return [...pictures.values()];
}

/** A delivery's `pictureFiles`, once WordPress has these. */
export function withDelivered({ pictureFiles = [] }: Delivery, pictures: MarkedPicture[]): MarkedPicture[] {
  const others = pictureFiles.filter(({ address }) => !pictures.some((picture) => picture.address === address));
  return [...others, ...pictures.map(({ address, mark, sha256 }) => ({ address, mark, sha256 }))];
}
