// Tells whether readers get a post. WordPress is asked only for its address and its state, never for the verdict.

import { formatOf } from "../../content/pictures/formats.js";
import { fetchPage } from "../fetch-page.js";
import { blocksOf, normalise } from "../page-text.js";
import { whyNoPictureAt } from "../served-pictures.js";
import type { Expectation } from "../target.js";
import { type Copy, contentOf, copyOf } from "./copy.js";
import { type Delivery, findDelivery } from "./deliveries.js";
import { CORRECTION_NOTE, revisionClassOf } from "./notes.js";
import { findMedia, marksIn } from "./pictures.js";
import { fetchPost, type RemotePost, whyHidden } from "./posts.js";
import type { Site } from "./site.js";
import { plainTextOf } from "./text.js";

/** A host may mask one. */
const MAIL_ADDRESS = /[\w.+-]{1,64}@[\w.-]+/;
/** WordPress shows 3x4 as 3×4. */
const TIMES_SIGN = /×|&#215;|&times;/g;
const OUR_PICTURE = /(?<=<img [^<>]*src=")[^"]*dawnpost-[\da-f]{16}[^"]*/g;
const PAGE_BREAK = "<!--nextpage-->";

/** The text of each paragraph, item and cell, without punctuation. So no curling of quotes changes it. */
function passagesIn(html: string): string[] {
  const blocks = blocksOf(html.replace(TIMES_SIGN, "x"));
  return blocks.flatMap(({ raw }) => raw.split(MAIL_ADDRESS).map(normalise)).filter(Boolean);
}

function passagesOf({ api, settings }: Site, copy: Copy): string[] {
  const around = { siteUrl: api.siteUrl, language: settings.site.language, pictures: new Map() };
  return passagesIn(contentOf(copy, around));
}

export function showsTitle(html: string, title: string): boolean {
  const page = passagesIn(html).join("");
  return title
    .replace(TIMES_SIGN, "x")
    .split(MAIL_ADDRESS)
    .every((part) => page.includes(normalise(part)));
}

/** The passages of this revision that the owner has left in the post. Their own blocks may be ones that a page hides. */
function passagesToShow(site: Site, copy: Copy, remote: RemotePost): string[] {
  const isCorrected = copy.post.corrections.length > 0;
  const sources = isCorrected ? [remote.content.raw, remote.content.rendered] : [remote.content.raw];
  const kept = sources.map((html) => new Set(passagesIn(html)));
  return passagesOf(site, copy).filter((passage) => kept.every((passages) => passages.has(passage)));
}

/** The owner may have spread the post over several pages. */
function pageUrlsOf({ link, content }: RemotePost): string[] {
  return content.raw.split(PAGE_BREAK).map((_, index) => {
    const url = new URL(link);
    if (index > 0) url.searchParams.set("page", String(index + 1));
    return url.href;
  });
}

async function whyPageDiffers(site: Site, copy: Copy, remote: RemotePost): Promise<string | undefined> {
  let html = "";
  for (const url of pageUrlsOf(remote)) {
    const page = await fetchPage(url);
    if (page.status !== 200) return `${url} ${page.told}`;
    html += page.text;
  }
  const shown = passagesIn(html).join("");
  const revision = revisionClassOf(copy.text);
  const isThisRevision =
    showsTitle(html, plainTextOf(remote.title.raw)) &&
    passagesToShow(site, copy, remote).every((passage) => shown.includes(passage)) &&
    (html.includes(revision) || !remote.content.raw.includes(revision));
  return isThisRevision ? undefined : `${remote.link} answered 200, but not with this revision`;
}

async function whyPictureIsMissing({ api }: Site, remote: RemotePost): Promise<string | undefined> {
  for (const url of remote.content.raw.match(OUR_PICTURE) ?? []) {
    const problem = await whyNoPictureAt(new URL(plainTextOf(url), remote.link).href);
    if (!problem) continue;
    // A picture that has been deleted from the library since is the owner's affair, and must not hold up a correction.
    const isDeleted = (await findMedia(api, marksIn(url))).length === 0;
    if (!isDeleted || !remote.content.raw.includes(CORRECTION_NOTE)) return problem;
  }
  return undefined;
}

async function whyNotShown(site: Site, { slug, text }: Expectation, delivery?: Delivery): Promise<string | undefined> {
  const remote = delivery?.post && (await fetchPost(site.api, delivery.post));
  if (!remote) return `WordPress has no post "${slug}". If you deleted it, run: dawnpost retract ${slug}`;
  const state = whyHidden(remote);
  if (state) return `the post is ${state} in WordPress. Publish it there, or run: dawnpost retract ${slug}`;
  if (delivery.text !== text) return `${remote.link} is there, but not with this revision`;
  const difference = await whyPageDiffers(site, copyOf(site, delivery, text), remote);
  return difference ?? whyPictureIsMissing(site, remote);
}

/** WordPress sends a reader on to a post with a similar slug, so an answer of 200 is not the post yet. */
function isPageOf(site: Site, delivery: Delivery, html: string): boolean {
  const [, id] = /<body\b[^>]*\bpostid-(\d+)/.exec(html) ?? [];
  if (id) return Number(id) === delivery.post?.id;
  const passages = passagesOf(site, copyOf(site, delivery, delivery.text));
  const shown = passagesIn(html).join("");
  return passages.filter((passage) => shown.includes(passage)).length * 2 >= passages.length;
}

const isGone = (status: number) => [401, 403, 404, 410].includes(status);

async function whyStillShown(site: Site, delivery?: Delivery): Promise<string | undefined> {
  if (!delivery) return undefined;
  const remote = delivery.post && (await fetchPost(site.api, delivery.post));
  const link = remote?.status === "publish" ? remote.link : delivery.link;
  if (!link) return undefined;
  const page = await fetchPage(link);
  const showsNoPost = isGone(page.status) || (page.status === 200 && !isPageOf(site, delivery, page.text));
  if (!showsNoPost) return `${link} still ${page.told}`;
  return remote?.status === "publish" ? "the post is still published in WordPress" : undefined;
}

async function whyPictureIsStillServed(delivery?: Delivery): Promise<string | undefined> {
  for (const url of delivery?.removedPictures ?? []) {
    const { status, bytes, told } = await fetchPage(url);
    const showsNoPicture = isGone(status) || (status === 200 && !formatOf(bytes));
    if (!showsNoPicture) return `the picture ${url} still ${told}`;
  }
  return undefined;
}

export async function whyNotLive(site: Site, expected: Expectation): Promise<string | undefined> {
  const delivery = await findDelivery(site.files, expected.slug);
  const problem = await (expected.isRetracted ? whyStillShown(site, delivery) : whyNotShown(site, expected, delivery));
  return problem ?? whyPictureIsStillServed(delivery);
}
