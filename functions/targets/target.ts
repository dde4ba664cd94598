import type { Post } from "../content/post.js";
import type { JobResult } from "../jobs/spec.js";
import type { DoctorCheck } from "../platform/doctor.js";

export interface ListedPost extends Pick<Post, "slug" | "date" | "title"> {
  /** False for a draft, a future post or an expired one. */
  published: boolean;
  /** True if it is marked as a draft or as private, and so takes no day. */
  draft?: boolean;
  /** Its file in `posts/`, where the target knows it. Otherwise it is the usual one for its date and slug. */
  key?: string;
  /** True if its file is broken or gone, and readers get its last good page. */
  isKept?: boolean;
  /** Set only if readers can see the post today. */
  shown?: Pick<Post, "description" | "tags"> & { isByOwner: boolean };
}

/** One of the owner's files that is not published as it is. */
export interface FileProblem {
  kind: "broken" | "placeholder" | "copy" | "material" | "retracted" | "uncorrected" | "missing";
  key: string;
  /** A line for the owner, which names the file. */
  text: string;
  /** For a copy that only the file beside it gives away: that file's key. */
  original?: string;
}

export interface Survey {
  /** Oldest first. */
  posts: ListedPost[];
  /** Whether the live site shows the posts, pages and settings as they are now. */
  upToDate: boolean;
  problems: FileProblem[];
}

/** A post whose file in `posts/`, at `key`, has just been added, changed or removed. */
export interface PostChange {
  kind: "post" | "correct" | "retract";
  slug: string;
  key: string;
}

/** What readers should find at a post's address. */
export interface Expectation extends Pick<Post, "slug" | "date"> {
  key: string;
  /** The post's file. */
  text: string;
  /** True if they should find it no more. */
  isRetracted: boolean;
}

export interface BuildOptions {
  /** Read every post and write every file, whatever the caches say. */
  full?: boolean;
  /** Look at what the public site holds instead of trusting the record, and restore what is missing there. */
  audit?: boolean;
  /** Fail if a file is broken. Otherwise it is passed over, and the owner is told. */
  strict?: boolean;
  /** Remove the pages of missing files, however many they are. */
  prune?: boolean;
}

export interface FileCounts {
  written: number;
  removed: number;
  /** A line for each article that left the site without being retracted. */
  removals?: string[];
  /** How many articles stay although their files are missing. */
  missing?: number;
}

/** Shows a held draft on the host's preview. Publishing it from there is the owner's approval. */
export interface Staging {
  /** `pictures` has the content of the source's pictures, by name. */
  stage(post: Post, pictures: Map<string, Uint8Array>): Promise<void>;
  unstage(slug: string): Promise<void>;
  /** Where the owner finds it. */
  branch: string;
}

/** For a target whose site dawnpost builds itself. Without it, `dawnpost build` says that the host does. */
export interface OwnSite {
  isBuilt(): Promise<boolean>;
  /** A line for each broken link, missing picture, unknown shortcode and file that the last build passed over. */
  report(): Promise<string[]>;
  /** Builds the site with no run and no lock, which suits only a folder that has just been made. */
  buildAlone(): Promise<void>;
}

/** What a target wants to remember from one step of a run to the next. It may change it, and nobody else reads it. */
export type TargetNotes = Record<string, boolean | undefined>;

/** Where posts go. `posts/` holds each post that dawnpost published, whatever the target. Every call can be repeated. */
export interface Target {
  survey(): Promise<Survey>;
  /**
   * The posts as of the last build, without reading them or asking a host. Undefined if nothing is known that way. It
   * gives the very same list until that changes.
   */
  recallPosts(): Promise<ListedPost[] | undefined>;
  takenSlugs(): Promise<string[]>;
  /** The days that posts take, future ones included. It is for a forecast, so it never fails and may know of none. */
  takenDays(): Promise<string[]>;
  /** A post's file as the owner last edited it. */
  textOf(post: ListedPost): Promise<string | undefined>;
  /** The text below a post's title as it was last published, without regard to edits since. */
  publishedTextOf(post: ListedPost): Promise<string | undefined>;
  /**
   * For a host on which the owner edits posts too: the text that a correction was made from, so that only its changes
   * are carried over. Throws UsageError if they clash with the owner's. `isFromTextOf` is false for a file of unknown age.
   */
  basisOfCorrection?(post: ListedPost, corrected: string, isFromTextOf: boolean): Promise<string>;
  /** For a host on which a post's address can change: the slug of the post that the owner means by `name`. */
  slugMeantBy?(name: string): Promise<string>;
  /** Throws UsageError if the host would not let this change succeed. */
  requireAmendable?(post: ListedPost, kind: "correct" | "retract"): Promise<void>;
  /** Where readers find a post. A host may assign it, so this may have to ask. */
  addressOf(post: Pick<Post, "slug" | "date">): Promise<string>;
  /** What a new post's Markdown puts in `[words](…)` to lead to this one. Undefined if no address is known to work. */
  linkTo(post: ListedPost): Promise<string | undefined>;

  /** Prepares a deploy, and makes nothing public. With no change, it is for the owner's own edits. */
  build(change: PostChange | undefined, options: BuildOptions): Promise<void>;
  /** Makes the live site agree with `posts/`. It gives counts where it writes files itself. */
  deploy(change: PostChange | undefined, options: BuildOptions): Promise<FileCounts | undefined>;

  /** What readers get instead of what is expected, or undefined once they get that. */
  whyNotLive(expected: Expectation): Promise<string | undefined>;
  /** How long a change may take to be live, unless `verify.timeoutSeconds` says otherwise. */
  patienceSeconds: number;
  /** The first sentence of the error when it is not live by then. */
  describeNotLive(slug: string): string;

  /** The daily site check. It throws unless the site is served. `lastPosted` is the slug of dawnpost's latest post. */
  checkSite(lastPosted: string | undefined): Promise<JobResult>;
  doctorChecks: DoctorCheck[];

  staging?: Staging;
  ownSite?: OwnSite;
}
