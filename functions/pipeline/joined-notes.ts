// Turns a matched draft and its notes into one file.

import { picturesOfSource } from "../actions/source-pictures.js";
import { MAX_BRIEF_CHARACTERS } from "../inbox/brief.js";
import { type MadeSource, madeName, madeText } from "../inbox/made-source.js";
import type { Platform } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import type { Note, SavedDraft } from "../records/draft.js";

const BETWEEN_NOTES = "---";

/** A note whose file has changed meanwhile goes in as it was read, without pictures. */
async function withPictures(platform: Platform, { source, text, has_pictures }: Note) {
  const file = has_pictures ? await platform.files.get(source.key) : undefined;
  const isSame = file && sha256(file.body) === source.sha256;
  return isSame ? picturesOfSource(platform, source.key, file.body) : { text, pictures: [] };
}

/** All the notes' briefs, or the first if they are too long together. */
function briefOf(notes: Note[]): string | undefined {
  const briefs = [...new Set(notes.flatMap(({ angle }) => angle ?? []))];
  const together = briefs.join("\n");
  return together.length <= MAX_BRIEF_CHARACTERS ? together || undefined : briefs[0];
}

export async function joinedNotesOf(platform: Platform, draft: SavedDraft<"matched">, id: string): Promise<MadeSource> {
  const notes: Note[] = [draft, ...draft.notes];
  const shareDate = notes.every(({ source_date }) => source_date === draft.source_date);
  const texts: string[] = [];
  const pictures: MadeSource["pictures"] = [];
  for (const note of notes) {
    const illustrated = await withPictures(platform, note);
    const dateLine = note.source_date && !shareDate ? `${note.source_date}\n\n` : "";
    texts.push(dateLine + illustrated.text);
    pictures.push(...illustrated.pictures);
  }
  const date = shareDate ? draft.source_date : undefined;
  return {
    name: madeName(draft.source.key, `${notes.length} notes`),
    text: madeText({ id }, { date }, [texts.join(`\n\n${BETWEEN_NOTES}\n\n`)]),
    brief: briefOf(notes),
    pictures,
  };
}
