// Which files are not published although they can be read: retracted posts, copies, what is left of a bundle, and
// rivals for an address.

import { possibleOriginalOf } from "../../content/copies.js";
import { bundleOf, postKey, slugByName } from "../../content/post.js";
import { holdsFor, type Retraction } from "../../records/retraction.js";
import type { FileProblem } from "../target.js";
import type { Entry } from "./entry.js";
import { folderOf, SITE_FOLDERS } from "./paths.js";

/** Files that were held back because of another file. They stay so when that one changes or goes. */
export interface HeldBack {
  /** Each copy's key, with its title. A new title makes it a post of its own. */
  copies: Record<string, string>;
  /** The keys of bundles' working material. */
  material: string[];
}

export interface Background {
  retractions: Retraction[];
  /** The entries of the last build, and what it held back. */
  previous: Entry[];
  heldBack: HeldBack;
}

export interface Sorted {
  accepted: Entry[];
  passedOver: { entry: Entry; problem: FileProblem }[];
}

function retractionOf(entry: Entry, retractions: Retraction[]): Retraction | undefined {
  if (!entry.date) return undefined;
  // A run may publish the same text again, under a slug and a name of its own.
  const isRenamedCopy = ({ revision }: Retraction) =>
    entry.revision.startsWith(revision) && entry.key !== postKey(entry);
  const isFromBundle = ({ slug, bundleFiles }: Retraction) =>
    bundleFiles.some((name) => {
      const folder = entry.key.slice(0, -name.length);
      return entry.key.endsWith(`/${name}`) && slugByName(`${folder}index.md`) === slug;
    });
  return retractions.find((each) => holdsFor(each, entry) || isRenamedCopy(each) || isFromBundle(each));
}

/** The key of the file that this one is a copy of. */
function originalOf({ key, title, date }: Entry, byKey: Map<string, Entry>, { copies }: HeldBack): string | undefined {
  const originalKey = possibleOriginalOf(key);
  if (!originalKey || copies[key] === title) return originalKey;
  const original = byKey.get(originalKey);
  return original?.title === title && original.date === date ? originalKey : undefined;
}

/** Pass the entries oldest first. Of two with one address, the one that had it keeps it, and otherwise the older one. */
export function passOver(entries: Entry[], { retractions, previous, heldBack }: Background): Sorted {
  const byKey = new Map(entries.map((entry) => [entry.key, entry]));
  const material = new Set(heldBack.material);
  const holders = new Map(SITE_FOLDERS.map((folder) => [folder, "the site itself"]));
  function problemWith(entry: Entry): FileProblem | undefined {
    const { key } = entry;
    const retraction = retractionOf(entry, retractions);
    if (retraction) return { kind: "retracted", key, text: `${bundleOf(key) ?? key} (see ${retraction.key})` };
    if (material.has(key)) return { kind: "material", key, text: key };
    const original = originalOf(entry, byKey, heldBack);
    if (original) return { kind: "copy", key, text: key, original };
    if (entry.draft) return undefined;

    const holder = holders.get(folderOf(entry));
    if (!holder) {
      holders.set(folderOf(entry), key);
      return undefined;
    }
    const text = `${key} would have the same address as ${holder}. Rename it, or give it another slug.`;
    return { kind: "broken", key, text };
  }

  const owners = new Set(previous.filter(({ draft }) => !draft).map(({ key }) => key));
  const isOwner = ({ key }: Entry) => owners.has(key);
  const problems = new Map<Entry, FileProblem>();
  for (const entry of [...entries.filter(isOwner), ...entries.filter((entry) => !isOwner(entry))]) {
    const problem = problemWith(entry);
    if (problem) problems.set(entry, problem);
  }
  return {
    accepted: entries.filter((entry) => !problems.has(entry)),
    passedOver: [...problems].map(([entry, problem]) => ({ entry, problem })),
  };
}

/** The copies among these, as `HeldBack` has them. */
export function copiesIn({ passedOver }: Sorted): HeldBack["copies"] {
  const copies = passedOver.filter(({ problem }) => problem.kind === "copy");
  return Object.fromEntries(copies.map(({ entry }) => [entry.key, entry.title]));
}
