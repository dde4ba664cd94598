import type { Post } from "../../content/post.js";
import { HOUR, instantOf, iso, localDate } from "../../platform/time.js";
import { type Copy, contentOf, copyOf } from "./copy.js";
import { type Delivery, findDelivery, updateDelivery, withAdded } from "./deliveries.js";
import { draftSlugOf, findDrafts, isUnfinishedDraft, postsWithSlugs } from "./drafts.js";
import { freeSlugFor } from "./free-slug.js";
import { surroundingsFor, uploadPictures } from "./pictures.js";
import { deliveredPicturesOf, picturesOf, withDelivered } from "./post-pictures.js";
import { AS_EDITOR, fetchPost, hasSameText, idOf, POSTS, type RemotePost, requireText, updatePost } from "./posts.js";
import { revise } from "./revise.js";
import type { Site } from "./site.js";
import { tagIdsOf } from "./tags.js";
import { inertField } from "./text.js";

/** A post's content and featured picture, with the pictures that the library has. */
async function bodyFieldsOf(site: Site, copy: Copy) {
  const around = await surroundingsFor(site, await deliveredPicturesOf(site, copy.post));
  const [firstPicture] = around.pictures.values();
  return { content: contentOf(copy, around), featured_media: firstPicture?.id ?? 0 };
}

/** A restored backup may lack the record of a post that is there. */
async function findSamePost(site: Site, { slug }: Post, content: string): Promise<RemotePost | undefined> {
  return (await postsWithSlugs(site.api, [slug])).find((post) => hasSameText(post, content));
}

async function createDraft(site: Site, copy: Copy): Promise<RemotePost> {
  const { api, files } = site;
  const { post, text } = copy;
  const { slug, date } = post;
  const pictures = await picturesOf(site, post);
  const marks = pictures.map(({ mark }) => mark);
  await updateDelivery(files, { slug, date, text }, (current) => ({
    text,
    pictures: withAdded(current.pictures, marks),
    pictureFiles: withDelivered(current, pictures),
  }));
  await uploadPictures(api, pictures);

  const body = await bodyFieldsOf(site, copy);
  const samePost = await findSamePost(site, post, body.content);
  if (samePost) return samePost;
  const head = {
    title: inertField(post.title),
    excerpt: inertField(post.description),
    tags: await tagIdsOf(api, post.tags),
  };
  return api.post<RemotePost>(POSTS, { ...head, ...body, slug: draftSlugOf(slug), status: "draft" }, AS_EDITOR);
}

async function recordDraft(site: Site, copy: Copy): Promise<Delivery> {
  const { slug, date } = copy.post;
  const draft = (await findDrafts(site.api, slug))[0] ?? (await createDraft(site, copy));
  return updateDelivery(site.files, { slug, date, text: copy.text }, ({ post }) => ({ post: post ?? idOf(draft) }));
}

/** A moment of the post's day that has passed by WordPress's clock too. It holds back a post with a later one. */
function momentOf({ api, settings, now }: Site, date: string): number {
  const { timeZone } = settings.schedule;
  const passed = [Math.min(now(), api.serverTime ?? now()), now()];
  const noon = Date.parse(date) + 12 * HOUR;
  return passed.find((moment) => localDate(moment, timeZone) === date) ?? instantOf(noon, timeZone) ?? noon;
}

/** What the owner has taken off the site in WordPress stays off. */
function isOursToPublish(remote: RemotePost, { link }: Delivery): boolean {
  const wasHeldBack = remote.status === "future" || remote.status === "pending";
  return link === undefined && (isUnfinishedDraft(remote) || wasHeldBack);
}

async function makePublic(site: Site, remote: RemotePost, copy: Copy): Promise<RemotePost> {
  const { slug, date, tags } = copy.post;
  const { content, featured_media } = await bodyFieldsOf(site, copy);
  if (isUnfinishedDraft(remote)) requireText(remote, content);
  return updatePost(site.api, remote, {
    slug: await freeSlugFor(site.api, slug),
    status: "publish",
    date_gmt: iso(momentOf(site, date)).slice(0, "YYYY-MM-DDThh:mm:ss".length),
    // WordPress stores these after the draft itself, and may have crashed in between.
    ...(remote.tags.length === 0 && { tags: await tagIdsOf(site.api, tags) }),
    ...(remote.featured_media === 0 && { featured_media }),
  });
}

/** Goes on from wherever an earlier run stopped. If the post has gone from WordPress, verifying says so. */
export async function publish(site: Site, copy: Copy): Promise<void> {
  const { api, files } = site;
  const known = await findDelivery(files, copy.post.slug);
  const delivery = known?.post ? known : await recordDraft(site, copy);
  let remote = delivery.post && (await fetchPost(api, delivery.post));
  if (!remote || remote.status === "trash" || delivery.isRetracted) return;

  // The owner may have mended the file since.
  if (delivery.text !== copy.text)
    remote = await revise(site, delivery, remote, copyOf(site, delivery, delivery.text), copy);
  if (isOursToPublish(remote, delivery)) remote = await makePublic(site, remote, copy);
  const { status, link } = remote;
  if (status === "publish") await updateDelivery(files, delivery, () => ({ link }));
}
