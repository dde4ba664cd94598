import type { Post } from "../../content/post.js";
import { sha256 } from "../../platform/text.js";
import type { Clone } from "./clone.js";

const DEPTH = 50;

/** Ends each of our commits on the staging branch. The owner's edits on top leave it readable. */
export const trailer = (post?: Post): string => {
  const revision = post && sha256(JSON.stringify([post.title, post.description, post.tags, post.body])).slice(0, 12);
  return `Dawnpost-Draft: ${post ? `${post.slug} ${revision}` : "(none)"}`;
};

export const namesSlug = (line: string | undefined, slug: string): boolean => line?.split(" ")[1] === slug;

/** The trailer of our latest commit on the branch, or undefined if it has none. */
export async function latestTrailer(clone: Clone, branch: string): Promise<string | undefined> {
  const commits = await clone.history(branch, DEPTH);
  return commits.map(({ commit }) => /^Dawnpost-Draft: .*/m.exec(commit.message)?.[0]).find(Boolean);
}

/** Staging replaces a branch's files, so a branch that is not yet ours must hold no work of its own. */
export async function checkUnused(clone: Clone, branch: string, tip: string, main: string): Promise<void> {
  if ((await clone.history(main, DEPTH)).some(({ oid }) => oid === tip)) return;
  throw new Error(
    `The branch ${branch} may hold work that is not dawnpost's. Set target.git.stagingBranch to a new name, such as dawnpost-draft.`,
  );
}
