import { posix } from "node:path";
import { unescape as percentDecoded } from "node:querystring";
import { imagesIn } from "../content/markdown.js";
import { NO_FILE_BESIDE_THE_POST } from "../content/post-pictures.js";
import { UsageError } from "../platform/errors.js";
import type { Files } from "../platform/seams.js";

const addressesIn = (body: string) => imagesIn(body).map(({ address }) => address);

/** Throws UsageError if the owner's text has gained a picture that the site could not show. `known` need no file. */
export async function requireNewPictures(files: Files, folder: string, body: string, known: string): Promise<void> {
  const old = new Set(addressesIn(known));
  for (const address of addressesIn(body)) {
    if (old.has(address) || NO_FILE_BESIDE_THE_POST.test(address)) continue;
    const key = posix.join(folder, percentDecoded(address));
    const isThere = key.startsWith("posts/") && (await files.stat(key));
    if (!isThere)
      throw new UsageError(`The picture ${address} would not show. Put its file at ${key} first, or take it out.`);
  }
}
