import { basename, isAbsolute } from "node:path/posix";
import { describeCron } from "../../functions/jobs/schedule/describe.js";
import { type Fields, parseFields } from "../../functions/jobs/schedule/fields.js";
import { UsageError } from "../../functions/platform/errors.js";
import { sha256 } from "../../functions/platform/text.js";

export interface UnitJob {
  name: string;
  cron: string;
  timeZone: string;
  randomDelaySeconds: number;
  timeoutSeconds: number;
}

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
  /** The watchdog has none: it runs every WATCHDOG_MINUTES in any zone. */
  schedule?: { fields: Fields; timeZone: string; randomDelaySeconds: number };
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
  const runs = jobs.map(({ name, cron, timeZone, randomDelaySeconds, timeoutSeconds }) => ({
    id: `dawnpost-${site}-run-${name}`,
    description: `dawnpost ${name} for ${site}: ${describeCron(cron, timeZone)}`,
    command: [node, script, "run", "--scheduled", "--job", name, "--dir", dir],
    timeoutSeconds,
    schedule: { fields: parseFields(cron), timeZone, randomDelaySeconds },
  }));
  const watchdog = {
    id: `dawnpost-${site}-watchdog`,
    description: `dawnpost watchdog for ${site}: Every ${WATCHDOG_MINUTES} minutes`,
    command: [node, script, "check", "--dir", dir],
    // It waits for any catch-up run that it starts.
    timeoutSeconds: Math.max(WATCHDOG_MINUTES * 60, ...jobs.map((job) => job.timeoutSeconds)),
  };
  return { environmentFile: `/etc/dawnpost/${site}.env`, tasks: [...runs, watchdog] };
}
