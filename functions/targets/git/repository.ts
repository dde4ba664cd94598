import type { Post } from "../../content/post.js";
import { TransientError, UsageError } from "../../platform/errors.js";
import { oneLine } from "../../platform/text.js";
import { Clone, type NewCommit } from "./clone.js";
import { describeOtherFolder } from "./find-posts.js";
import { NO_PICTURES, PostFolder, type PostPictures } from "./post-folder.js";
import type { GitSite } from "./presets.js";
import { type PostSummary, readFile } from "./read-file.js";
import { checkHoldsNoWork, draftTrailer, latestTrailer, NO_DRAFT_TRAILER, slugInTrailer } from "./staging.js";
import type { Access } from "./transport.js";

export type { PostSummary };

/** The owner's repository. Every call sees the host's present state, and is safe to repeat. */
export interface Repository {
  /** Every post on the main branch, oldest first. */
  posts(): Promise<PostSummary[]>;
  read(slug: string): Promise<Post | undefined>;
  /** Adds the post, or replaces the one that has its slug. */
  publish(post: Post, pictures?: PostPictures): Promise<void>;
  remove(slug: string, formerPictures?: string[]): Promise<void>;
  /** Removes those of these pictures that no post names. */
  removeUnusedPictures(slug: string, names: string[]): Promise<void>;
  /** Adds an empty commit if the latest one is ours for this post, under another author than is set now. */
  commitAgainAsNewAuthor(slug: string): Promise<void>;
  /** Words for the owner, if the folder has no posts and another one does. */
  whyFolderSeemsWrong(): Promise<string | undefined>;
  /** Makes the staging branch the main branch plus this one draft. The owner's edits to the same draft stay. */
  stage(post: Post, pictures?: PostPictures["contents"]): Promise<void>;
  /** Makes the staging branch equal to the main branch, if this is the draft on it. */
  unstage(slug: string): Promise<void>;
}

/** The latest commits of the main branch, and of the branch to push to, which may be the same or may not exist. */
interface Tips {
  main: string;
  branch: string | undefined;
}

/** Says what to commit, or with undefined that there is nothing to do. Every commit starts from the main branch's files. */
type Planner = (tips: Tips) => Promise<Pick<NewCommit, "message" | "edits"> | undefined>;

const MAX_ATTEMPTS = 5;

/** With the branch's tip as a parent, the push needs no force. With the main branch as one, a merge brings only the edits. */
function parentsFor({ main, branch }: Tips): string[] {
  return branch && branch !== main ? [branch, main] : [main];
}

export async function openRepository(site: GitSite, options: Access & { now: number }): Promise<Repository> {
  const { now } = options;
  const clone = new Clone(site, { ...options, token: options.token?.trim() });
  const folder = new PostFolder(clone, site);

  async function mainTip(): Promise<string> {
    const tip = await clone.tip(site.branch);
    if (tip) return tip;
    throw new Error(`${site.url} has no branch ${site.branch}. Set target.git.branch to the one that deploys.`);
  }

  async function tipsFor(branch: string): Promise<Tips> {
    const main = await mainTip();
    return { main, branch: branch === site.branch ? main : await clone.tip(branch) };
  }

  /** Pushes the commit that `plan` asks for, and plans again if someone else pushed first. */
  async function commitTo(branch: string, plan: Planner): Promise<void> {
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const tips = await tipsFor(branch);
      const change = await plan(tips);
      if (!change) return;
      try {
        await clone.push(branch, tips.branch, { ...change, base: tips.main, parents: parentsFor(tips) }, now);
        return;
      } catch (error) {
        const tipsNow = await tipsFor(branch);
        const someonePushed = tipsNow.main !== tips.main || tipsNow.branch !== tips.branch;
        if (!someonePushed) throw error;
      }
    }
    throw new TransientError(`Others pushed to ${branch} ${MAX_ATTEMPTS} times while dawnpost tried to.`);
  }

  async function posts(): Promise<PostSummary[]> {
    const listed = await folder.list(await mainTip());
    return listed.map(({ path: _path, blob: _blob, pictures: _pictures, ...summary }) => summary);
  }

  async function read(slug: string): Promise<Post | undefined> {
    const found = await folder.find(await mainTip(), slug);
    if (!found) return undefined;
    return readFile(await folder.load(found), site).post;
  }

  async function publish(post: Post, pictures = NO_PICTURES): Promise<void> {
    await commitTo(site.branch, async ({ main }) => {
      const edits = await folder.editsFor(main, post, pictures, now);
      if (edits.length === 0) return undefined;
      const existing = await folder.find(main, post.slug);
      return { message: `${existing ? "Update" : "Publish"} ${post.slug}`, edits };
    });
  }

  async function remove(slug: string, formerPictures: string[] = []): Promise<void> {
    await commitTo(site.branch, async ({ main }) => {
      const edits = await folder.editsToRemove(main, slug, formerPictures);
      return edits.length > 0 ? { message: `Retract ${oneLine(slug)}`, edits } : undefined;
    });
  }

  async function removeUnusedPictures(slug: string, names: string[]): Promise<void> {
    if (names.length === 0) return;
    await commitTo(site.branch, async ({ main }) => {
      const kept = (await folder.find(main, slug))?.pictures ?? [];
      const dropped = names.filter((name) => !kept.includes(name));
      const edits = await folder.editsToRemovePictures(main, slug, dropped);
      return edits.length > 0 ? { message: `Update ${slug}`, edits } : undefined;
    });
  }

  async function commitAgainAsNewAuthor(slug: string): Promise<void> {
    await commitTo(site.branch, async ({ main }) => {
      const { message, author } = await clone.commit(main);
      const isOurs = ["Publish", "Update", "Retract", "Deploy"].some((verb) => message.trim() === `${verb} ${slug}`);
      const hasSameAuthor = author.email === oneLine(site.authorEmail) && author.name === oneLine(site.authorName);
      return isOurs && !hasSameAuthor ? { message: `Deploy ${slug}`, edits: [] } : undefined;
    });
  }

  async function whyFolderSeemsWrong(): Promise<string | undefined> {
    const other = await folder.findElsewhere(await mainTip());
    return other && describeOtherFolder(site, other);
  }

  async function stage(post: Post, contents = NO_PICTURES.contents): Promise<void> {
    const { stagingBranch } = site;
    if (!stagingBranch) throw new UsageError("target.git.stagingBranch is missing: set it to stage drafts.");
    const trailer = draftTrailer(post);
    await commitTo(stagingBranch, async (tips) => {
      if (tips.branch) {
        const staged = await latestTrailer(clone, stagingBranch);
        if (staged === trailer) return undefined;
        if (!staged) await checkHoldsNoWork(clone, stagingBranch, tips.branch, site.branch);
      }
      const edits = await folder.editsFor(tips.main, post, { contents, former: [] }, now);
      return { message: `Draft ${post.slug}\n\n${trailer}`, edits };
    });
  }

  async function unstage(slug: string): Promise<void> {
    const { stagingBranch } = site;
    if (!stagingBranch) return;
    await commitTo(stagingBranch, async (tips) => {
      if (!tips.branch) return undefined;
      const staged = await latestTrailer(clone, stagingBranch);
      if (!staged || slugInTrailer(staged) !== slug) return undefined;
      return { message: `Unstage ${slug}\n\n${NO_DRAFT_TRAILER}`, edits: [] };
    });
  }

  // A wrong address, token or branch fails here, and not at the first use.
  await mainTip();
  return {
    posts,
    read,
    publish,
    remove,
    removeUnusedPictures,
    commitAgainAsNewAuthor,
    whyFolderSeemsWrong,
    stage,
    unstage,
  };
}
