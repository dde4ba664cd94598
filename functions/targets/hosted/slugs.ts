// Which slug each post gets. Its file asks for one, but another post may have that, or it may be live under another.

import { datedSlug } from "../../content/post.js";
import type { Retraction } from "../../records/retraction.js";
import { cardOf, type Entry } from "./entry.js";
import { entryFromLivePage } from "./live-page.js";
import { folderOf } from "./paths.js";
import type { Site } from "./site.js";

export interface Past {
  /** The entries of the last build. */
  previous: Entry[];
  liveFolders: Set<string>;
  retractions: Retraction[];
}

function withSlug(entry: Entry, slug: string): Entry {
  if (slug === entry.slug) return entry;
  const ownSlug = entry.ownSlug ?? entry.slug;
  const renamed = { ...entry, slug, ownSlug: slug === ownSlug ? undefined : ownSlug };
  return { ...renamed, card: cardOf(renamed) };
}

/** A post keeps a slug that readers have known it by, or under which it was retracted. */
function withKnownSlugs(entries: Entry[], { previous, liveFolders, retractions }: Past): Entry[] {
  const asked = new Set(entries.map(({ ownSlug, slug }) => ownSlug ?? slug));
  const retracted = new Set(retractions.map(({ slug }) => slug));
  const renamedBefore = new Map(previous.filter(({ ownSlug }) => ownSlug).map((entry) => [entry.key, entry]));
  const isKnown = (slug?: string) =>
    slug && !asked.has(slug) && (liveFolders.has(`posts/${slug}/`) || retracted.has(slug));
  return entries.map((entry) => {
    if (!entry.date) return entry;
    const slug = entry.ownSlug ?? entry.slug;
    // Its date may have been changed since.
    const before = renamedBefore.get(entry.key);
    const others = [
      before?.ownSlug === slug ? before.slug : undefined,
      entry.formerSlug,
      datedSlug({ ...entry, slug }),
    ];
    return withSlug(entry, others.find(isKnown) ?? slug);
  });
}

/** The date of the post that is live with this slug, or else of the earliest. */
async function dateOfHolder(site: Site, rivals: [Entry, ...Entry[]], past: Past, previous: Map<string, Entry>) {
  const folder = folderOf(rivals[0]);
  if (!past.liveFolders.has(folder)) return rivals[0].date;
  const live = previous.get(folder) ?? (await entryFromLivePage(site, folder));
  const holder = rivals.find(({ key }) => key === live?.key) ?? rivals.find(({ date }) => date === live?.date);
  return (holder ?? rivals[0]).date;
}

/** Pass the entries oldest first. Of posts with one slug on different dates, all but one get their dates appended. */
export async function assignSlugs(site: Site, read: Entry[], past: Past): Promise<Entry[]> {
  const entries = withKnownSlugs(read, past);
  const bySlug = new Map<string, [Entry, ...Entry[]]>();
  for (const entry of entries.filter(({ date, draft }) => date && !draft)) {
    const rivals = bySlug.get(entry.slug);
    if (rivals) rivals.push(entry);
    else bySlug.set(entry.slug, [entry]);
  }
  // A retraction goes by the slug, and must not be escaped by getting another.
  const isRetracted = ({ slug }: Entry) => past.retractions.some((retraction) => retraction.slug === slug);
  const contested = [...bySlug.values()].filter((rivals) => rivals.length > 1 && !isRetracted(rivals[0]));
  if (contested.length === 0) return entries;

  const previous = new Map(past.previous.filter(({ draft }) => !draft).map((entry) => [folderOf(entry), entry]));
  const toBeDated = new Set<Entry>();
  for (const rivals of contested) {
    const holdersDate = await dateOfHolder(site, rivals, past, previous);
    for (const rival of rivals) if (rival.date !== holdersDate) toBeDated.add(rival);
  }
  return entries.map((entry) => (toBeDated.has(entry) ? withSlug(entry, datedSlug(entry)) : entry));
}
