// The correction notes and the AI note. They end the post, since a theme knows nothing of them.

import { tidy } from "../../content/fields.js";
import { type Correction, type Post, revisionOf } from "../../content/post.js";
import { wordsFor } from "../../content/words.js";
import { block } from "./blocks.js";
import { inertProse } from "./text.js";

export const AI_NOTE = "dawnpost-ai-note";
export const CORRECTION_NOTE = "dawnpost-correction";

/** A correction's note has this class. It outlasts the owner's edits, and shows that the correction has arrived. */
export const revisionClassOf = (fileText: string): string => `dawnpost-revision-${revisionOf(fileText)}`;

const noteBlock = (className: string, html: string) =>
  block("paragraph", `<p class="${className}">${html}</p>`, { className });

export function correctionBlock({ date, note }: Correction, fileText: string, language: string): string {
  const html = `<strong>${wordsFor(language).correction} (<span dir="ltr">${date}</span>):</strong> ${inertProse(tidy(note))}`;
  return noteBlock(`${CORRECTION_NOTE} ${revisionClassOf(fileText)}`, html);
}

export function noteBlocks({ ai, corrections }: Post, fileText: string, language: string): string[] {
  const words = wordsFor(language);
  const notes = corrections.map((correction) => correctionBlock(correction, fileText, language));
  const disclosure = ai === "reviewed" ? words.aiReviewed : words.aiUnreviewed;
  return ai ? [...notes, noteBlock(AI_NOTE, `<em>${inertProse(disclosure)}</em>`)] : notes;
}
