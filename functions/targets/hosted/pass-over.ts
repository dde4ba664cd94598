// Which files are not published although they can be read: retracted posts, copies, and rivals for an address.

import { possibleOriginalOf } from "../../content/copies.js";
import { postKey } from "../../content/post.js";
import { holdsFor, type Retraction } from "../../records/retraction.js";
import type { FileProblem } from "../target.js";
import type { Entry } from "./entry.js";
import { folderOf, SITE_FOLDERS } from "./paths.js";

export interface Sorted {
  accepted: Entry[];
  passedOver: { entry: Entry; problem: FileProblem }[];
}

function retractionOf(entry: Entry, retractions: Retraction[]): Retraction | undefined {
  if (!entry.date) return undefined;
  // A run may publish the same text again, under a slug and a name of its own.
  const isRenamedCopy = ({ revision }: Retraction) =>
    entry.revision.startsWith(revision) && entry.key !== postKey(entry);
  return retractions.find((retraction) => holdsFor(retraction, entry) || isRenamedCopy(retraction));
}

/** The key of the file that this one is a copy of. */
function originalOf({ key, title, date }: Entry, entriesByKey: () => Map<string, Entry>): string | undefined {
  const originalKey = possibleOriginalOf(key);
  const original = originalKey ? entriesByKey().get(originalKey) : undefined;
  return original?.title === title && original.date === date ? originalKey : undefined;
}

/**
 * Pass the entries oldest first. Of two with one address, the one whose key is in `owners` keeps it, and otherwise the
 * older one.
 */
export function passOver(entries: Entry[], retractions: Retraction[], owners: Set<string>): Sorted {
  const problems = new Map<Entry, FileProblem>();
  let byKey: Map<string, Entry> | undefined;
  function entriesByKey() {
    byKey ??= new Map(entries.map((entry) => [entry.key, entry]));
    return byKey;
  }

  const holders = new Map(SITE_FOLDERS.map((folder) => [folder, "the site itself"]));
  function problemWith(entry: Entry): FileProblem | undefined {
    const { key } = entry;
    const retraction = retractionOf(entry, retractions);
    if (retraction) return { kind: "retracted", key, text: `${key} (see ${retraction.key})` };
    const original = originalOf(entry, entriesByKey);
    if (original) return { kind: "copy", key, text: key, original };
    if (entry.draft) return undefined;

    const holder = holders.get(folderOf(entry));
    const text = `${key} would have the same address as ${holder}. Rename it, or give it another slug.`;
    if (holder) return { kind: "broken", key, text };
    holders.set(folderOf(entry), key);
    return undefined;
  }

  const isOwner = ({ key }: Entry) => owners.has(key);
  for (const entry of [...entries.filter(isOwner), ...entries.filter((entry) => !isOwner(entry))]) {
    const problem = problemWith(entry);
    if (problem) problems.set(entry, problem);
  }
  return {
    accepted: entries.filter((entry) => !problems.has(entry)),
    passedOver: [...problems].map(([entry, problem]) => ({ entry, problem })),
  };
}
