import type { Post } from "../content/post.js";
import type { Platform } from "../platform/seams.js";
import type { Scope } from "./hosted/snapshot.js";

export type Listed = Pick<Post, "slug" | "date" | "title"> & { published: boolean; draft?: boolean; key?: string };

/** Where posts go: the site that dawnpost hosts, or the owner's repository. `posts/` holds each post either way. */
export interface Target {
  /** Every post, oldest first, and whether the live site shows them as they are. */
  survey(): Promise<{ posts: Listed[]; upToDate: boolean; isCached?: boolean }>;
  /** The slugs in use. `isCached` is what this run's survey said. */
  slugs(isCached: boolean): Promise<string[]>;
  /** A post's file as the owner last edited it. */
  textOf(post: Listed): Promise<string | undefined>;
  build(scope: Scope): Promise<void>;
  /** Makes the live site agree with `posts/`, where this post's file has changed or gone. */
  deploy(change?: { kind: "post" | "correct" | "retract"; slug: string; key: string }): Promise<void>;
  urlOf(post: Pick<Post, "slug" | "date">, siteUrl: string): string;
  /** Whether a page shows this revision of a post's file. */
  shows(html: string, key: string, text: string): boolean;
  /** For the host's preview of a held draft, where the owner has a staging branch. */
  stage?(post: Post): Promise<void>;
  unstage?(slug: string): Promise<void>;
}

export async function targetOf(platform: Platform): Promise<Target> {
  return platform.settings.target
    ? (await import("./git/target.js")).gitTarget(platform, platform.settings.target.git)
    : (await import("./hosted/target.js")).hostedTarget(platform);
}
