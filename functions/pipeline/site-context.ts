import { relatedTo, tagsFor } from "../content/related.js";
import { styleSampleOf } from "../content/style-sample.js";
import type { ListedPost, Target } from "../targets/target.js";
import type { EarlierPost, SiteContext } from "../writing/site-context.js";

const MAX_EARLIER_POSTS = 5;
const MAX_STYLE_SAMPLES = 2;

/** The posts that readers can see, newest first. */
function shownAmong(posts: ListedPost[]) {
  return posts.flatMap((post) => (post.shown ? [{ post, title: post.title, ...post.shown }] : [])).reverse();
}

type ShownPost = ReturnType<typeof shownAmong>[number];

async function earlierPostsFor(target: Target, shown: ShownPost[], sourceText: string): Promise<EarlierPost[]> {
  const related = relatedTo(sourceText, shown).slice(0, MAX_EARLIER_POSTS);
  const addresses = await Promise.all(related.map(({ post }) => target.linkTo(post)));
  return related.flatMap(({ title, description }, index) => {
    const address = addresses[index];
    return address ? [{ title, description, address }] : [];
  });
}

async function styleSamplesFrom(target: Target, shown: ShownPost[]): Promise<string[]> {
  const owners = shown.filter(({ isByOwner, post }) => isByOwner && !post.isKept).slice(0, MAX_STYLE_SAMPLES);
  // A post that cannot be read must not stop the day. The writer does without its sample.
  const texts = await Promise.all(owners.map(({ post }) => target.textOf(post).catch(() => undefined)));
  return texts.flatMap((text) => styleSampleOf(text ?? "") ?? []);
}

/** `slugs` has the slug of each published part at the index before its number. */
export async function earlierPartsAmong(target: Target, posts: ListedPost[], slugs: (string | undefined)[]) {
  const shown = shownAmong(posts);
  const parts: (EarlierPost & { part: number })[] = [];
  for (const [index, slug] of slugs.entries()) {
    const found = shown.find(({ post }) => post.slug === slug);
    const address = found && (await target.linkTo(found.post));
    if (address) parts.push({ part: index + 1, title: found.title, description: found.description, address });
  }
  return parts;
}

/** What the writer of one source is told of the site. `posts` come from the target's survey. */
export async function siteContextFor(target: Target, posts: ListedPost[], sourceText: string): Promise<SiteContext> {
  const shown = shownAmong(posts);
  return {
    tagsInUse: tagsFor(sourceText, shown),
    styleSample: await styleSamplesFrom(target, shown),
    earlierPosts: await earlierPostsFor(target, shown, sourceText),
  };
}
