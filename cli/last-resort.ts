import { remedyFor } from "../functions/jobs/alerts.js";
import { readJob } from "../functions/jobs/record.js";
import type { JobSpec, Start } from "../functions/jobs/spec.js";
import { messageOf } from "../functions/platform/errors.js";
import type { JobPlatform } from "../functions/platform/seams.js";
import { tell } from "./terminal.js";

/**
 * Sends a failure that the ledger does not show as told. Alerts go through the ledger, so a full disk or a damaged
 * entry would silence them. On AWS an alarm on failed executions does this.
 */
export async function ensureTold(platform: JobPlatform, spec: JobSpec, line: string, input: Start): Promise<void> {
  const record = await readJob(platform, spec).catch(() => undefined);
  const isTold = record?.incidents.some(
    ({ text, told, resolved_at }) => text === line && told !== undefined && resolved_at === undefined,
  );
  if (isTold) return;
  const body = `${line}\n\n${remedyFor(input.errand ? "errand" : "failed", spec.name, platform.flag)}`;
  await platform.messages
    .send({ subject: `[dawnpost] ${spec.name}: Run failed`, body })
    .catch((error) => tell(`An alert was not sent: ${messageOf(error)}`));
}
