import { ERRAND_REMEDY, PARTLY_DONE } from "../functions/jobs/alert-text.js";
import { readJob } from "../functions/jobs/record.js";
import { rerunCommand } from "../functions/jobs/rerun-command.js";
import { recentRuns } from "../functions/jobs/run-log.js";
import type { JobSpec, Start } from "../functions/jobs/spec.js";
import { messageOf } from "../functions/platform/errors.js";
import type { JobPlatform } from "../functions/platform/seams.js";
import { parseInstant } from "../functions/platform/time.js";
import { tell } from "./terminal.js";

function remedyLines(spec: JobSpec, input: Start, flag: string): string[] {
  if (input.errand) return [ERRAND_REMEDY];
  const due = parseInstant(String(input.scheduledTime ?? input.due));
  return [...(spec.idempotent ? [] : [PARTLY_DONE]), `Run it again: ${rerunCommand(spec, due, flag)}`];
}

/** Whoever asked for an errand has just read why it was refused. */
async function isRefusedErrand(platform: JobPlatform, spec: JobSpec, line: string, input: Start): Promise<boolean> {
  if (!input.errand) return false;
  const [latest] = await recentRuns(platform, [spec.name], 1).catch(() => []);
  return latest?.line === line && latest.isRefusal === true;
}

/**
 * Sends a failure that the ledger does not show as told. Alerts go through the ledger, so a full disk or a damaged
 * entry would silence them. On AWS an alarm on failed executions does this.
 */
export async function ensureTold(platform: JobPlatform, spec: JobSpec, line: string, input: Start): Promise<void> {
  const record = await readJob(platform, spec).catch(() => undefined);
  // A quiet failure has been counted, and `alertAfter` is not reached.
  const isInHand = record?.incidents.some(
    ({ text, told, quiet, resolved_at }) => text === line && (told !== undefined || quiet) && resolved_at === undefined,
  );
  if (isInHand || (await isRefusedErrand(platform, spec, line, input))) return;
  const description = spec.description ? [`Job: ${spec.description}`] : [];
  const body = [...description, line, "", ...remedyLines(spec, input, platform.flag)].join("\n");
  await platform.messages
    .send({ subject: `[dawnpost] ${spec.name}: Run failed`, body, isAlert: true })
    .catch((error) => tell(`An alert was not sent: ${messageOf(error)}`));
}
