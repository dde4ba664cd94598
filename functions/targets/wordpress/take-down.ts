import { type Delivery, updateDelivery, withAdded } from "./deliveries.js";
import { deleteSpareDrafts, findDrafts, isUnfinishedDraft } from "./drafts.js";
import { isUsedElsewhere } from "./picture-use.js";
import { deleteMedia, findEveryCopy, type Medium, marksIn, urlsOf } from "./pictures.js";
import { fetchPost, POSTS, type RemotePost, undefinedIfGone } from "./posts.js";
import { RefusedError } from "./refusals.js";
import type { Site } from "./site.js";

/** The owner may have taken the post down for that very picture. */
function tellOfKeptPicture(site: Site, slug: string, mark: string, media: Medium[]): Promise<void> {
  const addresses = media.map(({ source_url }) => source_url).join("\n");
  const reason = `This picture of "${slug}" was not deleted, because your site uses it elsewhere.`;
  const body = `${addresses}\n\n${reason} To take it down, delete it in WordPress's media library.`;
  return site.tell(`picture-kept/${slug}/${mark}`, "A picture is still public", body);
}

/** A picture stays while the site shows it elsewhere, as the parts of one source may. */
export async function removePictures(site: Site, delivery: Delivery, marks: string[]): Promise<void> {
  const { api, files } = site;
  for (const mark of marks) {
    const media = await findEveryCopy(api, mark);
    if (media.length === 0) continue;
    if (await isUsedElsewhere(api, { mark, media }, delivery.post?.id)) {
      await tellOfKeptPicture(site, delivery.slug, mark, media);
      continue;
    }
    // Their addresses go first, so that no crash keeps them from being verified.
    await updateDelivery(files, delivery, (current) => ({
      removedPictures: withAdded(current.removedPictures, media.flatMap(urlsOf)),
    }));
    await deleteMedia(api, media);
  }
}

/** A site that has turned its trash off gets a draft, so that the owner's edits are not lost. */
export async function moveToTrash({ api }: Site, { id, status }: RemotePost): Promise<void> {
  if (status === "trash") return;
  try {
    await api.remove(`${POSTS}/${id}`);
  } catch (error) {
    const hasNoTrash = error instanceof RefusedError && error.complaint?.code === "rest_trash_not_supported";
    if (!hasNoTrash) return undefinedIfGone(error);
    await api.post(`${POSTS}/${id}`, { status: "draft" }, { _fields: "id" });
  }
}

/** The post may be at any point of its publishing. */
export async function takeDown(site: Site, known: Delivery): Promise<void> {
  const { api, files } = site;
  const remote = known.post && (await fetchPost(api, known.post));
  const link = remote?.status === "publish" ? remote.link : known.link;
  const delivery = await updateDelivery(files, known, () => ({ link, isRetracted: true }));
  if (remote) await moveToTrash(site, remote);

  for (const draft of await findDrafts(api, delivery.slug))
    if (!isUnfinishedDraft(draft)) await moveToTrash(site, draft);
  await deleteSpareDrafts(api, delivery.slug, remote?.id);
  await removePictures(site, delivery, withAdded(delivery.pictures, marksIn(remote?.content.raw ?? "")));
}
