import { tidy } from "../../content/fields.js";
import type { Post } from "../../content/post.js";
import { wordsFor } from "../../content/words.js";
import { escapePlainText } from "./escape.js";

/** The correction notes and the AI note as Markdown paragraphs, since the owner's theme does not show those fields. */
export function notesOf({ ai, corrections }: Pick<Post, "ai" | "corrections">, language: string): string[] {
  const words = wordsFor(language);
  const notes = corrections.map(
    ({ date, note }) => `**${words.correction} (${date}):** ${escapePlainText(tidy(note))}`,
  );
  if (ai) {
    const disclosure = ai === "reviewed" ? words.aiReviewed : words.aiUnreviewed;
    notes.push(`*${disclosure}*`);
  }
  return notes;
}
