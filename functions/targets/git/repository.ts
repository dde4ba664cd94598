import { layoutOf } from "../../content/generator-post.js";
import type { Post } from "../../content/post.js";
import { hyphenate } from "../../content/slug.js";
import { TransientError, UsageError } from "../../platform/errors.js";
import { oneLine, utf8 } from "../../platform/text.js";
import { isDate } from "../../platform/time.js";
import { Clone, type Commit } from "./clone.js";
import type { GitSite } from "./presets.js";
import { isPostPath, type PostSummary, readFile, summarise } from "./read-file.js";
import { checkUnused, latestTrailer, namesSlug, trailer } from "./staging.js";
import type { Access } from "./transport.js";
import { writeFile } from "./write-file.js";

export type { PostSummary };

/** The owner's repository. Every call sees the host's present state, and is safe to repeat. */
export interface Repository {
  /** Every post on the main branch, oldest first. */
  posts(): Promise<PostSummary[]>;
  read(slug: string): Promise<Post | undefined>;
  /** Adds the post, or replaces the one that has its slug. */
  publish(post: Post): Promise<void>;
  remove(slug: string): Promise<void>;
  /** Makes the staging branch the main branch plus this one draft. The owner's edits to the same draft stay. */
  stage(post: Post): Promise<void>;
  /** Makes the staging branch equal to the main branch, if this is the draft on it. */
  unstage(slug: string): Promise<void>;
}

type Listed = PostSummary & { path: string; blob: string };

const ATTEMPTS = 5;
const lenient = new TextDecoder();

export async function openRepository(site: GitSite, options: Access & { now: number }): Promise<Repository> {
  const { now } = options;
  const clone = new Clone(site, { ...options, token: options.token?.trim() });
  let listing: { commit: string; posts: Listed[] } | undefined;

  async function mainTip(): Promise<string> {
    const tip = await clone.tip(site.branch);
    if (!tip)
      throw new Error(`${site.url} has no branch ${site.branch}. Set target.git.branch to the one that deploys.`);
    return tip;
  }

  async function list(commit: string): Promise<Listed[]> {
    if (listing?.commit === commit) return listing.posts;
    const known = new Map(listing?.posts.map((post) => [post.path + post.blob, post]));
    const posts: Listed[] = [];
    for (const [path, blob] of await clone.files(commit, site.folder)) {
      if (!isPostPath(path)) continue;
      posts.push(
        known.get(path + blob) ?? {
          ...summarise({ path, text: lenient.decode(await clone.bytes(blob)) }, site),
          path,
          blob,
        },
      );
    }
    listing = { commit, posts: posts.sort((a, b) => Number(a.date > b.date) - Number(a.date < b.date)) };
    return posts;
  }

  async function find(commit: string, slug: string) {
    const [post, twin] = (await list(commit)).filter((post) => post.slug === slug);
    if (post && twin) throw new Error(`${post.path} and ${twin.path} both have the slug ${slug}. Change one of them.`);
    return post;
  }

  const load = async ({ path, blob }: Listed) => ({ path, text: utf8(await clone.bytes(blob), path) });

  /** Eleventy, Jekyll and Astro's pages name their layout post by post. */
  async function usualLayout(posts: Listed[]): Promise<string | undefined> {
    if (site.generator === "hugo") return undefined;
    const latest = posts.at(-1);
    if (!latest) return site.generator === "jekyll" ? "post" : undefined;
    return layoutOf(lenient.decode(await clone.bytes(latest.blob)));
  }

  async function editsFor(post: Post, main: string): Promise<Commit["edits"]> {
    if (!post.slug || hyphenate(post.slug) !== post.slug || !isDate(post.date) || !post.title.trim())
      throw new Error("A post needs a title, a real date, and a slug of lower-case words joined by hyphens.");
    const posts = await list(main);
    const found = await find(main, post.slug);
    const existing = found && (await load(found));
    const isTaken = (path: string) => posts.some((other) => other.path.toLowerCase() === path.toLowerCase());
    const file = writeFile(post, site, { existing, layout: await usualLayout(posts), isTaken, now });
    if (file === existing) return [];
    return existing && existing.path !== file.path
      ? [
          [existing.path, undefined],
          [file.path, file.text],
        ]
      : [[file.path, file.text]];
  }

  /** Pushes the commit that `plan` asks for, and plans again if someone else pushed first. */
  async function change(branch: string, plan: (main: string, tip?: string) => Promise<Commit | undefined>) {
    const tips = async () => {
      const main = await mainTip();
      return [main, branch === site.branch ? main : await clone.tip(branch)] as const;
    };
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const [main, tip] = await tips();
      const commit = await plan(main, tip);
      try {
        return commit && (await clone.push(branch, tip, commit, now));
      } catch (error) {
        const [mainNow, tipNow] = await tips();
        if (mainNow === main && tipNow === tip) throw error;
      }
    }
    throw new TransientError(`Others pushed to ${branch} ${ATTEMPTS} times while dawnpost tried to.`);
  }

  /** With the main branch as a parent, a merge brings only the edits; with the old tip as one, no force is needed. */
  const onTopOf = (main: string, tip = main) => ({ base: main, parents: [...new Set([tip, main])] });

  await mainTip();
  return {
    posts: async () => (await list(await mainTip())).map(({ path, blob, ...summary }) => summary),
    async read(slug) {
      const found = await find(await mainTip(), slug);
      return found && readFile(await load(found), site).post;
    },
    publish: (post) =>
      change(site.branch, async (main) => {
        const edits = await editsFor(post, main);
        const verb = (await find(main, post.slug)) ? "Update" : "Publish";
        return edits.length > 0 ? { message: `${verb} ${post.slug}`, edits, ...onTopOf(main) } : undefined;
      }),
    remove: (slug) =>
      change(site.branch, async (main) => {
        const found = await find(main, slug);
        return found && { message: `Retract ${oneLine(slug)}`, edits: [[found.path, undefined]], ...onTopOf(main) };
      }),
    async stage(post) {
      const branch = site.stagingBranch;
      if (!branch) throw new UsageError("target.git.stagingBranch is missing: set it to stage drafts.");
      await change(branch, async (main, tip) => {
        const staged = tip && (await latestTrailer(clone, branch));
        if (staged === trailer(post)) return undefined;
        if (tip && !staged) await checkUnused(clone, branch, tip, site.branch);
        return {
          message: `Draft ${post.slug}\n\n${trailer(post)}`,
          edits: await editsFor(post, main),
          ...onTopOf(main, tip),
        };
      });
    },
    async unstage(slug) {
      const branch = site.stagingBranch;
      if (!branch) return;
      await change(branch, async (main, tip) => {
        if (!tip || !namesSlug(await latestTrailer(clone, branch), slug)) return undefined;
        return { message: `Unstage ${slug}\n\n${trailer()}`, edits: [], ...onTopOf(main, tip) };
      });
    },
  };
}
