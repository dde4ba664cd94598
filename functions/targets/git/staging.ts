// Each of our commits on the staging branch ends in a trailer that names the draft it holds.
// The trailer can still be found after the owner has committed edits on top.

import type { Post } from "../../content/post.js";
import { sha256 } from "../../platform/text.js";
import type { Clone } from "./clone.js";

const COMMITS_TO_SEARCH = 50;
const TRAILER = /^Dawnpost-Draft: .*/m;

export const NO_DRAFT_TRAILER = "Dawnpost-Draft: (none)";

export function draftTrailer({ slug, title, description, tags, body }: Post): string {
  const revision = sha256(JSON.stringify([title, description, tags, body])).slice(0, 12);
  return `Dawnpost-Draft: ${slug} ${revision}`;
}

export function slugInTrailer(trailer: string): string | undefined {
  const [_label, slug] = trailer.split(" ");
  return slug;
}

/** The trailer of our latest commit on the branch, or undefined if it has none. */
export async function latestTrailer(clone: Clone, branch: string): Promise<string | undefined> {
  for (const { commit } of await clone.history(branch, COMMITS_TO_SEARCH)) {
    const trailer = TRAILER.exec(commit.message);
    if (trailer) return trailer[0];
  }
  return undefined;
}

/** Staging replaces a branch's files, so a branch that is not yet ours must hold no work of its own. */
export async function checkHoldsNoWork(clone: Clone, branch: string, tip: string, mainBranch: string): Promise<void> {
  const mainCommits = await clone.history(mainBranch, COMMITS_TO_SEARCH);
  const isPartOfMain = mainCommits.some(({ oid }) => oid === tip);
  if (isPartOfMain) return;
  throw new Error(
    `The branch ${branch} may hold work that is not dawnpost's. Set target.git.stagingBranch to a new name, such as dawnpost-draft.`,
  );
}
