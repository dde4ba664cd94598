import { join } from "node:path";
import type { JobRun } from "../../functions/jobs/spec.js";
import { FolderFiles } from "../../functions/platform/local/folder-files.js";
import { getRecord, putRecord } from "../../functions/platform/records.js";
import { hasSucceeded } from "./ending-text.js";
import type { Ending } from "./process-group.js";
import { Tail } from "./tail.js";

export const KEPT_BYTES = 65_536;

export type Step = "command" | "verify";

/** What a job's latest run printed, over all its attempts. */
export interface KeptOutput extends Pick<JobRun, "job_name" | "run_id" | "started_at" | "due_at"> {
  endings: (Ending & { step: Step })[];
  /** The execution, while one of its attempts is under way. */
  running_in?: string;
  printed_bytes: number;
  output: string;
}

/** Output may hold anything, so only its owner can read it. */
const filesIn = (dir: string) => new FolderFiles(join(dir, ".dawnpost/output"), { flush: false, mode: 0o600 });

export const readKeptOutput = async (dir: string, job: string): Promise<KeptOutput | undefined> =>
  (await getRecord<KeptOutput>(filesIn(dir), `${job}.json`))?.value;

/** The latest run with a failed attempt, which the next run must not wipe out before the owner has read the alert. */
export const readFailedOutput = (dir: string, job: string) => readKeptOutput(dir, `${job}.failed`);

/** Collects one run's output. */
export class OutputKeeper {
  readonly tail = new Tail(KEPT_BYTES);
  readonly endings: KeptOutput["endings"] = [];
  runningIn?: string;
  private savedState?: string;

  constructor(
    private readonly dir: string,
    private readonly run: JobRun,
  ) {}

  async save(): Promise<void> {
    const state = `${this.tail.total}/${this.endings.length}/${this.runningIn}`;
    if (state === this.savedState) return;
    this.savedState = state;
    const { job_name, run_id, started_at, due_at } = this.run;
    const stored = await readKeptOutput(this.dir, job_name).catch(() => undefined);
    // Runs may overlap. A start in the future comes from a clock that was wrong.
    const storedStart = Date.parse(stored?.started_at ?? "");
    if (storedStart > Date.parse(started_at) && storedStart <= Date.now()) return;
    const progress = { endings: this.endings, running_in: this.runningIn };
    const printed = { printed_bytes: this.tail.total, output: this.tail.bytes().toString() };
    const kept: KeptOutput = { job_name, run_id, started_at, due_at, ...progress, ...printed };
    await putRecord(filesIn(this.dir), `${job_name}.json`, kept);
    if (!this.endings.every(hasSucceeded)) await putRecord(filesIn(this.dir), `${job_name}.failed.json`, kept);
  }
}
