// WordPress's posts under the slugs and dates by which dawnpost knows them.

import { unescape as percentDecoded } from "node:querystring";
import { compareText } from "../../content/order.js";
import { hyphenate } from "../../content/slug.js";
import { localDate } from "../../platform/time.js";
import type { ListedPost } from "../target.js";
import type { Catalog, DeliveryCard, Summary } from "./catalog.js";
import type { PostId } from "./deliveries.js";
import { isUnfinishedDraft } from "./drafts.js";
import type { Site } from "./site.js";

export interface KnownPost {
  listed: ListedPost;
  summary: Summary;
}

/** WordPress keeps letters beyond ASCII percent-encoded. */
export const slugOf = ({ slug, id }: Summary): string => hyphenate(percentDecoded(slug)) || String(id);

/** A post in the trash is listed while dawnpost still has its pictures to take down. */
function isListed(post: Summary, delivery?: DeliveryCard): boolean {
  if (isUnfinishedDraft(post)) return false;
  if (post.status === "trash") return delivery !== undefined && !delivery.isRetracted;
  return post.slug !== "";
}

/** A post that has been deleted for good still has its pictures, and so counts as one in the trash. */
function standInFor({ slug, date }: DeliveryCard, post: PostId): Summary {
  const nothingElse = { modified: "", link: "", excerpt: "", isProtected: false, tags: [] };
  return { ...post, slug, title: slug, status: "trash", publishedAt: Date.parse(date), ...nothingElse };
}

const nameOf = (post?: PostId) => `${post?.id} ${post?.guid}`;

/** Oldest first. */
export function knownPostsIn({ posts, tagNames, deliveries }: Catalog, { settings, now }: Site): KnownPost[] {
  const { timeZone } = settings.schedule;
  const ours = deliveries.filter(({ isOwners }) => !isOwners);
  const deliveryOf = new Map(ours.map((card) => [nameOf(card.post), card]));
  const ourSlugs = new Set(ours.map(({ slug }) => slug));
  const today = localDate(now(), timeZone);

  function ownersSlug(post: Summary): string {
    const slug = slugOf(post);
    return ourSlugs.has(slug) ? `${slug}-${post.id}` : slug;
  }

  function asListed(post: Summary, delivery?: DeliveryCard): ListedPost {
    const { status, publishedAt, title, excerpt, isProtected } = post;
    const slug = delivery?.slug ?? ownersSlug(post);
    const date = delivery?.date ?? localDate(publishedAt, timeZone);
    // The owner's post for this evening takes the day. One that has missed its time may never appear.
    const appearsLaterToday = status === "future" && !delivery && date === today && publishedAt > now();
    const published = status === "publish" || appearsLaterToday;
    const listed: ListedPost = { slug, date, title, published, draft: status !== "publish" && status !== "future" };
    if (status !== "publish" || isProtected) return listed;
    const tags = post.tags.flatMap((id) => tagNames.get(id) ?? []);
    return { ...listed, shown: { description: excerpt, tags, isByOwner: !delivery } };
  }

  const present = new Set(posts.map(nameOf));
  const deleted = ours.flatMap((card) =>
    !card.post || present.has(nameOf(card.post)) ? [] : standInFor(card, card.post),
  );
  const known = [...posts, ...deleted].flatMap((summary) => {
    const delivery = deliveryOf.get(nameOf(summary));
    return isListed(summary, delivery) ? [{ summary, listed: asListed(summary, delivery) }] : [];
  });
  return known.sort(
    (a, b) => compareText(a.listed.date, b.listed.date) || a.summary.publishedAt - b.summary.publishedAt,
  );
}

/** A draft may have the slug of a live post. */
export function knownAs(known: KnownPost[], slug: string): KnownPost | undefined {
  const withSlug = known.filter(({ listed }) => listed.slug === slug);
  return withSlug.find(({ listed }) => listed.published) ?? withSlug[0];
}
