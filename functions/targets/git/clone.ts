import git, { type CommitObject, type ReadCommitResult } from "isomorphic-git";
import { codeOf, messageOf, TransientError } from "../../platform/errors.js";
import { oneLine } from "../../platform/text.js";
import { memoryFs } from "./memory-fs.js";
import { packIn } from "./partial-clone.js";
import type { GitSite } from "./presets.js";
import { type Access, transport } from "./transport.js";
import { editedTree, type FileEdit, filesBelow, type ObjectStore, type TrackedFile } from "./trees.js";

/** A commit that is still to be made. */
export interface NewCommit {
  message: string;
  /** The commit whose files it has, apart from the edits. */
  base: string;
  edits: FileEdit[];
  parents: string[];
}

/** What git gives as the commit of a branch that does not exist. */
const NO_COMMIT = "0".repeat(40);
/** The local branch that holds a commit while it is pushed. */
const OUTGOING_REF = "refs/heads/outgoing";

const branchRef = (branch: string) => `refs/heads/${branch}`;
const trackingRef = (branch: string) => `refs/remotes/origin/${branch}`;

/** A shallow, bare clone in memory. Where the host allows it, a file is fetched only when it is needed. */
export class Clone {
  private readonly store: ObjectStore = { fs: memoryFs(), gitdir: "/git", cache: {} };
  private readonly remote;
  /** The commits that were fetched or pushed as a branch's tip. */
  private readonly knownTips = new Set<string>();
  /** In a partial clone, the files' contents that have been fetched. */
  private readonly knownBlobs = new Set<string>();

  constructor(
    private readonly site: GitSite,
    private readonly access: Access,
  ) {
    this.remote = {
      http: transport(site, access),
      url: site.url.replace(/\/$/, ""),
      remote: "origin",
    };
  }

  /** The commit that the branch has on the host now, fetched if it is new. Undefined if there is no such branch. */
  async tip(branch: string): Promise<string | undefined> {
    const refs = await git.listServerRefs({ ...this.remote, protocolVersion: 1 });
    const tip = refs.find(({ ref }) => ref === branchRef(branch))?.oid;
    if (!tip) return undefined;
    return this.knownTips.has(tip) ? tip : this.fetch(branch, 1);
  }

  /** The branch's own latest commits, newest first: those of merged branches are left out. */
  async history(branch: string, depth: number): Promise<ReadCommitResult[]> {
    const commits: ReadCommitResult[] = [];
    let next: string | undefined = await this.fetch(branch, depth);
    while (next && commits.length < depth) {
      const found: ReadCommitResult = await git.readCommit({ ...this.store, oid: next });
      commits.push(found);
      next = found.commit.parent[0];
    }
    return commits;
  }

  filesBelow(commit: string, folder: string): Promise<TrackedFile[]> {
    return filesBelow(this.store, commit, folder);
  }

  allFiles(commit: string): Promise<TrackedFile[]> {
    return filesBelow(this.store, commit, "");
  }

  async commit(oid: string): Promise<CommitObject> {
    return (await git.readCommit({ ...this.store, oid })).commit;
  }

  /** Fetches these contents in one request, so that reading them takes none. */
  async prefetch(blobs: string[]): Promise<void> {
    const { http } = this.remote;
    const missing = [...new Set(blobs)].filter((blob) => !this.knownBlobs.has(blob));
    if (!http.isPartial() || missing.length === 0) return;
    const answer = await http.fetchBlobs(missing);
    const pack = packIn(answer);
    if (!pack) throw new TransientError(`The git host did not send the posts: ${this.withoutToken(answer.toString())}`);

    const { fs, gitdir } = this.store;
    const filepath = `objects/pack/pack-${missing[0]}.pack`;
    await fs.promises.writeFile(`${gitdir}/${filepath}`, pack);
    const { oids } = await git.indexPack({ ...this.store, dir: gitdir, filepath });
    if (oids.length < missing.length)
      throw new TransientError("The transfer of the posts from the git host broke off.");
    for (const oid of oids) this.knownBlobs.add(oid);
  }

  /** The content of a file that the host has. */
  async read(oid: string): Promise<Uint8Array> {
    await this.prefetch([oid]);
    return (await git.readBlob({ ...this.store, oid })).blob;
  }

  /** Makes the commit and pushes it. It fails if the branch on the host is no longer at `expectedTip`. */
  async push(branch: string, expectedTip: string | undefined, commit: NewCommit, now: number): Promise<void> {
    const commitId = await this.writeCommit(commit, now);
    await git.writeRef({ ...this.store, ref: OUTGOING_REF, value: commitId, force: true });
    // The library leaves out of a push whatever the remote's HEAD already has, so that is pointed at what we fetched.
    const remoteHead = { ref: trackingRef("HEAD"), value: trackingRef(this.site.branch) };
    await git.writeRef({ ...this.store, ...remoteHead, symbolic: true, force: true });

    let hostMessages = "";
    try {
      await git.push({
        ...this.store,
        ...this.remote,
        ref: OUTGOING_REF,
        remoteRef: branchRef(branch),
        onPrePush: ({ remoteRef }) => remoteRef.oid === (expectedTip ?? NO_COMMIT),
        onMessage: (message) => {
          hostMessages += message;
        },
      });
    } catch (error) {
      // An error without a code is not the library's. Those of our transport already say what to do.
      if (!codeOf(error)) throw error;
      const reason = this.withoutToken(`${hostMessages} ${messageOf(error)}`);
      const wasRejected = codeOf(error) === "GitPushError";
      if (!wasRejected) throw new TransientError(`The push to ${branch} broke off: ${reason}`);
      throw new Error(
        `The git host rejected the push to ${branch} (${reason}). Let the token's account push to that branch.`,
      );
    }
    this.knownTips.add(commitId);
  }

  /** Fetches the branch's latest commits, and gives its tip. */
  private async fetch(branch: string, depth: number): Promise<string> {
    try {
      const { fetchHead } = await git.fetch({
        ...this.store,
        ...this.remote,
        ref: trackingRef(this.site.branch),
        remoteRef: branchRef(branch),
        singleBranch: true,
        depth,
      });
      const tip = fetchHead ?? "";
      // This fails if the commit did not arrive.
      await git.readCommit({ ...this.store, oid: tip });
      this.knownTips.add(tip);
      return tip;
    } catch (error) {
      // The host has just listed this branch, so it accepts the token and the transfer is what failed.
      throw new TransientError(`Could not fetch ${branch}: ${this.withoutToken(messageOf(error))}`);
    }
  }

  private async writeCommit({ message, base, edits, parents }: NewCommit, now: number): Promise<string> {
    const tree = await editedTree(this.store, base, edits);
    const author = {
      name: oneLine(this.site.authorName),
      email: oneLine(this.site.authorEmail),
      timestamp: Math.floor(now / 1000),
      timezoneOffset: 0,
    };
    const commit = { message: `${message}\n`, tree, parent: parents, author, committer: author };
    return git.writeCommit({ ...this.store, commit });
  }

  /** What the host or the library said, on one short line that is safe to log. */
  private withoutToken(text: string): string {
    const { token } = this.access;
    return oneLine(token ? text.replaceAll(token, "[token]") : text, 300);
  }
}
