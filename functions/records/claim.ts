import { postKey } from "../content/post.js";
import type { Source } from "../inbox/source.js";
import { renew } from "../jobs/lock.js";
import { publishJob } from "../pipeline/jobs.js";
import type { Progress } from "../pipeline/run.js";
import { update } from "../platform/records.js";
import type { Platform } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import type { SavedDraft } from "./draft.js";

/** The latest post that a run set out to publish. Every run finishes an open claim first, so one entry is enough. */
export interface Claim {
  stage: "claimed" | "verified" | "done" | "abandoned";
  date: string;
  slug: string;
  /** The draft's key. */
  draft: string;
  source: Source;
  text_sha256: string;
}

export const isOpen = (claim?: Claim): claim is Claim => claim?.stage === "claimed" || claim?.stage === "verified";

export const lastClaim = async ({ ledger }: Platform): Promise<Claim | undefined> =>
  (await ledger.get<Claim>("publisher", "claim"))?.value;

export const resumeClaim = (claim: Claim): Progress => ({
  next: claim.stage === "verified" ? "Consume" : "Build",
  change: { kind: "post", slug: claim.slug, key: postKey(claim) },
});

/** Claims a date for a draft in one conditional write. If another claim is in the way, Pick looks again. */
export async function claimDate(
  platform: Platform,
  runId: string,
  draft: SavedDraft,
  { slug, date }: Pick<Claim, "slug" | "date">,
): Promise<Progress> {
  const entry = await platform.ledger.get<Claim>("publisher", "claim");
  // Read first, then prove the lock: a run that stalls from here on finds the version changed.
  await renew(platform, publishJob(platform.settings), runId);
  const { key, source, text = "" } = draft;
  const claim: Claim = { stage: "claimed", date, slug, draft: key, source, text_sha256: sha256(text) };
  const won = !isOpen(entry?.value) && (await platform.ledger.put("publisher", "claim", claim, entry?.version));
  return won ? resumeClaim(claim) : { next: "Pick" };
}

export async function advanceClaim({ ledger }: Platform, slug: string, stage: Claim["stage"]): Promise<void> {
  await update<Claim>(ledger, "publisher", "claim", (claim) =>
    isOpen(claim) && claim.slug === slug ? { ...claim, stage } : undefined,
  );
}

/** A day stays taken even if its post is retracted or deleted. */
export async function markDay({ ledger }: Platform, { date, slug }: Claim): Promise<void> {
  await update(ledger, "days", date, () => ({ slug }));
}

export const isDayMarked = async ({ ledger }: Platform, date: string): Promise<boolean> =>
  (await ledger.get("days", date)) !== undefined;
