import {
  ascending,
  DATES,
  type Field,
  type Fields,
  HOURS,
  isEvery,
  MINUTES,
  MONTHS,
  range,
  YEARS,
} from "../../functions/jobs/schedule/fields.js";
import { ranges } from "../../functions/jobs/schedule/scheduler.js";
import { UsageError } from "../../functions/platform/errors.js";
import { dayPatterns } from "./days.js";
import { plan, type Task, type UnitsInput, WATCHDOG_MINUTES } from "./plan.js";

const DEBIAN_LINE_LIMIT = 998;

function quoted(word: string): string {
  if (/^[\w./-]+$/.test(word)) return word;
  // Crons differ on a doubled backslash, so the shell makes each backslash itself.
  return `'${word.replace(/['\\]/g, (mark) => (mark === "'" ? `'"'"'` : `'"$(printf '\\134')"'`))}'`;
}

const either = (options: (string | number)[]) => (options.length > 1 ? `(${options.join("|")})` : options.join(""));
const pattern = (values: number[], field: Field) => (isEvery(values, field) ? "[0-9]+" : either(values));

/** A command that succeeds when the zone's clocks show a time that the fields name. */
function isDue({ minutes, hours, days, months, years }: Fields, timeZone: string): string {
  const day = dayPatterns(days).map(({ weekdays, dates = range(1, 31), fromEnd }) => {
    const inAnyMonth = fromEnd ? range(29 - Math.max(...dates), 32 - Math.min(...dates)) : dates;
    return `${pattern(inAnyMonth, DATES)} ${weekdays ? either(weekdays) : "."}`;
  });
  const now = [
    pattern(minutes, MINUTES),
    pattern(hours, HOURS),
    either(day),
    pattern(months, MONTHS),
    pattern(years, YEARS),
  ];
  return `TZ=${timeZone} date '+%-M %-H %-d %w %-m %Y' | grep -Eqx '${now.join(" ")}'`;
}

function line({ id, command, timeoutSeconds, schedule, interval }: Task, environmentFile: string): string {
  const steps = [
    `set -a; [ ! -e ${environmentFile} ] || . ${environmentFile}`,
    ...(schedule?.randomDelaySeconds ? [`sleep "$(shuf -n 1 -i 0-${schedule.randomDelaySeconds})"`] : []),
    `timeout -k 90 ${timeoutSeconds} ${command.map(quoted).join(" ")}`,
  ];
  const run = `(${steps.join("; ")}) 2>&1 | logger -t ${id}`;
  if (interval) return `@reboot ${run}`;
  if (!schedule) return `*/${WATCHDOG_MINUTES} * * * * ${run}`;
  // Any two zones are a whole number of quarter hours apart.
  const minutes = schedule.fields.minutes.flatMap((minute) => [0, 15, 30, 45].map((shift) => (minute + shift) % 60));
  return `${ranges(ascending(minutes), "-")} * * * * ${isDue(schedule.fields, schedule.timeZone)} && ${run}`;
}

function commentsOn({ description, interval, own }: Task): string[] {
  const comments = [description];
  if (interval) comments.push("This line is for a boot. The watchdog's line starts every other run.");
  if (own?.memoryMb) comments.push(`dawnpost limits each of its processes to ${own.memoryMb} MB.`);
  if (own?.cpuPercent)
    comments.push(`Only systemd can hold it to ${own.cpuPercent}% CPU. Here it gets a low priority.`);
  return comments.map((comment) => `# ${comment}`);
}

/** Commented lines for the user's own crontab. They are right whatever the machine's time zone. */
export function crontab(input: UnitsInput): string {
  const { tasks, environmentFile } = plan(input);
  const entries = tasks.map((task) => {
    const text = line(task, environmentFile).replaceAll("%", "\\%");
    if (Buffer.byteLength(text) > DEBIAN_LINE_LIMIT)
      throw new UsageError(`The line for ${task.id} is too long for cron. Use shorter paths, or the systemd units.`);
    return [...commentsOn(task), text, ""].join("\n");
  });
  return `# Add these lines with: crontab -u ${input.user} -e
# Secrets go in ${environmentFile}, which ${input.user} must be able to read. Output goes to the system log.
# Not every cron knows time zones, so each job's line asks date whether it is due.

${entries.join("\n")}`;
}
