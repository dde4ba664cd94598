import { iso } from "../platform/time.js";
import type { JobSpec } from "./spec.js";

/**
 * The command that answers one due time. It is safe to paste at any later time, because it has no `--force`: a due time
 * that has succeeded meanwhile is skipped. The publisher's runs are about the day, so its command names no due time.
 */
export function rerunCommand(spec: JobSpec, due: number | undefined, flag: string): string {
  const dueOption = due === undefined || spec.rerunsFreely ? "" : `--due ${iso(due)}`;
  return [`dawnpost run --job ${spec.name}`, dueOption, flag].filter(Boolean).join(" ");
}
