import { oneLine } from "../platform/text.js";
import { serviceFailure } from "./service-failure.js";
import type { JobResult, JobSpec } from "./spec.js";

export interface Outcome {
  status: "succeeded" | "skipped" | "failed";
  /** Such as `[skipped] paused`. */
  line: string;
  /** Whether the watchdog counts this as a success. */
  success: boolean;
  valid: boolean;
  items?: number;
  concern?: string;
  /** True if it failed over something that whoever started it must change. */
  isRefusal?: boolean;
}

export const failed = (reason: string): Outcome => ({
  status: "failed",
  line: `[failed] ${oneLine(reason)}`,
  success: false,
  valid: false,
});

export const skipped = (reason: string): Outcome => ({
  status: "skipped",
  line: `[skipped] ${oneLine(reason)}`,
  success: false,
  valid: false,
});

export const ALREADY_RUNNING = skipped("already running");

/** What a run that is stopped says for itself. Whoever stopped it records that, or else the watchdog does. */
export const STOPPED = failed("The run was stopped.");

/** A job's code may return anything, so only fields of the right type count. */
export function outcomeOf(spec: JobSpec, returned: unknown): Outcome {
  const { verb = spec.verb, detail, items, skipped: reason, success, valid, concern } = (returned ?? {}) as JobResult;
  const extras = {
    success: true,
    ...(typeof items === "number" && { items }),
    ...(typeof concern === "string" && { concern: oneLine(concern) }),
  };
  if (typeof reason === "string")
    return { ...skipped(reason), ...extras, success: success !== false, valid: valid === true };
  if (valid === false) return failed(`The output is not valid${detail ? `: ${detail}` : "."}`);
  return { status: "succeeded", line: oneLine(`[${verb}] ${detail ?? spec.name}`), valid: true, ...extras };
}

/** Lambda wraps a thrown error's message in JSON. */
function reasonIn(name: string | undefined, cause: string | undefined): string {
  try {
    return JSON.parse(cause ?? "").errorMessage || name;
  } catch {
    return name === "States.Timeout" ? "A step ran past its timeout." : cause || name || "No cause was given.";
  }
}

/** What a Catch hands on. */
export function outcomeOfError({ Error: name, Cause: cause }: { Error?: string; Cause?: string }): Outcome {
  const outcome = failed(serviceFailure(name, cause, reasonIn));
  return name === "UsageError" ? { ...outcome, isRefusal: true } : outcome;
}
