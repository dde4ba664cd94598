import { createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import { nameOf } from "../inbox/queue.js";
import { versionNow } from "../inbox/source.js";
import { LOCAL_URL } from "../platform/names.js";
import type { Platform } from "../platform/seams.js";
import { DAY } from "../platform/time.js";
import { DRAFTS_FOLDER, findDraft } from "../records/draft-store.js";
import { fingerprintOf } from "../records/draft-text.js";
import { type DraftInReview, isInReview } from "./decide.js";

export const LINK_DAYS = 7;
const KEY = "secrets/review-key";

/** A link ends in the draft's id, the second at which it expires, and a signature. */
const TOKEN = /^([\da-f]{16})-(\d{1,12})-([\da-f]{32})$/;

const sign = (key: string, draft: DraftInReview, expires: string) =>
  createHmac("sha256", key)
    .update(`${draft.key} ${fingerprintOf(draft)} ${expires}`)
    .digest("hex")
    .slice(0, 32);

/** A link to the review page for this exact text. The key is made on first use, so it is in no template. */
export async function reviewLink({ parameters, settings, now }: Platform, draft: DraftInReview): Promise<string> {
  const key = (await parameters.get(KEY)) ?? (await parameters.create(KEY, randomBytes(32).toString("hex")));
  const id = nameOf(draft.key).replace(".json", "");
  const expires = String(Math.floor((now() + LINK_DAYS * DAY) / 1000));
  const base = (settings.reviewUrl ?? LOCAL_URL).replace(/\/*$/, "/");
  return `${base}review/${id}-${expires}-${sign(key, draft, expires)}`;
}

/** The draft that a link's token stands for. Undefined if it is wrong or expired, or its text or source has changed. */
export async function draftForToken(platform: Platform, token: string): Promise<DraftInReview | undefined> {
  const { files, parameters } = platform;
  const [, id, expires, signature] = TOKEN.exec(token) ?? [];
  if (!id || !expires || !signature || Number(expires) * 1000 <= platform.now()) return undefined;

  const [key, draft] = await Promise.all([parameters.get(KEY), findDraft(files, `${DRAFTS_FOLDER}${id}.json`)]);
  if (!key || !isInReview(draft)) return undefined;
  const isSigned = timingSafeEqual(Buffer.from(signature), Buffer.from(sign(key, draft, expires)));
  return isSigned && (await versionNow(files, draft.source)) ? draft : undefined;
}
