import * as v from "valibot";
import { UsageError } from "./errors.js";
import { NAME, NAME_RULE } from "./names.js";
import { oneOf, section, text, timeOfDay, timeZone } from "./setting-kinds.js";

// The `jobs:` section: the owner's own commands on one machine.

const UNITS = [
  { spelling: /^(s|secs?|seconds?)$/, seconds: 1 },
  { spelling: /^(m|mins?|minutes?)$/, seconds: 60 },
  { spelling: /^(h|hrs?|hours?)$/, seconds: 3600 },
  { spelling: /^(d|days?)$/, seconds: 86_400 },
];
/** One amount with its unit, such as `90s` or `1.5 hours`. */
const DURATION_PART = /(\d{1,9}(?:\.\d{1,3})?) ?([a-z]{1,7}) ?/gy;

/** The whole seconds in `10m`, `1h30m` or `2 days`. NaN for anything else. */
export function secondsIn(duration: string): number {
  let seconds = 0;
  let length = 0;
  for (const [part, amount, unit = ""] of duration.matchAll(DURATION_PART)) {
    seconds += Number(amount) * (UNITS.find(({ spelling }) => spelling.test(unit))?.seconds ?? Number.NaN);
    length += part.length;
  }
  return length > 0 && length === duration.length ? Math.round(seconds) : Number.NaN;
}

function duration(maxDays: number, minSeconds = 1) {
  const remedy = "must be a length of time with its unit, such as 90s, 10m, 1h30m or 2d";
  const isInRange = (given: string) => secondsIn(given) >= minSeconds && secondsIn(given) <= maxDays * 86_400;
  return v.pipe(
    v.string(remedy),
    v.trim(),
    v.check((given) => !Number.isNaN(secondsIn(given)), remedy),
    v.check(isInRange, `must be from ${minSeconds}s to ${maxDays}d`),
  );
}

function wholeNumber(min: number, max: number) {
  const remedy = `must be a whole number from ${min} to ${max}, with no unit`;
  return v.pipe(v.number(remedy), v.integer(remedy), v.minValue(min, remedy), v.maxValue(max, remedy));
}

const shellCommand = v.pipe(text, v.excludes("\0", "must hold no NUL character"));

const cron = v.pipe(
  text,
  v.check(
    (expression) => expression.toLowerCase() !== "@reboot",
    "cannot be @reboot, which has no due time to watch. Leave that line in the crontab, or use every: 1d, which also starts after a boot if it is due",
  ),
);

const job = v.pipe(
  section({
    command: shellCommand,
    description: v.optional(v.pipe(text, v.maxLength(200, "must have 200 characters at most"))),
    cron: v.optional(cron),
    every: v.optional(duration(366)),
    from: v.optional(oneOf("start", "finish")),
    timeZone: v.optional(timeZone),
    // Three times this is still within what a timer in Node can count.
    expectedDuration: duration(7),
    verify: v.optional(shellCommand),
    timeout: v.optional(duration(21)),
    idempotent: v.optional(v.boolean("must be true or false")),
    retries: v.optional(wholeNumber(0, 10)),
    overlap: v.optional(oneOf("forbid", "replace", "allow")),
    missed: v.optional(oneOf("catch-up", "none")),
    startingDeadline: v.optional(duration(366)),
    randomDelay: v.optional(duration(1, 0)),
    deadline: v.optional(timeOfDay),
    heartbeat: v.optional(oneOf("healthchecks", "cronitor")),
    alertAfter: v.optional(wholeNumber(1, 1000)),
    memoryMb: v.optional(wholeNumber(16, 16_000_000)),
    cpuPercent: v.optional(wholeNumber(1, 100_000)),
  }),
  v.check(({ cron, every }) => Boolean(cron ?? every), 'needs a schedule, such as cron: "0 2 * * *" or every: 30m'),
  v.check(({ cron, every }) => !(cron && every), "has both cron and every. Keep one of them"),
  v.check(({ from, every }) => !from || Boolean(every), "has from, which goes only with every"),
);

export type JobSettings = v.InferOutput<typeof job>;

/** dawnpost's own jobs, and two keys that the validator would drop without a word. */
const RESERVED_NAMES = ["publish", "digest", "site-check", "watchdog", "constructor", "prototype"];

function problemWithName(name: string): string | undefined {
  if (RESERVED_NAMES.includes(name)) return `has a job "${name}", a name that dawnpost keeps for itself. Rename it`;
  if (NAME.test(name)) return undefined;
  // This may go into an alert, and a misplaced command or URL is read as a name.
  const shown = /^\w[\w-]{0,23}$/.test(name) ? `the name "${name}"` : "a name";
  return `has ${shown} that cannot be used. A name is ${NAME_RULE}`;
}

function problemWithNames(jobs: unknown): string | undefined {
  const isByName = typeof jobs === "object" && jobs !== null && !Array.isArray(jobs);
  if (!isByName) return "must hold each job under its name, as in jobs: { backup: { command: … } }";
  return Object.keys(jobs).map(problemWithName).find(Boolean);
}

export const jobsSection = v.lazy((jobs) => {
  const problem = problemWithNames(jobs);
  return problem ? v.never(problem) : v.record(v.string(), job);
});

export function refuseJobsOnAws(settings: unknown): void {
  if (!(settings as { jobs?: unknown } | undefined)?.jobs) return;
  throw new UsageError(
    'jobs: runs commands on one machine, and cannot be deployed. On AWS, use the construct ScheduledJob (see dawnpost\'s docs/jobs.md). To deploy only the site, set "jobs: null" in its environment.',
  );
}
