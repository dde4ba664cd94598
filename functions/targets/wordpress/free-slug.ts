// WordPress keeps a post's slug apart from those of other posts only. A page with that slug would take the post's address.

import { unescape as percentDecoded } from "node:querystring";
import type { Api, Query } from "./api.js";
import { PAGES, withNumberedCopies } from "./posts.js";
import { undefinedIfRefused } from "./refusals.js";

/** The slug, with a number if it needs one. */
export async function freeSlugFor(api: Api, slug: string): Promise<string> {
  const candidates = withNumberedCopies(slug);
  const findPages = (query: Query) =>
    api
      .get<{ slug: string }[]>(PAGES, { slug: candidates.join(), parent: 0, _fields: "slug", ...query })
      .catch(undefinedIfRefused);
  // A page that is not public takes the address too, but an author may not ask for those.
  const pages = (await findPages({ status: "any" })) ?? (await findPages({})) ?? [];
  const taken = pages.map((page) => percentDecoded(page.slug));
  return candidates.find((candidate) => !taken.includes(candidate)) ?? slug;
}
