import { type Post, parsePost, postKey } from "../../content/post.js";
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
