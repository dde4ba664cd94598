// WordPress keeps a post's slug apart from those of other posts only. A page or an upload with that slug would take
// the post's address.

import type { Api, Query } from "./api.js";
import { MEDIA } from "./pictures.js";
import { PAGES, withNumberedCopies } from "./posts.js";
import { undefinedIfRefused } from "./refusals.js";

async function isTaken(api: Api, slug: string): Promise<boolean> {
  const find = (route: string, query: Query = {}) =>
    api.get<unknown[]>(route, { slug, parent: 0, _fields: "id", ...query }).catch(undefinedIfRefused);
  // A page that is not public takes the address too, but an author may not ask for those.
  const pages = (await find(PAGES, { status: "any" })) ?? (await find(PAGES));
  return Boolean(pages?.length || (await find(MEDIA))?.length);
}

/** The slug, with a number if it needs one. */
export async function freeSlugFor(api: Api, slug: string): Promise<string> {
  for (const candidate of withNumberedCopies(slug)) {
    if (!(await isTaken(api, candidate))) return candidate;
  }
  return slug;
}
