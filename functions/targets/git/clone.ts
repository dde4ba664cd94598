import git, { type ReadCommitResult, type TreeEntry } from "isomorphic-git";
import { codeOf, messageOf, TransientError } from "../../platform/errors.js";
import { oneLine } from "../../platform/text.js";
import { memoryFs } from "./memory-fs.js";
import type { GitSite } from "./presets.js";
import { type Access, transport } from "./transport.js";

export interface Commit {
  message: string;
  /** The commit whose files are taken. */
  base: string;
  /** Paths to write, or with undefined to delete. */
  edits: [path: string, text: string | undefined][];
  parents: string[];
}

const tracking = (branch: string) => `refs/remotes/origin/${branch}`;

/** A shallow, bare clone in memory. */
export class Clone {
  private readonly local = { fs: memoryFs(), gitdir: "/git", cache: {} };
  private readonly remote;
  private readonly known = new Set<string>();
  private withLargeFiles?: Clone;

  constructor(
    private readonly site: GitSite,
    private readonly access: Access,
    skipLargeFiles = true,
  ) {
    this.remote = {
      http: transport(site, access, skipLargeFiles),
      url: site.url.replace(/\/$/, ""),
      remote: "origin",
    };
  }

  /** What the host or the library said, without the token. */
  private quote(text: string): string {
    return oneLine(this.access.token ? text.replaceAll(this.access.token, "[token]") : text, 300);
  }

  private async fetch(branch: string, depth: number): Promise<string> {
    const wanted = { ref: tracking(this.site.branch), remoteRef: `refs/heads/${branch}`, singleBranch: true, depth };
    try {
      const { fetchHead } = await git.fetch({ ...this.local, ...this.remote, ...wanted });
      await git.readCommit({ ...this.local, oid: fetchHead ?? "" });
      this.known.add(fetchHead ?? "");
      return fetchHead ?? "";
    } catch (error) {
      // The host has just listed this branch, so it accepts the token and the transfer is what failed.
      throw new TransientError(`Could not fetch ${branch}: ${this.quote(messageOf(error))}`);
    }
  }

  /** The commit that the branch has on the host now, fetched if it is new. */
  async tip(branch: string): Promise<string | undefined> {
    const refs = await git.listServerRefs({ ...this.remote, protocolVersion: 1 });
    const oid = refs.find(({ ref }) => ref === `refs/heads/${branch}`)?.oid;
    return !oid || this.known.has(oid) ? oid : this.fetch(branch, 1);
  }

  /** The branch's own latest commits, newest first: those of merged branches are left out. */
  async history(branch: string, depth: number): Promise<ReadCommitResult[]> {
    const commits: ReadCommitResult[] = [];
    let oid: string | undefined = await this.fetch(branch, depth);
    for (; oid && commits.length < depth; oid = commits.at(-1)?.commit.parent[0])
      commits.push(await git.readCommit({ ...this.local, oid }));
    return commits;
  }

  private async entries(oid: string | undefined): Promise<TreeEntry[]> {
    return oid ? (await git.readTree({ ...this.local, oid })).tree : [];
  }

  /** Every file below a folder of a commit, as its path and its blob. */
  async files(oid: string, folder: string, at = ""): Promise<[path: string, blob: string][]> {
    const found: [string, string][][] = [];
    for (const entry of await this.entries(oid)) {
      const path = at + entry.path;
      const inside = path.startsWith(`${folder}/`);
      if (entry.type === "blob" && inside) found.push([[path, entry.oid]]);
      else if (entry.type === "tree" && (inside || `${folder}/`.startsWith(`${path}/`)))
        found.push(await this.files(entry.oid, folder, `${path}/`));
    }
    return found.flat();
  }

  /** A blob of the main branch. */
  async bytes(oid: string): Promise<Uint8Array> {
    try {
      return (await git.readBlob({ ...this.local, oid })).blob;
    } catch (error) {
      if (codeOf(error) !== "NotFoundError") throw error;
      this.withLargeFiles ??= new Clone(this.site, this.access, false);
      await this.withLargeFiles.tip(this.site.branch);
      return (await git.readBlob({ ...this.withLargeFiles.local, oid })).blob;
    }
  }

  /** The tree with one file written or deleted. Undefined if that leaves it empty. */
  private async edited(
    oid: string | undefined,
    names: string[],
    text: string | undefined,
  ): Promise<string | undefined> {
    const [path = "", ...deeper] = names;
    const entries = await this.entries(oid);
    const old = entries.find((entry) => entry.path === path);
    const tree = entries.filter((entry) => entry !== old);
    if (deeper.length > 0) {
      if (old && old.type !== "tree")
        throw new Error(
          `${path} is a file, link or submodule in the repository. Set target.git.folder to a real folder.`,
        );
      const folder = await this.edited(old?.oid, deeper, text);
      if (folder) tree.push({ mode: "040000", type: "tree", path, oid: folder });
    } else if (text !== undefined) {
      tree.push({
        mode: "100644",
        type: "blob",
        path,
        oid: await git.writeBlob({ ...this.local, blob: Buffer.from(text) }),
      });
    }
    return tree.length > 0 ? git.writeTree({ ...this.local, tree }) : undefined;
  }

  /** Commits, and pushes unless the branch is no longer at `expected`. */
  async push(branch: string, expected: string | undefined, { message, base, edits, parents }: Commit, now: number) {
    let tree: string | undefined = (await git.readCommit({ ...this.local, oid: base })).commit.tree;
    for (const [path, text] of edits) tree = await this.edited(tree, path.split("/"), text);
    tree ??= await git.writeTree({ ...this.local, tree: [] });
    const { authorName: name, authorEmail: email } = this.site;
    const author = { name: oneLine(name), email: oneLine(email), timestamp: Math.floor(now / 1000), timezoneOffset: 0 };
    const commit = { message: `${message}\n`, tree, parent: parents, author, committer: author };
    const oid = await git.writeCommit({ ...this.local, commit });
    await git.writeRef({ ...this.local, ref: "refs/heads/outgoing", value: oid, force: true });
    // The library leaves out of a push whatever the remote's HEAD already has.
    const head = { ref: tracking("HEAD"), value: tracking(this.site.branch), symbolic: true, force: true };
    await git.writeRef({ ...this.local, ...head });
    let said = "";
    try {
      await git.push({
        ...this.local,
        ...this.remote,
        ref: "refs/heads/outgoing",
        remoteRef: `refs/heads/${branch}`,
        onPrePush: ({ remoteRef }) => remoteRef.oid === (expected ?? "0".repeat(40)),
        onMessage: (line) => {
          said += line;
        },
      });
      this.known.add(oid);
    } catch (error) {
      if (!codeOf(error)) throw error;
      const reason = this.quote(`${said} ${messageOf(error)}`);
      if (codeOf(error) !== "GitPushError") throw new TransientError(`The push to ${branch} broke off: ${reason}`);
      throw new Error(
        `The git host rejected the push to ${branch} (${reason}). Let the token's account push to that branch.`,
      );
    }
  }
}
