import type { Article } from "../content/article.js";
import { bodyOf } from "../content/article-markdown.js";
import { descriptionFrom } from "../content/description.js";
import type { Post } from "../content/post.js";
import { sha256 } from "../platform/text.js";
import type { Decision, Draft, Edit, PassedStage, Wording } from "./draft.js";

export const wordingOfArticle = (article: Article): Wording => ({
  title: article.title.text,
  description: article.description.text,
  body: bodyOf(article),
});

function withChosenPictures(article: Article, chosen: string[] = []): Article {
  const blocks = article.blocks.map((block) =>
    block.kind === "picture" && chosen.includes(block.name) ? { ...block, heldBack: undefined } : block,
  );
  return { ...article, blocks };
}

/** The text that would be published: the owner's edit, or else the writer's. */
export function wordingOf({ article, decision }: { article: Article; decision?: Decision }): Required<Edit> {
  const { edit, pictures } = decision?.verdict === "approved" ? decision : {};
  return { ...(edit ?? wordingOfArticle(withChosenPictures(article, pictures))), tags: edit?.tags ?? article.tags };
}

/** Everything that a reader would see, as one text. */
export const publicTextOf = ({ title, description, tags, body }: Required<Edit>): string =>
  [title, description, tags.join(", "), body].join("\n");

/** Names the writer's exact text in this draft, and no other draft's. Review links and the evidence hold it. */
export const fingerprintOf = (draft: Draft<PassedStage>): string =>
  sha256(JSON.stringify([draft.run_id, draft.source.sha256, draft.article])).slice(0, 32);

export function postOf(draft: Draft<PassedStage>, place: Pick<Post, "slug" | "date">, wasReviewed: boolean): Post {
  const post = { ...wordingOf(draft), slug: place.slug, date: place.date, corrections: [] };
  // The site makes this very description by itself, and then it follows the owner's later edits.
  const isOpening = draft.model === "verbatim" && post.description === descriptionFrom(post.body);
  if (draft.model === "verbatim") return isOpening ? { ...post, description: "" } : post;
  return { ...post, ai: wasReviewed ? "reviewed" : "unreviewed" };
}
