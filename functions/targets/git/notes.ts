import { tidy } from "../../content/fields.js";
import type { Post } from "../../content/post.js";
import { wordsFor } from "../../content/words.js";
import { literal } from "./escape.js";

/** The correction notes and the AI note as Markdown paragraphs: the owner's theme knows nothing of them. */
export function notesOf({ ai, corrections }: Pick<Post, "ai" | "corrections">, language: string): string[] {
  const words = wordsFor(language);
  return [
    ...corrections.map(({ date, note }) => `**${words.correction} (${date}):** ${literal(tidy(note))}`),
    ...(ai ? [`*${ai === "reviewed" ? words.aiReviewed : words.aiUnreviewed}*`] : []),
  ];
}
