import pMap from "p-map";
import { type Api, PAGE_SIZE, type Query } from "./api.js";
import { RefusedError } from "./refusals.js";
import { inertField, plainTextOf } from "./text.js";

const TAGS = "/wp/v2/tags";

async function listTags(api: Api, query: Query): Promise<[number, string][]> {
  const { items } = await api.list<{ id: number; name: string }>(TAGS, { ...query, _fields: "id,name" });
  return items.map(({ id, name }) => [id, plainTextOf(name)]);
}

/** The most used tags are always fetched, since the owner may have renamed one. The rest come from `known`. */
export async function tagNamesOf(api: Api, ids: number[], known: Map<number, string>): Promise<Map<number, string>> {
  if (ids.length === 0) return new Map();
  const names = new Map([...known, ...(await listTags(api, { orderby: "count", order: "desc" }))]);
  const missing = [...new Set(ids)].filter((id) => !names.has(id));
  for (let start = 0; start < missing.length; start += PAGE_SIZE) {
    const include = missing.slice(start, start + PAGE_SIZE).join();
    for (const [id, name] of await listTags(api, { include })) names.set(id, name);
  }
  return names;
}

async function tagIdOf(api: Api, name: string): Promise<number> {
  try {
    return (await api.post<{ id: number }>(TAGS, { name: inertField(name) })).id;
  } catch (error) {
    // WordPress refuses a tag that it has, and says which one that is.
    const existing = error instanceof RefusedError ? error.complaint?.data?.term_id : undefined;
    if (existing) return existing;
    throw error;
  }
}

/** Makes those that the site lacks. */
export const tagIdsOf = (api: Api, names: string[]): Promise<number[]> =>
  pMap(names, (name) => tagIdOf(api, name), { concurrency: 1 });
