import type { Source } from "../inbox/source.js";
import { update } from "../platform/records.js";
import type { Platform } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import type { PassedStage, SavedDraft } from "./draft.js";
import { picturesLeftOutOf } from "./pictures-left-out.js";

/** Where a claim may go from each stage. */
const TRANSITIONS = {
  /** The day and the slug are taken, and the post may or may not be live. */
  claimed: ["verified", "abandoned"],
  /** Its address has returned the post. Its source may still be in the inbox. */
  verified: ["done"],
  done: [],
  /** It was retracted, or its draft removed, before it was ever seen live. */
  abandoned: [],
} as const;

type ClaimStage = keyof typeof TRANSITIONS;

/** The latest post that a run set out to publish. Every run finishes an open claim first, so one entry is enough. */
export interface Claim {
  stage: ClaimStage;
  date: string;
  slug: string;
  /** The draft's key. */
  draft: string;
  source: Source;
  text_sha256: string;
  /** How many of the source's pictures the post lacks, logos and the like aside. */
  pictures_left_out?: number;
}

export const isOpen = (claim?: Claim): claim is Claim => claim?.stage === "claimed" || claim?.stage === "verified";

export const lastClaim = async ({ ledger }: Platform): Promise<Claim | undefined> =>
  (await ledger.get<Claim>("publisher", "claim"))?.value;

/**
 * Claims a date for a draft in one conditional write. Undefined if another claim is in the way. `proveLock` must throw
 * unless the caller still holds the publisher's lock.
 */
export async function claimDate(
  { ledger }: Platform,
  draft: SavedDraft<PassedStage>,
  { slug, date }: Pick<Claim, "slug" | "date">,
  proveLock: () => Promise<unknown>,
): Promise<Claim | undefined> {
  const previous = await ledger.get<Claim>("publisher", "claim");
  // Read first, then prove the lock: a run that stalls from here on finds the version changed.
  await proveLock();
  if (isOpen(previous?.value)) return undefined;
  const { key, source, text } = draft;
  const claim: Claim = { stage: "claimed", date, slug, draft: key, source, text_sha256: sha256(text) };
  if (draft.has_pictures)
    claim.pictures_left_out = picturesLeftOutOf(draft).filter(({ isOrnament }) => !isOrnament).length;
  const isWon = await ledger.put("publisher", "claim", claim, previous?.version);
  return isWon ? claim : undefined;
}

/** Does nothing if the claim is another post's by now, or is past that stage. So it can be repeated. */
export async function advanceClaim({ ledger }: Platform, slug: string, stage: ClaimStage): Promise<void> {
  await update<Claim>(ledger, "publisher", "claim", (claim) => {
    if (claim?.slug !== slug) return undefined;
    const allowed: readonly ClaimStage[] = TRANSITIONS[claim.stage];
    return allowed.includes(stage) ? { ...claim, stage } : undefined;
  });
}

/** A day stays taken even if its post is retracted or deleted. */
export async function markDay({ ledger }: Platform, { date, slug }: Claim): Promise<void> {
  await update(ledger, "days", date, () => ({ slug }));
}

/** The post that a run has published for this day. */
export const slugOfDay = async ({ ledger }: Platform, date: string): Promise<string | undefined> =>
  (await ledger.get<{ slug: string }>("days", date))?.value.slug;

export const isDayMarked = async (platform: Platform, date: string): Promise<boolean> =>
  (await slugOfDay(platform, date)) !== undefined;
