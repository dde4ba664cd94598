import { type Post, parsePost, postKey } from "../../content/post.js";
import { bodyBlocks } from "./blocks.js";
import type { Surroundings } from "./inline.js";
import { noteBlocks } from "./notes.js";
import type { Site } from "./site.js";

/** A post in dawnpost's own form, as in `posts/`. */
export interface Copy {
  text: string;
  post: Post;
}

export const copyOf = ({ settings }: Site, place: Pick<Post, "slug" | "date">, text: string): Copy => ({
  text,
  post: parsePost(postKey(place), text, settings.schedule.timeZone),
});

/** The post as WordPress gets it: its blocks, and then its notes. */
export const contentOf = ({ post, text }: Copy, around: Surroundings): string =>
  [...bodyBlocks(post, around), ...noteBlocks(post, text, around.language)].join("\n\n");
