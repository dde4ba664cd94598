import type { Entry } from "./entry.js";
import { SourceChangedError } from "./errors.js";
import { readLiveArticle } from "./live-page.js";
import { folderOf } from "./paths.js";
import { readAgain } from "./read-entry.js";
import type { Site } from "./site.js";
import type { ShownPost } from "./theme/article.js";

/** A post's page, the search and the feed each need its prose. Up to this much is kept between them. */
const MAX_CHARACTERS_KEPT = 60_000_000;

export type ProseLoader = (entry: Entry) => Promise<ShownPost>;

/** Gives an entry with its prose, which is read from its file unless the snapshot has it. It is for one deploy. */
export function proseLoader(site: Site): ProseLoader {
  const loaded = new Map<Entry, string>();
  let charactersKept = 0;
  return async (entry) => {
    if (entry.prose !== undefined) return entry as ShownPost;
    if (entry.kept) {
      const keptArticle = await readLiveArticle(site, folderOf(entry));
      if (keptArticle) return { ...entry, prose: "", keptArticle };
      throw new SourceChangedError(entry.key);
    }
    const prose = loaded.get(entry) ?? (await readAgain(site, entry))?.entry.prose;
    if (prose === undefined) throw new SourceChangedError(entry.key);
    charactersKept += loaded.has(entry) ? 0 : prose.length;
    if (charactersKept <= MAX_CHARACTERS_KEPT) loaded.set(entry, prose);
    return { ...entry, prose };
  };
}
