import { basename, isAbsolute } from "node:path/posix";
import { type Fields, parseFields } from "../../functions/jobs/schedule/fields.js";
import { describeSchedule } from "../../functions/jobs/schedule-text.js";
import { UsageError } from "../../functions/platform/errors.js";
import { oneLine, sha256 } from "../../functions/platform/text.js";
import { startFileOf } from "../own-commands/hand-over.js";

interface Interval {
  everySeconds: number;
  from: "start" | "finish";
}

/** What only the owner's own commands have. */
interface OwnCommand {
  memoryMb?: number;
  cpuPercent?: number;
  /** True if a start must get through while the last run goes on. */
  startsWhileRunning: boolean;
}

export type UnitJob = ({ cron: string } | Interval) & {
  name: string;
  description?: string;
  timeZone: string;
  randomDelaySeconds: number;
  timeoutSeconds: number;
  own?: OwnCommand;
};

export interface UnitsInput {
  /** Absolute paths of the site, of Node and of dawnpost's script. */
  dir: string;
  node: string;
  script: string;
  user: string;
  jobs: UnitJob[];
}

/** One command that the machine's scheduler starts. */
export interface Task {
  /** Unique on the machine, and safe in a file name. */
  id: string;
  description: string;
  command: string[];
  timeoutSeconds: number;
  /** The watchdog has neither this nor an interval: it runs every WATCHDOG_MINUTES in any zone. */
  schedule?: { fields: Fields; timeZone: string; randomDelaySeconds: number };
  interval?: Interval;
  /** `startFile` is what the watchdog writes to have the job started. */
  own?: OwnCommand & { startFile: string };
}

export const WATCHDOG_MINUTES = 5;

function checkInput({ dir, node, script, user, jobs }: UnitsInput): void {
  for (const path of [dir, node, script])
    if (!isAbsolute(path) || /\p{Cc}/u.test(path))
      throw new UsageError(`${JSON.stringify(path)} must be an absolute path with no line break or control character.`);
  for (const name of [user, ...jobs.map((job) => job.name)])
    if (!/^\w[\w.-]{0,63}$/.test(name))
      throw new UsageError(`${JSON.stringify(name)} cannot name a user or job. Use up to 64 letters, digits, - or _.`);
}

export function plan(input: UnitsInput): { environmentFile: string; tasks: Task[] } {
  checkInput(input);
  const { dir, node, script, jobs } = input;
  // The hash keeps apart two sites whose folders have the same name.
  const site = `${
    basename(dir)
      .match(/[a-z\d]+/gi)
      ?.join("-")
      .slice(0, 40) ?? "site"
  }-${sha256(dir).slice(0, 6)}`;
  const runs = jobs.map((job): Task => {
    const { name, description, timeZone, randomDelaySeconds, own } = job;
    const purpose = description ? ` (${oneLine(description)})` : "";
    const task = {
      id: `dawnpost-${site}-run-${name}`,
      description: `dawnpost ${name} for ${site}${purpose}: ${describeSchedule({ ...job, schedule: job })}`,
      command: [node, script, "run", "--scheduled", "--job", name, "--dir", dir],
      timeoutSeconds: job.timeoutSeconds,
      own: own && { ...own, startFile: startFileOf(dir, name) },
    };
    if ("cron" in job) return { ...task, schedule: { fields: parseFields(job.cron), timeZone, randomDelaySeconds } };
    // It is started up to one pass of the watchdog early, and waits.
    return { ...task, interval: job, timeoutSeconds: job.timeoutSeconds + WATCHDOG_MINUTES * 60 };
  });
  const siteJobs = jobs.filter(({ own }) => !own);
  const watchdog = {
    id: `dawnpost-${site}-watchdog`,
    description: `dawnpost watchdog for ${site}: Every ${WATCHDOG_MINUTES} minutes`,
    command: [node, script, "check", "--dir", dir],
    // It waits for a catch-up of the site's jobs. Commands are started apart from it.
    timeoutSeconds: Math.max(WATCHDOG_MINUTES * 60, ...siteJobs.map((job) => job.timeoutSeconds)),
  };
  return { environmentFile: `/etc/dawnpost/${site}.env`, tasks: [...runs, watchdog] };
}
