// Live means live: which articles stay on the site although their files no longer say so.

import pMap from "p-map";
import { slugByName } from "../../content/post.js";
import { holdsFor, type Retraction } from "../../records/retraction.js";
import type { FileProblem } from "../target.js";
import { type Entry, isPublished } from "./entry.js";
import { entryFromLivePage } from "./live-page.js";
import { articleFoldersAmong, folderOf } from "./paths.js";
import type { UnusableFile } from "./read-folders.js";
import { CONCURRENCY, type Site } from "./site.js";
import { foldersAbove } from "./source-files.js";

/** More files than this are not deleted in one go by someone who means it. */
const MOST_REMOVED_AT_ONCE = 5;

export interface Circumstances {
  today: string;
  /** The entries of the files that are published, or will be or have been. */
  accepted: Entry[];
  /** The entries of retracted posts, copies and rivals for an address. */
  passedOver: Entry[];
  unusable: UnusableFile[];
  retractions: Retraction[];
  /** The entries of the last build. */
  previous: Entry[];
  /** The folders of the articles on the public site. */
  liveFolders: Set<string>;
  /** The owner has confirmed that missing files are meant to be gone. */
  prune?: boolean;
}

export async function listLiveFolders({ publicFiles }: Site): Promise<Set<string>> {
  return articleFoldersAmong((await publicFiles.list("")).map(({ key }) => key));
}

/** The last known entries of the live articles that no readable file, and no retraction, accounts for. */
async function findOrphans(site: Site, now: Circumstances): Promise<Entry[]> {
  const readable = [...now.accepted, ...now.passedOver];
  const folders = new Set(now.liveFolders);
  for (const entry of readable) folders.delete(folderOf(entry));
  if (folders.size === 0) return [];

  // After a restore from a backup, the record may know of pages that are no longer there.
  const reallyLive = await listLiveFolders(site);
  const previousByFolder = new Map(now.previous.map((entry) => [folderOf(entry), entry]));
  const lastEntryFor = async (folder: string) => previousByFolder.get(folder) ?? entryFromLivePage(site, folder);
  const stillThere = [...folders].filter((folder) => reallyLive.has(folder));
  const entries = await pMap(stillThere, lastEntryFor, { concurrency: CONCURRENCY });

  const readableKeys = new Set(readable.map(({ key }) => key));
  const hasNewSlug = ({ key }: Entry) => readableKeys.has(key);
  const isRetracted = (entry: Entry) => entry.date !== "" && now.retractions.some((each) => holdsFor(each, entry));
  return entries.filter((entry) => entry !== undefined).filter((entry) => !hasNewSlug(entry) && !isRetracted(entry));
}

/** All of several posts, all of several pages, or many of either, look like a folder that was moved or has not synced. */
function looksLikeAccident(newlyMissing: Entry[], { accepted, liveFolders }: Circumstances): boolean {
  if (newlyMissing.length > MOST_REMOVED_AT_ONCE) return true;
  const stillLive = accepted.filter((entry) => liveFolders.has(folderOf(entry)));
  return ["posts/", "pages/"].some((folder) => {
    const isInFolder = ({ key }: Entry) => key.startsWith(folder);
    return newlyMissing.filter(isInFolder).length > 1 && !stillLive.some(isInFolder);
  });
}

const folderByName = (key: string) => `${key.startsWith("posts/") ? "posts/" : ""}${slugByName(key)}/`;

/** Its page is all that is left to go by. Its references stay, since that page may show pictures from static/. */
function keptAs(kept: Entry["kept"], entry: Entry): Entry {
  return { ...entry, kept, isEarly: true, prose: undefined, embedded: undefined };
}

interface Verdict {
  kept: Entry[];
  /** Those whose files are missing, and which are not kept. */
  leaving: Entry[];
  problems: FileProblem[];
}

/** The live articles whose files are broken, in the cloud or missing, and which keep their pages. */
export async function keepLive(site: Site, now: Circumstances): Promise<Verdict> {
  const orphans = await findOrphans(site, now);
  const unusable = now.unusable.filter(({ kind }) => kind !== "copy");
  const byKey = new Map(unusable.map((file) => [file.key, file]));
  // A file may have been moved as well, and then only its name says whose it is.
  const byName = new Map(
    unusable.filter(({ key }) => !key.endsWith("/")).map((file) => [folderByName(file.key), file]),
  );

  const kept: Entry[] = [];
  const missing: Entry[] = [];
  for (const entry of orphans) {
    const file = byKey.get(entry.key) ?? byName.get(folderOf(entry));
    if (file) kept.push({ ...keptAs("unusable", entry), key: file.key, draft: entry.draft || file.looksPrivate });
    else if (foldersAbove(entry.key).some((folder) => byKey.has(folder))) kept.push(keptAs("unusable", entry));
    else if (isPublished({ ...entry, isEarly: true }, now.today) && !now.prune) missing.push(entry);
  }

  const isAccident = looksLikeAccident(
    missing.filter((entry) => entry.kept !== "missing"),
    now,
  );
  const stays = (entry: Entry) => isAccident || entry.kept === "missing";
  const staying = missing.filter(stays);
  return {
    kept: [...kept, ...staying.map((entry) => keptAs("missing", entry))],
    leaving: missing.filter((entry) => !stays(entry)).map((entry) => keptAs("missing", entry)),
    problems: staying.map(({ key }) => ({ kind: "missing", key, text: key })),
  };
}
