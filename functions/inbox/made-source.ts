// The Markdown file of a part, or of joined notes.

import { parse } from "node:path/posix";
import { quoted } from "../content/fields.js";
import { type Origin, originLine } from "./origin.js";
import { nameOf } from "./queue.js";

export interface MadeSource {
  name: string;
  text: string;
  brief?: string;
  /** The files that `text` refers to as pictures/<name>. */
  pictures: { name: string; bytes: Uint8Array }[];
}

/** Between a part's context and its own passages. The writer's prompt names it. */
export const AFTER_CONTEXT = "* * *";

/** At four bytes each, they leave room for the rest of a file's name. */
const MAX_STEM_CHARACTERS = 48;

export const madeName = (originalKey: string, suffix: string): string =>
  `${[...parse(nameOf(originalKey)).name].slice(0, MAX_STEM_CHARACTERS).join("")} (${suffix}).md`;

export function madeText(origin: Origin, fields: { date?: string; subject?: string }, blocks: string[]): string {
  const lines = [originLine(origin)];
  if (fields.date) lines.push(`date: ${fields.date}`);
  if (fields.subject) lines.push(`subject: ${quoted(fields.subject)}`);
  return `---\n${lines.join("\n")}\n---\n\n${blocks.join("\n\n")}\n`;
}
