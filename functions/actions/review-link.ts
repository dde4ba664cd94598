import { createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import { nameOf } from "../inbox/queue.js";
import { versionNow } from "../inbox/source.js";
import { LOCAL_URL } from "../platform/names.js";
import type { Platform } from "../platform/seams.js";
import { DAY } from "../platform/time.js";
import { findDraft, fingerprintOf, type SavedDraft } from "../records/draft.js";

export const LINK_DAYS = 7;
const KEY = "secrets/review-key";

const signature = (key: string, draft: SavedDraft, expires: string) =>
  createHmac("sha256", key)
    .update(`${draft.key} ${fingerprintOf(draft)} ${expires}`)
    .digest("hex")
    .slice(0, 32);

/** A link to the review page for this exact text. The key is made on first use, so it is in no template. */
export async function reviewLink({ parameters, settings, now }: Platform, draft: SavedDraft): Promise<string> {
  const key = (await parameters.get(KEY)) ?? (await parameters.create(KEY, randomBytes(32).toString("hex")));
  const expires = String(Math.floor((now() + LINK_DAYS * DAY) / 1000));
  const token = [nameOf(draft.key).replace(".json", ""), expires, signature(key, draft, expires)].join("-");
  return `${(settings.reviewUrl ?? LOCAL_URL).replace(/\/*$/, "/")}review/${token}`;
}

/** The draft that a link's token stands for. Undefined if it is wrong or expired, or its text or source has changed. */
export async function draftForToken(platform: Platform, token: string): Promise<SavedDraft | undefined> {
  const [, id, expires = "0", signed = ""] = /^([\da-f]{16})-(\d{1,12})-([\da-f]{32})$/.exec(token) ?? [];
  if (Number(expires) * 1000 <= platform.now()) return undefined;
  const [key, draft] = await Promise.all([
    platform.parameters.get(KEY),
    findDraft(platform.files, `drafts/${id}.json`),
  ]);
  if (!key || !draft || !timingSafeEqual(Buffer.from(signed), Buffer.from(signature(key, draft, expires))))
    return undefined;
  const open = draft.stage === "held" || draft.stage === "decided";
  return open && (await versionNow(platform.files, draft.source)) ? draft : undefined;
}
