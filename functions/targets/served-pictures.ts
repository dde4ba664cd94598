import { posix } from "node:path";
import { withoutComments } from "../content/comments.js";
import { splitFrontMatter } from "../content/front-matter.js";
import { formatOf } from "../content/pictures/formats.js";
import { pictureAddress, pictureNamedBy, picturesMentionedIn } from "../content/post-pictures.js";
import type { Files } from "../platform/seams.js";
import { fetchPage } from "./fetch-page.js";
import type { Expectation } from "./target.js";

async function picturesShownBy({ key, text }: Expectation): Promise<string[]> {
  // This spares most posts the loading of the parser.
  if (picturesMentionedIn(text).length === 0) return [];
  const { imagesIn } = await import("../content/markdown.js");
  const body = withoutComments(splitFrontMatter(key, text).body);
  return imagesIn(body).flatMap(({ address }) => pictureNamedBy(address) ?? []);
}

export async function whyNoPictureAt(url: string): Promise<string | undefined> {
  const answer = await fetchPage(url);
  if (answer.status !== 200) return `the picture ${url} ${answer.told}`;
  return formatOf(answer.bytes) ? undefined : `${url} answered 200, but not with a picture`;
}

/** What readers get instead of one of the source's pictures in a post, or undefined if they get them all. */
export async function whyPictureIsNotServed(
  files: Files,
  expected: Expectation,
  urlOf: (name: string) => string,
): Promise<string | undefined> {
  if (expected.isRetracted) return undefined;
  for (const name of await picturesShownBy(expected)) {
    // Where the owner has removed a picture's file, the page shows its description.
    const isStored = await files.stat(posix.join(posix.dirname(expected.key), pictureAddress(name)));
    if (!isStored) continue;
    const problem = await whyNoPictureAt(urlOf(name));
    if (problem) return problem;
  }
  return undefined;
}
