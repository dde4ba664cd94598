// A post as it is in WordPress now, in dawnpost's own form.

import { formatPost, type Post, postKey } from "../../content/post.js";
import { UsageError } from "../../platform/errors.js";
import { getText } from "../../platform/records.js";
import { amendmentOf } from "../../records/amendment.js";
import type { Api } from "./api.js";
import { contentOf, copyOf } from "./copy.js";
import { type Delivery, findDelivery, type MarkedPicture } from "./deliveries.js";
import type { KnownPost } from "./listing.js";
import { surroundingsFor } from "./pictures.js";
import { deliveredPicturesOf } from "./post-pictures.js";
import { fetchPost, hasSameText, POSTS, type RemotePost, undefinedIfGone } from "./posts.js";
import { RefusedError } from "./refusals.js";
import { requireRevisable } from "./revise.js";
import type { Site } from "./site.js";
import { plainTextOf } from "./text.js";

async function markdownOf(html: string, delivered: MarkedPicture[] = []): Promise<string> {
  // Most runs convert no post, and so load no converter.
  return (await import("./to-markdown.js")).markdownOf(html, delivered);
}

/** As a reader gets it, where the site lets readers ask. So the writer's style sample has nothing for members only. */
async function renderedContent(api: Api, id: number): Promise<string | undefined> {
  type Rendered = { content: { rendered: string } };
  const [route, query] = [`${POSTS}/${id}`, { _fields: "content" }];
  function askSignedIn(error: unknown) {
    if (error instanceof RefusedError) return api.get<Rendered>(route, query);
    throw error;
  }
  return (await api.getAsReader<Rendered>(route, query).catch(askSignedIn).catch(undefinedIfGone))?.content.rendered;
}

/** While the words are the same, our own Markdown is the better one. */
async function bodyOfOurs(site: Site, remote: RemotePost, text: string, post: Post): Promise<string> {
  const pictures = await deliveredPicturesOf(site, post);
  const around = await surroundingsFor(site, pictures);
  const isUnchanged = hasSameText(remote, contentOf({ post, text }, around));
  return isUnchanged ? post.body : markdownOf(remote.content.raw, pictures);
}

async function deliveryOf({ files }: Site, { listed, summary }: KnownPost): Promise<Delivery | undefined> {
  const delivery = await findDelivery(files, listed.slug);
  return delivery?.post?.id === summary.id ? delivery : undefined;
}

export async function postInWordPress(site: Site, known: KnownPost): Promise<Post | undefined> {
  const { listed, summary } = known;
  const { slug, date, title, shown } = listed;
  const delivery = await deliveryOf(site, known);
  const delivered = delivery && copyOf(site, delivery, delivery.text).post;
  const tags = shown?.tags ?? delivered?.tags ?? [];

  if (delivery && delivered && !delivery.isOwners) {
    const remote = await fetchPost(site.api, summary);
    if (!remote) return undefined;
    const head = { title: plainTextOf(remote.title.raw) || slug, description: plainTextOf(remote.excerpt.raw), tags };
    return { ...delivered, ...head, body: await bodyOfOurs(site, remote, delivery.text, delivered) };
  }
  const html = await renderedContent(site.api, summary.id);
  if (html === undefined) return undefined;
  const corrections = delivered?.corrections ?? [];
  return {
    slug,
    date,
    title: title || slug,
    description: await ownExcerptOf(site.api, known),
    tags,
    corrections,
    body: await markdownOf(html),
  };
}

/** Without one, WordPress shows the post's opening, which follows a correction by itself. An author may not ask. */
async function ownExcerptOf(api: Api, { summary }: KnownPost): Promise<string> {
  try {
    const query = { context: "edit", _fields: "excerpt" };
    return plainTextOf((await api.get<Pick<RemotePost, "excerpt">>(`${POSTS}/${summary.id}`, query)).excerpt.raw);
  } catch (error) {
    if (error instanceof RefusedError) return "";
    throw error;
  }
}

/** Our copy in `posts/`, if the owner has edited it since it was delivered. */
async function editedCopy(site: Site, delivery: Delivery | undefined): Promise<string | undefined> {
  const copy = delivery && (await getText(site.files, postKey(delivery)));
  return copy === delivery?.text ? undefined : copy;
}

/** The owner may have edited either the post in WordPress or our copy. */
export async function currentText(site: Site, known: KnownPost): Promise<string | undefined> {
  const delivery = await deliveryOf(site, known);
  const copy = await editedCopy(site, delivery);
  if (copy) return copy;
  const post = await postInWordPress(site, known);
  return post ? formatPost(post) : delivery?.text;
}

async function basisFor(site: Site, known: KnownPost, isFromCurrentText: boolean): Promise<string | undefined> {
  const delivery = await deliveryOf(site, known);
  const pending = await amendmentOf(site.files, known.listed.slug);
  // The new correction takes the place of one that has not arrived yet.
  if (pending?.basis && pending.text !== delivery?.text) return pending.basis;
  const isFromDelivered = delivery && (!isFromCurrentText || pending || (await editedCopy(site, delivery)));
  return isFromDelivered ? delivery.text : currentText(site, known);
}

export async function basisOfCorrection(site: Site, known: KnownPost, corrected: string, isFromCurrentText: boolean) {
  const { listed, summary } = known;
  const basis = await basisFor(site, known, isFromCurrentText);
  const remote = await fetchPost(site.api, summary);
  if (!basis || !remote) throw new UsageError(`WordPress no longer has the post "${listed.slug}".`);
  await requireRevisable(site, remote, copyOf(site, listed, basis).post, copyOf(site, listed, corrected).post);
  return basis;
}
