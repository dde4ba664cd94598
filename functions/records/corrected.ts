import { AS_MARKDOWN } from "../platform/records.js";
import type { Files } from "../platform/seams.js";

// Each corrected post is kept under a name that says how many notes it has. A post's file with fewer has come from a
// backup that is older than the correction.

const FOLDER = "evidence/corrected/";
/** tides.2.md */
const KEPT_TEXT = /^([^/]+)\.(\d+)\.md$/;

export interface Corrected {
  notes: number;
  key: string;
}

export async function keepCorrected(files: Files, slug: string, notes: number, text: string): Promise<void> {
  await files.put(`${FOLDER}${slug}.${notes}.md`, text, AS_MARKDOWN);
}

/** The latest correction of each post, by slug. */
export async function listCorrected(files: Files): Promise<Map<string, Corrected>> {
  const latest = new Map<string, Corrected>();
  for (const { key } of await files.list(FOLDER)) {
    const [, name, count] = KEPT_TEXT.exec(key.slice(FOLDER.length)) ?? [];
    const slug = name?.normalize();
    const notes = Number(count);
    if (slug && notes > (latest.get(slug)?.notes ?? 0)) latest.set(slug, { notes, key });
  }
  return latest;
}
