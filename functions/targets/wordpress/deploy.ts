import { parsePost } from "../../content/post.js";
import { getText } from "../../platform/records.js";
import { amendmentOf } from "../../records/amendment.js";
import type { PostChange } from "../target.js";
import { readCatalog } from "./catalog.js";
import { type Copy, copyOf } from "./copy.js";
import { type Delivery, findDelivery, updateDelivery } from "./deliveries.js";
import { deleteSpareDrafts } from "./drafts.js";
import { knownAs, knownPostsIn } from "./listing.js";
import { isUsedElsewhere } from "./picture-use.js";
import { attachToPost, deleteMedia, findMedia, keepOneCopyOfEach } from "./pictures.js";
import { fetchPost } from "./posts.js";
import { publish } from "./publish.js";
import { revise } from "./revise.js";
import type { Site } from "./site.js";
import { moveToTrash, takeDown } from "./take-down.js";

/** Undefined if the owner has removed it or made it private since the run built it. Verifying then says so. */
async function readCopy({ files, settings }: Site, key: string): Promise<Copy | undefined> {
  const text = await getText(files, key);
  const post = text === undefined ? undefined : parsePost(key, text, settings.schedule.timeZone);
  return text && post && !post.draft ? { text, post } : undefined;
}

/** For a post of the owner's own, this starts the record. Another post of theirs may have had the slug before. */
async function deliveryToAmend(site: Site, slug: string): Promise<Delivery | undefined> {
  const recorded = await findDelivery(site.files, slug);
  if (recorded && !recorded.isOwners) return recorded;
  const known = knownAs(knownPostsIn(await readCatalog(site), site), slug);
  if (!known || known.summary.id === recorded?.post?.id) return recorded;
  const { id, guid } = known.summary;
  const amendment = await amendmentOf(site.files, slug);
  const text = amendment?.basis ?? amendment?.text ?? "";
  const started = { slug, date: known.listed.date, post: { id, guid }, isOwners: true, text };
  return updateDelivery(site.files, started, () => ({ ...started, isRetracted: false }));
}

async function correct(site: Site, slug: string, copy: Copy): Promise<void> {
  const delivery = await deliveryToAmend(site, slug);
  const remote = delivery?.post && (await fetchPost(site.api, delivery.post));
  if (!delivery || !remote || remote.status === "trash" || delivery.text === copy.text) return;
  const amendment = await amendmentOf(site.files, slug);
  const basis = (amendment?.text !== delivery.text && amendment?.basis) || delivery.text;
  await revise(site, delivery, remote, copyOf(site, delivery, basis), copy);
}

async function apply(site: Site, { kind, slug, key }: PostChange): Promise<void> {
  if (kind === "retract") {
    const delivery = await deliveryToAmend(site, slug);
    return delivery && takeDown(site, delivery);
  }
  const copy = await readCopy(site, key);
  if (copy) await (kind === "post" ? publish(site, copy) : correct(site, slug, copy));
}

/** It writes no file, so a run that has lost its lock can still do it. */
async function undoLateRequests(site: Site, { slug, post, pictures = [] }: Delivery): Promise<void> {
  const { api } = site;
  const remote = post && (await fetchPost(api, post));
  if (remote) await moveToTrash(site, remote);
  await deleteSpareDrafts(api, slug, post?.id);
  for (const mark of pictures) {
    const media = await findMedia(api, [mark]);
    if (media.length > 0 && !(await isUsedElsewhere(api, { mark, media }))) await deleteMedia(api, media);
  }
}

/**
 * A run may stall with a request under way, as on a laptop that sleeps. By the time that the request arrives, another
 * run may have finished the post, or even retracted it.
 */
async function tidyUp(site: Site, slug: string, wasRetracted: boolean): Promise<void> {
  const delivery = await findDelivery(site.files, slug);
  if (delivery?.isRetracted && !wasRetracted) return undoLateRequests(site, delivery);
  if (!delivery?.post) return;
  await deleteSpareDrafts(site.api, slug, delivery.post.id);
  await attachToPost(site.api, await keepOneCopyOfEach(site.api, delivery.pictures ?? []), delivery.post.id);
}

export async function deployChange(site: Site, change: PostChange): Promise<void> {
  if (change.kind === "retract") return apply(site, change);
  const wasRetracted = (await findDelivery(site.files, change.slug))?.isRetracted === true;
  try {
    await apply(site, change);
  } catch (error) {
    // The first error is the one that the owner needs.
    await tidyUp(site, change.slug, wasRetracted).catch(() => {});
    throw error;
  }
  await tidyUp(site, change.slug, wasRetracted);
}
