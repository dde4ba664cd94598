import type { JobRun } from "../../functions/jobs/spec.js";
import type { CommandJob } from "./define.js";

const AWS_KEYS = ["AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN", "AWS_BEARER_TOKEN_BEDROCK"];

/** dawnpost's own environment without its secrets, and with the facts of the run. */
export function environmentFor({ areAwsKeysOurs }: CommandJob, run: JobRun): NodeJS.ProcessEnv {
  const isOurs = (name: string) => name.startsWith("DAWNPOST_") || (areAwsKeysOurs && AWS_KEYS.includes(name));
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !isOurs(name))),
    DAWNPOST_RUN_ID: run.run_id,
    DAWNPOST_DUE_AT: run.due_at,
    DAWNPOST_LAST_SUCCESS_DUE_AT: run.last_success_due_at ?? "",
  };
}
