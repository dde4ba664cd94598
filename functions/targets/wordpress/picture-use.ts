// Whether the owner has used one of dawnpost's pictures elsewhere on the site.

import type { Api } from "./api.js";
import type { Medium } from "./pictures.js";
import { PAGES, POSTS } from "./posts.js";
import { undefinedIfRefused } from "./refusals.js";

interface Picture {
  mark: string;
  media: Medium[];
}

async function isUsedIn(api: Api, route: string, status: string, picture: Picture, exclude: number): Promise<boolean> {
  const search = { status, exclude, search: picture.mark, _fields: "content" };
  const mentions = await api.listAll<{ content: { rendered: string } }>(route, search);
  if (mentions.some(({ content }) => content.rendered.includes(picture.mark))) return true;
  // WordPress cannot search by featured picture.
  const all = await api.listAll<{ featured_media?: number }>(route, { status, exclude, _fields: "featured_media" });
  return all.some(({ featured_media }) => picture.media.some(({ id }) => id === featured_media));
}

async function isLogoOrIcon(api: Api, { media }: Picture): Promise<boolean> {
  const index = api.get<{ site_logo?: number; site_icon?: number }>("/", { _fields: "site_logo,site_icon" });
  const { site_logo, site_icon } = (await index.catch(undefinedIfRefused)) ?? {};
  return media.some(({ id }) => id === site_logo || id === site_icon);
}

/** By a post or a page that is published or scheduled, or by the site itself. */
export async function isUsedElsewhere(api: Api, picture: Picture, exceptPost = 0): Promise<boolean> {
  const isUsedInPages = (status: string) => isUsedIn(api, PAGES, status, picture, exceptPost).catch(undefinedIfRefused);
  if (await isLogoOrIcon(api, picture)) return true;
  if (await isUsedIn(api, POSTS, "publish,future", picture, exceptPost)) return true;
  // An author may not ask for scheduled pages.
  return (await isUsedInPages("publish,future")) ?? (await isUsedInPages("publish")) ?? false;
}
