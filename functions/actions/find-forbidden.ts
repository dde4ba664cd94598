import pMap from "p-map";
import type { Platform } from "../platform/seams.js";
import { openTarget } from "../targets/open.js";
import type { ListedPost } from "../targets/target.js";
import { neverIn } from "../writing/privacy/names.js";

/** The slugs of live posts that hold an entry of `privacy.never`. An entry may be newer than the post. */
export async function postsWithForbiddenWords(platform: Platform): Promise<string[]> {
  const target = await openTarget(platform);
  const posts = (await target.survey()).posts.filter(({ published }) => published);
  const holdsOne = async (post: ListedPost) =>
    neverIn((await target.textOf(post)) ?? "", platform.settings.privacy.never).length > 0;
  const verdicts = await pMap(posts, holdsOne, { concurrency: 16 });
  return posts.filter((_, index) => verdicts[index]).map(({ slug }) => slug);
}
