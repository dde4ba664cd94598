import type { Article } from "../content/article.js";

/** A picture that the judge did not clear stays in the article, unshown, for a person to decide on. */
export function withPicturesHeldBack(article: Article, reasonFor: (name: string) => string | undefined): Article {
  const blocks = article.blocks.map((block) =>
    block.kind === "picture" ? { ...block, heldBack: block.heldBack ?? reasonFor(block.name) } : block,
  );
  return { ...article, blocks };
}
