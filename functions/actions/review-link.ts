import { createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import { ownersUrlOf } from "../platform/names.js";
import type { Platform } from "../platform/seams.js";
import { DAY } from "../platform/time.js";
import { draftIdOf, draftKeyOf } from "../records/draft-store.js";
import { fingerprintOf } from "../records/draft-text.js";
import type { DraftInReview } from "./decide.js";
import { type DraftFate, fateOfDraft } from "./draft-fate.js";

export const LINK_DAYS = 7;
const KEY = "secrets/review-key";

/** A link ends in the draft's id, the second at which it expires, and a signature. */
const TOKEN = /^([\da-f]{16})-(\d{1,12})-([\da-f]{32})$/;

const sign = (key: string, id: string, fingerprint: string, expires: string) =>
  createHmac("sha256", key)
    .update(`${draftKeyOf(id)} ${fingerprint} ${expires}`)
    .digest("hex")
    .slice(0, 32);

/** A link to the review page for this exact text. The key is made on first use, so it is in no template. */
export async function reviewLink({ parameters, settings, now }: Platform, draft: DraftInReview): Promise<string> {
  const key = (await parameters.get(KEY)) ?? (await parameters.create(KEY, randomBytes(32).toString("hex")));
  const id = draftIdOf(draft);
  const expires = String(Math.floor((now() + LINK_DAYS * DAY) / 1000));
  return `${ownersUrlOf(settings)}review/${id}-${expires}-${sign(key, id, fingerprintOf(draft), expires)}`;
}

/** How the article that a link's token stands for is now. Undefined if the token is wrong or expired. */
export async function fateForToken(platform: Platform, token: string): Promise<DraftFate | undefined> {
  const [, id, expires, signature] = TOKEN.exec(token) ?? [];
  if (!id || !expires || !signature || Number(expires) * 1000 <= platform.now()) return undefined;
  const key = await platform.parameters.get(KEY);
  if (!key) return undefined;
  const isSigned = (fingerprint: string) =>
    timingSafeEqual(Buffer.from(signature), Buffer.from(sign(key, id, fingerprint, expires)));
  return fateOfDraft(platform, id, isSigned);
}
