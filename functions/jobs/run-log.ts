import { update } from "../platform/records.js";
import type { JobPlatform } from "../platform/seams.js";
import { DAY, iso } from "../platform/time.js";
import type { Outcome } from "./outcome.js";
import type { Start } from "./spec.js";

export interface RunEntry extends Pick<Outcome, "status" | "line" | "items" | "isRefusal"> {
  job_name: string;
  run_id: string;
  started_at: string;
  finished_at: string;
  /** Unset for a run that answered no due time. */
  due_at?: string;
}

type LoggedRun = Pick<RunEntry, "job_name" | "run_id" | "started_at" | "due_at"> & { input?: Start };

/** A manual run that answers no due time is given its own start as one. */
function answeredBy({ due_at, started_at, input }: LoggedRun): string | undefined {
  const namedOne = input?.scheduledTime !== undefined || input?.due !== undefined;
  return namedOne || due_at !== started_at ? due_at : undefined;
}

/** Adds a run to the ledger's log. A run's own word replaces what a bystander concluded, never the other way round. */
export async function logRun(
  platform: JobPlatform,
  run: LoggedRun,
  { status, line, items, isRefusal }: Outcome,
  by: "itself" | "bystander",
): Promise<void> {
  const now = platform.now();
  const { job_name, run_id, started_at } = run;
  const times = { due_at: answeredBy(run), started_at, finished_at: iso(now) };
  const entry = { job_name, run_id, ...times, status, line, items, isRefusal };
  const key = `${new Date(started_at).toISOString()}_${run_id}`;
  const change = (stored?: RunEntry) => (stored && by === "bystander" ? undefined : entry);
  await update(platform.ledger, `runs/${job_name}`, key, change, now + 400 * DAY);
}

/** The jobs' latest runs, newest first. */
export async function recentRuns(platform: JobPlatform, jobs: string[], limit: number): Promise<RunEntry[]> {
  const groups = await Promise.all(jobs.map((job) => platform.ledger.query<RunEntry>(`runs/${job}`, limit)));
  return groups
    .flat()
    .sort((a, b) => (a.key < b.key ? 1 : -1))
    .slice(0, limit)
    .map((entry) => entry.value);
}
