import { nameOf } from "../functions/inbox/queue.js";
import { runIdOf } from "../functions/jobs/lock.js";
import type { Platform } from "../functions/platform/seams.js";
import { plural } from "../functions/platform/text.js";
import { type Draft, doubtsOf } from "../functions/records/draft.js";
import { dryRunFolder, listDrafts } from "../functions/records/draft-store.js";
import { wordingOfArticle } from "../functions/records/draft-text.js";
import { picturesLeftOutOf } from "../functions/records/pictures-left-out.js";
import { describeFinding } from "../functions/records/refusal.js";

function describeResult(draft: Draft): string[] {
  if (draft.stage === "refused")
    return [`Would be set aside. ${draft.refusal.summary}`, ...(draft.refusal.details ?? [])];
  if (draft.stage === "divided") {
    const parts = draft.division.map(({ subject }, index) => `${index + 1}. ${subject}`);
    return [`Would be split into ${plural(parts.length, "part")}:`, parts.join("\n")];
  }
  if (draft.stage === "matched")
    return [`Would be joined with ${draft.notes.map(({ source }) => source.key).join(", ")}.`];
  if (draft.stage !== "passed") return ["The run ended before the checks did."];
  const doubts = doubtsOf(draft).map(describeFinding);
  if (doubts.length > 0) return ["Would wait for review, with these doubts.", ...doubts];
  return [
    `Findings: none${draft.repaired ? ", after one repair" : ""}.`,
    ...(draft.removed ?? []).map((text) => `Left out, since it failed the checks: "${text}"`),
    ...picturesLeftOutOf(draft).map(({ picture, reason }) => `Left out: ${picture} ${reason}`),
  ];
}

function describe(draft: Draft): string {
  const parts = [`--- ${nameOf(draft.source.key)} ---`];
  if ("article" in draft && draft.article) {
    const { title, description, body } = wordingOfArticle(draft.article);
    parts.push(`Title: ${title}\nDescription: ${description}`, body.trim());
  }
  parts.push(...describeResult(draft));
  const usd = draft.usage.reduce((total, call) => total + call.usd, 0);
  if (draft.usage.length > 0) parts.push(`Cost: $${usd.toFixed(3)} for ${plural(draft.usage.length, "model call")}.`);
  return parts.join("\n\n");
}

/** Reads what a dry run wrote, and removes it. */
export async function takeDryRun({ files }: Platform, execution: string): Promise<{ report: string; drafts: Draft[] }> {
  const folder = dryRunFolder(runIdOf(execution));
  const drafts = await listDrafts(files, folder);
  await files.remove((await files.list(folder)).map(({ key }) => key));
  return { drafts, report: drafts.map(describe).join("\n\n") || "No source was tried." };
}
