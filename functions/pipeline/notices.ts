import { listQueue } from "../inbox/queue.js";
import { messageOf } from "../platform/errors.js";
import { inform } from "../platform/notify.js";
import { update } from "../platform/records.js";
import type { Platform } from "../platform/seams.js";
import { plural } from "../platform/text.js";
import { tallyOf, tellOfTally } from "../records/set-aside-report.js";
import { spentThisMonth } from "../records/spend.js";
import { type Progress, type RunState, type StepContext, today } from "./run.js";

const LOW_MATERIAL = 3;

/** One notice when material runs low and one when it is gone, and then none until there has been more. */
async function tellOfMaterial(platform: Platform, left: number): Promise<void> {
  const level = left === 0 ? 2 : Number(left <= LOW_MATERIAL);
  const told = (await platform.ledger.get<{ level: number }>("publisher", "material"))?.value.level ?? 0;
  if (level === told) return;
  if (level > told) {
    const subject = left === 0 ? "The inbox is empty" : `Only ${plural(left, "source")} left in the inbox`;
    const body = `Add material with: dawnpost add FILE... ${platform.flag}`;
    await inform(platform, `material/${level}/${today(platform)}`, subject, body);
  }
  await update(platform.ledger, "publisher", "material", () => ({ level }));
}

/** A second day of nothing but set-asides suggests a fault on our side, which would otherwise drain the queue. */
async function concernOf(platform: Platform, barren: boolean): Promise<string | undefined> {
  const date = today(platform);
  const streak = await update<{ since?: string }>(platform.ledger, "publisher", "barren", (current) =>
    barren ? { since: current?.since ?? date } : current && {},
  );
  if (!streak?.since || streak.since === date) return undefined;
  return `Since ${streak.since} every source has been set aside and nothing published. Read the reasons in set-aside/.`;
}

/** Ends a run. `reason` says why it posts nothing, unless it has posted already. */
export async function conclude(state: RunState, { platform, log }: StepContext, reason?: string): Promise<Progress> {
  if (state.input.dryRun) return { next: "Done", skipped: reason === "over budget" ? reason : "dry run" };
  const left = (await listQueue(platform.files)).length;
  log.metrics({ sources_left: left, spend_usd: await spentThisMonth(platform) });
  const posted = state.items !== undefined;
  const tally = await tallyOf(platform, state.run_id);
  try {
    if (tally) await tellOfTally(platform, state.run_id, tally);
    await tellOfMaterial(platform, left);
  } catch (error) {
    // A post that is live must be reported as such.
    if (!posted) throw error;
    log.error(`A notice was not sent: ${messageOf(error)}`);
  }
  const barren = !posted && reason === "no source" && tally !== undefined;
  const concern = await concernOf(platform, barren);
  if (posted) return { next: "Done" };
  return {
    next: "Done",
    skipped: barren ? `${tally.thin === tally.count ? "thin" : "unusable"} source` : reason,
    success: reason !== "over budget",
    valid: reason === "already posted",
    concern,
  };
}
