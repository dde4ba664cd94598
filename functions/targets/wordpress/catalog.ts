// The site's posts. A cache of the older ones keeps a run's requests few, however long the site is.

import pMap from "p-map";
import { encodeRecord, getRecord } from "../../platform/records.js";
import type { Files } from "../../platform/seams.js";
import type { Api, Query } from "./api.js";
import { DELIVERIES_FOLDER, type Delivery } from "./deliveries.js";
import { POSTS, type Status } from "./posts.js";
import type { Site } from "./site.js";
import { tagNamesOf } from "./tags.js";
import { plainTextOf } from "./text.js";

const CACHE = ".dawnpost/wordpress/catalog.json";
/** How many of the newest posts, and of those last changed, each look fetches. */
const RECENT = 30;
const RECORDS_AT_ONCE = 16;
const MAX_EXCERPT_LENGTH = 300;
const NOT_PUBLIC: Status[] = ["future", "draft", "pending", "private", "trash"];

interface Listed {
  id: number;
  guid: { rendered: string };
  slug: string;
  status: Status;
  date_gmt: string;
  modified_gmt: string;
  link: string;
  title: { rendered: string };
  excerpt?: { rendered: string; protected: boolean };
  tags?: number[];
}

const BARE_FIELDS = "id,guid,slug,status,date_gmt,modified_gmt,link,title";
const FIELDS = `${BARE_FIELDS},excerpt,tags`;

function summaryOf({ id, guid, slug, status, date_gmt, modified_gmt, link, title, excerpt, tags = [] }: Listed) {
  return {
    id,
    guid: guid.rendered,
    slug,
    status,
    publishedAt: Date.parse(`${date_gmt}Z`),
    modified: modified_gmt,
    link,
    title: plainTextOf(title.rendered),
    excerpt: plainTextOf(excerpt?.rendered ?? "").slice(0, MAX_EXCERPT_LENGTH),
    isProtected: excerpt?.protected === true,
    tags,
  };
}

export type Summary = ReturnType<typeof summaryOf>;

export type DeliveryCard = Pick<Delivery, "slug" | "date" | "post" | "isOwners" | "isRetracted"> & {
  key: string;
  version: string;
};

interface Cache {
  siteUrl: string;
  published: Summary[];
  /** By how many WordPress's count exceeds its list. A plugin may hide posts from the one and not from the other. */
  unlisted: number;
  tagNames: [number, string][];
  deliveries: DeliveryCard[];
}

export interface Catalog {
  posts: Summary[];
  tagNames: Map<number, string>;
  deliveries: DeliveryCard[];
}

async function listPosts(api: Api, query: Query) {
  const { items, total } = await api.list<Listed>(POSTS, { _fields: FIELDS, ...query });
  return { posts: items.map(summaryOf), total };
}

const withoutRepeats = (posts: Summary[]) =>
  [...new Map(posts.map((post) => [post.id, post])).values()].sort((a, b) => a.id - b.id);

/** The cache with the recent changes, or the whole list anew if those do not account for WordPress's count. */
async function publishedPosts(api: Api, cache: Cache | undefined, notPublic: Summary[]) {
  // A scheduled post does not count as changed when it appears, so the newest are fetched too.
  const newest = await listPosts(api, { orderby: "date", per_page: RECENT });
  const { total } = newest;
  if (total < RECENT) return { published: withoutRepeats(newest.posts), unlisted: 0 };

  if (cache) {
    const changed = (await listPosts(api, { orderby: "modified", per_page: RECENT })).posts;
    const earliest = changed.at(-1);
    const hasAllChanges = cache.published.some(
      ({ id, modified }) => id === earliest?.id && modified === earliest.modified,
    );
    const withdrawn = new Set(notPublic.map(({ id }) => id));
    const remaining = cache.published.filter(({ id }) => !withdrawn.has(id));
    const published = withoutRepeats([...remaining, ...changed, ...newest.posts]);
    if (hasAllChanges && published.length + cache.unlisted === total) return { published, unlisted: cache.unlisted };
  }
  const all = await api.listAll<Listed>(POSTS, { _fields: FIELDS });
  const published = withoutRepeats([...all.map(summaryOf), ...newest.posts]);
  return { published, unlisted: total - published.length };
}

async function deliveryCards(files: Files, cached: DeliveryCard[]): Promise<DeliveryCard[]> {
  const known = new Map(cached.map((card) => [card.key, card]));
  async function cardOf({ key, version }: Pick<DeliveryCard, "key" | "version">): Promise<DeliveryCard[]> {
    const card = known.get(key);
    if (card?.version === version) return [card];
    const record = await getRecord<Delivery>(files, key);
    if (!record) return [];
    const { slug, date, post, isOwners, isRetracted } = record.value;
    return [{ key, version, slug, date, post, isOwners, isRetracted }];
  }
  // A sync tool's copy of a record has a name that is no slug's.
  const records = (await files.list(DELIVERIES_FOLDER)).filter(({ key }) => /\/[^/. ]+\.json$/.test(key));
  return (await pMap(records, cardOf, { concurrency: RECORDS_AT_ONCE })).flat();
}

/** A damaged cache counts as absent. */
async function readCache({ files, api }: Site): Promise<Cache | undefined> {
  const cache = (await getRecord<Cache>(files, CACHE).catch(() => undefined))?.value;
  return cache?.siteUrl === api.siteUrl ? cache : undefined;
}

export async function readCatalog(site: Site): Promise<Catalog> {
  const { api, files } = site;
  const cache = await readCache(site);
  // Only a user who is signed in gets this list, so a wrong password shows before an article is paid for.
  const hidden = await listPosts(api, { status: NOT_PUBLIC.join(), orderby: "modified", _fields: BARE_FIELDS });
  const { published, unlisted } = await publishedPosts(api, cache, hidden.posts);
  const usedTags = published.flatMap(({ tags }) => tags);
  const tagNames = await tagNamesOf(api, usedTags, new Map(cache?.tagNames));
  const deliveries = await deliveryCards(files, cache?.deliveries ?? []);

  const fresh = encodeRecord({ siteUrl: api.siteUrl, published, unlisted, tagNames: [...tagNames], deliveries });
  if (fresh !== encodeRecord(cache)) await files.put(CACHE, fresh, { contentType: "application/json", isCache: true });
  return { posts: withoutRepeats([...hidden.posts, ...published]), tagNames, deliveries };
}
