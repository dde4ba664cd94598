// A post's pictures in the media library. Each has a mark in its slug and its file's name, by which it is found again.

import { formatOf } from "../../content/pictures/formats.js";
import { messageOf, UsageError } from "../../platform/errors.js";
import type { Api, Upload } from "./api.js";
import type { MarkedPicture } from "./deliveries.js";
import type { ShownPicture, Surroundings } from "./inline.js";
import type { PostPicture } from "./post-pictures.js";
import { undefinedIfGone, withNumberedCopies } from "./posts.js";
import type { Site } from "./site.js";
import { inertField } from "./text.js";

const MEDIA = "/wp/v2/media";
const MEDIA_FIELDS = "id,slug,post,source_url,media_details";
const EXTENSIONS: Record<string, string> = { jpeg: "jpg", png: "png", gif: "gif", webp: "webp" };

const MARK = /dawnpost-[\da-f]{16}/g;
export const marksIn = (html: string): string[] => [...new Set(html.match(MARK))];

export interface Medium {
  id: number;
  slug: string;
  post: number | null;
  source_url: string;
  media_details?: { sizes?: Record<string, { source_url: string }> };
}

/** A source's picture has lost its metadata already. One that the owner added with a correction loses it here. */
export async function uploadOf({ address, mark, bytes, isFromSource }: PostPicture): Promise<Upload> {
  const format = formatOf(Buffer.from(bytes)) ?? "";
  const extension = EXTENSIONS[format];
  if (!extension) throw new UsageError(`For WordPress, the picture ${address} must be a JPEG, PNG, GIF or WebP file.`);
  const upload = { name: `${mark}.${extension}`, contentType: `image/${format}`, bytes };
  if (isFromSource) return upload;
  const { cleanPicture } = await import("../../content/pictures/index.js");
  try {
    return { ...upload, bytes: await cleanPicture(bytes) };
  } catch (error) {
    throw new UsageError(`The picture ${address} ${messageOf(error)}`);
  }
}

/** Oldest first. */
export async function findMedia(api: Api, marks: string[]): Promise<Medium[]> {
  const media: Medium[] = [];
  // One at a time, since many slugs make an address that firewalls refuse.
  for (const mark of marks) {
    const query = { slug: withNumberedCopies(mark).join(), orderby: "id", order: "asc", _fields: MEDIA_FIELDS };
    media.push(...(await api.list<Medium>(MEDIA, query)).items);
  }
  return media;
}

/** Also by the file's name, which the owner cannot change, and which a cropped copy has too. That is the slower search. */
export async function findEveryCopy(api: Api, mark: string): Promise<Medium[]> {
  const bySlug = await findMedia(api, [mark]);
  const found = await api.listAll<Medium>(MEDIA, { search: mark, _fields: MEDIA_FIELDS });
  const isFurther = ({ id, source_url }: Medium) =>
    source_url.includes(mark) && !bySlug.some((known) => known.id === id);
  return [...bySlug, ...found.filter(isFurther)];
}

export const firstWithMark = (media: Medium[], mark: string): Medium | undefined =>
  media.find(({ slug }) => slug.startsWith(mark));

export async function deleteMedia(api: Api, media: Medium[]): Promise<void> {
  for (const { id } of media) await api.remove(`${MEDIA}/${id}`, { force: 1 }).catch(undefinedIfGone);
}

/** A request that seemed lost may still have arrived. The oldest copy counts, so every run keeps the same one. */
export async function keepOneCopyOfEach(api: Api, marks: string[]): Promise<Medium[]> {
  const media = await findMedia(api, marks);
  const kept = marks.flatMap((mark) => firstWithMark(media, mark) ?? []);
  await deleteMedia(
    api,
    media.filter((medium) => !kept.includes(medium)),
  );
  return kept;
}

/** Uploads those that the library lacks. */
export async function uploadPictures(api: Api, pictures: PostPicture[]): Promise<void> {
  for (const picture of pictures) {
    const { mark, description } = picture;
    if ((await findMedia(api, [mark])).length > 0) continue;
    await api.upload(MEDIA, await uploadOf(picture), { slug: mark, alt_text: inertField(description), _fields: "id" });
    const [medium] = await keepOneCopyOfEach(api, [mark]);
    if (!medium)
      throw new Error(`WordPress does not list the picture ${mark} that it was given. A plugin may rename uploads.`);
  }
}

export async function surroundingsFor({ api, settings }: Site, pictures: MarkedPicture[]): Promise<Surroundings> {
  const media = await findMedia(api, [...new Set(pictures.map(({ mark }) => mark))]);
  const shown = new Map<string, ShownPicture>();
  for (const { address, mark } of pictures) {
    const medium = firstWithMark(media, mark);
    if (medium) shown.set(address, { id: medium.id, url: medium.source_url });
  }
  return { siteUrl: api.siteUrl, language: settings.site.language, pictures: shown };
}

/** Owners clear their library of pictures that belong to no post. */
export async function attachToPost(api: Api, media: Medium[], post: number): Promise<void> {
  for (const medium of media) {
    if (!medium.post) await api.post(`${MEDIA}/${medium.id}`, { post }, { _fields: "id" });
  }
}

/** In every size. */
export function urlsOf({ source_url, media_details }: Medium): string[] {
  return [source_url, ...Object.values(media_details?.sizes ?? {}).map((size) => size.source_url)];
}
