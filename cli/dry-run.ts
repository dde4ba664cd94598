import { nameOf } from "../functions/inbox/queue.js";
import { runIdOf } from "../functions/jobs/lock.js";
import type { Platform } from "../functions/platform/seams.js";
import { plural } from "../functions/platform/text.js";
import {
  type Draft,
  describeFinding,
  doubtsOf,
  dryRunFolder,
  listDrafts,
  wordingOf,
} from "../functions/records/draft.js";

function describe(draft: Draft): string {
  const { source, article, refusal, stage, usage, repaired } = draft;
  const doubts = doubtsOf(draft).map(describeFinding);
  const parts = [`--- ${nameOf(source.key)} ---`];
  if (article) {
    const { title, description, body } = wordingOf(draft);
    parts.push(`Title: ${title}\nDescription: ${description}`, body.trim());
  }
  if (refusal) parts.push(`Would be set aside. ${refusal.summary}`, ...(refusal.details ?? []));
  else if (stage === "passed" && doubts.length > 0) parts.push("Would wait for review, with these doubts.", ...doubts);
  else if (stage === "passed") parts.push(`Findings: none${repaired ? ", after one repair" : ""}.`);
  else parts.push("The run ended before the checks did.");
  const usd = usage.reduce((total, call) => total + call.usd, 0);
  if (usage.length > 0) parts.push(`Cost: $${usd.toFixed(3)} for ${plural(usage.length, "model call")}.`);
  return parts.join("\n\n");
}

/** Reads what a dry run wrote, and removes it. */
export async function takeDryRun({ files }: Platform, execution: string): Promise<{ report: string; drafts: Draft[] }> {
  const drafts = await listDrafts(files, dryRunFolder(runIdOf(execution)));
  await files.remove(drafts.map(({ key }) => key));
  return { drafts, report: drafts.map(describe).join("\n\n") || "No source was tried." };
}
