// Brings a post in WordPress from one text to another, and keeps what the owner has edited there.

import type { Post } from "../../content/post.js";
import { tagKey } from "../../content/slug.js";
import { UsageError } from "../../platform/errors.js";
import { oneLine } from "../../platform/text.js";
import { blocksOf } from "../page-text.js";
import type { Api } from "./api.js";
import { bodyBlocks } from "./blocks.js";
import type { Copy } from "./copy.js";
import { type Delivery, type MarkedPicture, updateDelivery, withAdded } from "./deliveries.js";
import { type Merged, mergeBlocks } from "./merge.js";
import { mergeWords } from "./merge-words.js";
import { AI_NOTE, CORRECTION_NOTE, correctionBlock, revisionClassOf } from "./notes.js";
import { textIn } from "./pairs.js";
import { findMedia, marksIn, surroundingsFor, uploadOf, uploadPictures } from "./pictures.js";
import { piecesOf } from "./pieces.js";
import { deliveredPicturesOf, picturesOf, withDelivered } from "./post-pictures.js";
import { type RemotePost, requireText, updatePost } from "./posts.js";
import { ROLE_REMEDY } from "./refusals.js";
import type { Site } from "./site.js";
import { tagIdsOf, tagNamesOf } from "./tags.js";
import { removePictures } from "./take-down.js";
import { inertField } from "./text.js";

const BLOCK_COMMENT = /<!-- \/?wp:.*? -->\n?/g;
/** WordPress strips these from a post that an author saves. */
const RESTRICTED_TAG = /<(iframe|script|style|form|input|svg|embed|source)\b/i;

async function picturesOfBoth(site: Site, base: Post, corrected: Post) {
  const before = await deliveredPicturesOf(site, base);
  const withFiles = await picturesOf(site, corrected);
  // A picture stays in WordPress although the owner has cleared its file away.
  const lacksFile = ({ address }: MarkedPicture) => !withFiles.some((picture) => picture.address === address);
  const after = [...withFiles, ...(await deliveredPicturesOf(site, corrected)).filter(lacksFile)];
  const missingFrom = (others: MarkedPicture[]) => (picture: MarkedPicture) =>
    !others.some(({ mark }) => mark === picture.mark);
  return { before, after, added: withFiles.filter(missingFrom(before)), dropped: before.filter(missingFrom(after)) };
}

/** The title and the excerpt, where the correction changes them. */
function mergeHead(base: Post, corrected: Post, remote: RemotePost) {
  const fields: Record<string, string> = {};
  const clashes: string[] = [];
  const names = { title: "title", excerpt: "description" } as const;
  for (const field of ["title", "excerpt"] as const) {
    const [before, after] = [inertField(base[names[field]]), inertField(corrected[names[field]])];
    if (before === after) continue;
    const merged = remote[field].raw === "" ? after : mergeWords(before, after, remote[field].raw);
    if (merged === undefined) clashes.push(remote[field].raw);
    else fields[field] = merged;
  }
  return { fields, clashes };
}

async function mergeBody(
  site: Site,
  base: Post,
  corrected: Post,
  remote: RemotePost,
  { before, after }: Record<"before" | "after", MarkedPicture[]>,
): Promise<Merged> {
  const baseBlocks = bodyBlocks(base, await surroundingsFor(site, before));
  const correctedBlocks = bodyBlocks(corrected, await surroundingsFor(site, after));
  return mergeBlocks(baseBlocks, correctedBlocks, remote.content.raw);
}

async function mergeTags(api: Api, base: Post, corrected: Post, remote: RemotePost): Promise<{ tags?: number[] }> {
  const missingFrom = (tags: string[]) => (tag: string) => !tags.map(tagKey).includes(tagKey(tag));
  const added = corrected.tags.filter(missingFrom(base.tags));
  const dropped = base.tags.filter(missingFrom(corrected.tags));
  if (added.length + dropped.length === 0) return {};
  const names = await tagNamesOf(api, remote.tags, new Map());
  const kept = remote.tags.filter((id) => missingFrom(dropped)(names.get(id) ?? ""));
  return { tags: [...kept, ...(await tagIdsOf(api, added))] };
}

/** The latest note is always written anew, since it carries the revision. The owner may have reworded the others. */
function withNewNotes(html: string, base: Post, { post, text }: Copy, language: string): string {
  const firstNew = Math.min(base.corrections.length, post.corrections.length - 1);
  const notes = post.corrections.slice(Math.max(0, firstNew)).map((each) => correctionBlock(each, text, language));
  if (notes.length === 0) return html;
  const isRepeated = (piece: string) => piece.includes(CORRECTION_NOTE) && notes.map(textIn).includes(textIn(piece));
  const pieces = piecesOf(html).flatMap((piece) => (isRepeated(piece.html) ? [] : piece.html));
  const aiNote = pieces.findLastIndex((piece) => piece.includes(AI_NOTE));
  if (aiNote < 0) return [pieces.join("").trimEnd(), ...notes].join("\n\n");
  return pieces.toSpliced(aiNote, 0, `${notes.join("\n\n")}\n\n`).join("");
}

/** With a single block in it, WordPress would no longer make paragraphs of a classic post's lines. */
const inStyleOf = (remote: RemotePost, html: string) =>
  remote.content.raw.includes("<!-- wp:") ? html : html.replace(BLOCK_COMMENT, "");

/** If the featured picture is one that goes, the next one takes its place. */
async function mergeFeatured(api: Api, remote: RemotePost, gone: string[], html: string) {
  const isGone = (await findMedia(api, gone)).some(({ id }) => id === remote.featured_media);
  if (!isGone) return {};
  const [next] = await findMedia(api, marksIn(html).slice(0, 1));
  return { featured_media: next?.id ?? 0 };
}

/** The owner's edit of the very same words stays. It came after the correction, which was refused otherwise. */
export async function revise(site: Site, delivery: Delivery, remote: RemotePost, base: Copy, corrected: Copy) {
  const { api, files, settings } = site;
  const pictures = await picturesOfBoth(site, base.post, corrected.post);
  const goneFrom = (html: string) => pictures.dropped.map(({ mark }) => mark).filter((mark) => !html.includes(mark));

  let revised = remote;
  if (!remote.content.raw.includes(revisionClassOf(corrected.text))) {
    const marks = pictures.added.map(({ mark }) => mark);
    await updateDelivery(files, delivery, (current) => ({
      pictures: withAdded(current.pictures, marks),
      removedPictures: [],
    }));
    await uploadPictures(api, pictures.added);
    const { html } = await mergeBody(site, base.post, corrected.post, remote, pictures);
    const content = inStyleOf(remote, withNewNotes(html, base.post, corrected, settings.site.language));
    revised = await updatePost(api, remote, {
      content,
      ...mergeHead(base.post, corrected.post, remote).fields,
      ...(await mergeTags(api, base.post, corrected.post, remote)),
      ...(await mergeFeatured(api, remote, goneFrom(content), content)),
    });
    requireText(revised, content);
  }
  await removePictures(site, delivery, goneFrom(revised.content.raw));
  await updateDelivery(files, delivery, (current) => ({
    text: corrected.text,
    pictureFiles: withDelivered(current, pictures.after),
  }));
  return revised;
}

async function requireRightToSave(api: Api, remote: RemotePost): Promise<void> {
  const [, tag] = RESTRICTED_TAG.exec(remote.content.raw) ?? [];
  if (!tag) return;
  const user = await api.get<{ capabilities: Record<string, boolean> }>("/wp/v2/users/me", { context: "edit" });
  if (user.capabilities.unfiltered_html) return;
  throw new UsageError(
    `The post has a <${tag}>, which WordPress would strip if ${api.username} saved it. ${ROLE_REMEDY}`,
  );
}

/** Throws UsageError unless the whole correction can be carried over with nothing of the owner's lost. */
export async function requireRevisable(site: Site, remote: RemotePost, base: Post, corrected: Post): Promise<void> {
  await requireRightToSave(site.api, remote);
  const pictures = await picturesOfBoth(site, base, corrected);
  for (const picture of pictures.added) await uploadOf(picture);
  const body = await mergeBody(site, base, corrected, remote, pictures);
  const clashes = [...mergeHead(base, corrected, remote).clashes, ...body.clashes];
  if (clashes.length === 0) return;
  const quoted = clashes.map(
    (html) =>
      `  ${oneLine(
        blocksOf(html)
          .map(({ raw }) => raw)
          .join(" "),
        100,
      )}`,
  );
  throw new UsageError(
    `The correction changes what you have also changed in WordPress, or what only its editor can change:\n${quoted.join("\n")}\nMake that change in WordPress, and leave it out here. The correction was not published.`,
  );
}
