import {
  type Field,
  type Fields,
  HOURS,
  isEvery,
  MINUTES,
  MONTHS,
  YEARS,
} from "../../functions/jobs/schedule/fields.js";
import { ranges, weekdayName } from "../../functions/jobs/schedule/scheduler.js";
import { dayPatterns } from "./days.js";
import { plan, type Task, type UnitsInput, WATCHDOG_MINUTES } from "./plan.js";

const numbers = (values: number[]) => ranges(values, "..", (value) => String(value).padStart(2, "0"));
const component = (values: number[], field: Field) => (isEvery(values, field) ? "*" : numbers(values));

function calendars({ minutes, hours, days, months, years }: Fields, timeZone: string): string[] {
  return dayPatterns(days).map(({ weekdays, dates, fromEnd }) =>
    [
      // No ranges: systemd's week starts on Monday, cron's on Sunday.
      ...(weekdays ? [weekdays.map(weekdayName).join()] : []),
      `${component(years, YEARS)}-${component(months, MONTHS)}${fromEnd ? "~" : "-"}${dates ? numbers(dates) : "*"}`,
      `${component(hours, HOURS)}:${component(minutes, MINUTES)}:00`,
      timeZone,
    ].join(" "),
  );
}

const isPlain = (word: string) => /^[\w./-]+$/.test(word);
const quoted = (word: string) =>
  isPlain(word) ? word : `"${word.replace(/["\\]/g, "\\$&").replace(/[%$]/g, "$&$&")}"`;

function execStart(command: string[]): string {
  // systemd refuses quotes in a program's path, but not in an argument.
  const shell = isPlain(command[0] ?? "") ? [] : ["/bin/sh", "-c", 'exec "$0" "$@"'];
  return [...shell, ...command].map(quoted).join(" ");
}

/** In any setting, systemd reads % as the start of a placeholder. */
const literal = (text: string) => text.replaceAll("%", "%%");

const unitFile = (...lines: string[]) => `${lines.join("\n")}\n`;

const heading = ({ description }: Task) => ["[Unit]", `Description=${literal(description)}`];

/** The unit's limit covers dawnpost as well as the command. */
const DAWNPOST_MEMORY_MB = 64;

function limits({ own }: Task): string[] {
  // An own command may call sudo, as it could under cron.
  if (!own) return ["NoNewPrivileges=true"];
  return [
    // Only the command dies for lack of memory, so that dawnpost can report it.
    "OOMPolicy=continue",
    ...(own.memoryMb ? [`MemoryMax=${own.memoryMb + DAWNPOST_MEMORY_MB}M`] : []),
    ...(own.cpuPercent ? [`CPUQuota=${own.cpuPercent}%`] : []),
  ];
}

const service = (task: Task, user: string, environmentFile: string) =>
  unitFile(
    ...heading(task),
    "Wants=network-online.target",
    "After=network-online.target time-sync.target",
    ...(task.own?.startsWhileRunning ? ["CollectMode=inactive-or-failed"] : []),
    "",
    "[Service]",
    "Type=oneshot",
    `User=${user}`,
    `EnvironmentFile=-${environmentFile}`,
    `ExecStart=${execStart(task.command)}`,
    `TimeoutStartSec=${task.timeoutSeconds}`,
    ...limits(task),
  );

/** systemd never starts a service that is running, so this one only starts a new instance of the real one. */
const launcher = (task: Task) =>
  unitFile(
    ...heading(task),
    "",
    "[Service]",
    "Type=oneshot",
    `ExecStart=systemctl start --no-block ${task.id}@\${INVOCATION_ID}.service`,
  );

function triggers({ schedule, interval }: Task): string[] {
  if (interval) {
    const since = interval.from === "start" ? "OnUnitActiveSec" : "OnUnitInactiveSec";
    return ["OnBootSec=60", `${since}=${interval.everySeconds}`];
  }
  if (!schedule) return [`OnCalendar=*-*-* *:00/${WATCHDOG_MINUTES}:00 UTC`];
  return [
    ...calendars(schedule.fields, schedule.timeZone).map((calendar) => `OnCalendar=${calendar}`),
    `RandomizedDelaySec=${schedule.randomDelaySeconds}`,
  ];
}

const timer = (task: Task) =>
  unitFile(
    ...heading(task),
    "After=time-sync.target",
    "",
    "[Timer]",
    ...triggers(task),
    "AccuracySec=1s",
    ...(task.interval ? [] : ["Persistent=true"]),
    "",
    "[Install]",
    "WantedBy=timers.target",
  );

/** Lets the watchdog, which is not root, start the job's own service. */
const pathUnit = (task: Task, startFile: string) =>
  unitFile(
    ...heading(task),
    "",
    "[Path]",
    `PathChanged=${literal(startFile)}`,
    "",
    "[Install]",
    "WantedBy=paths.target",
  );

/** A service and a timer for each job and for the watchdog, and a path unit for each own command. */
export function systemdUnits(input: UnitsInput): { name: string; content: string }[] {
  const { tasks, environmentFile } = plan(input);
  return tasks.flatMap((task) => {
    const { id, own } = task;
    const work = service(task, input.user, environmentFile);
    return [
      { name: `${id}.service`, content: own?.startsWhileRunning ? launcher(task) : work },
      { name: `${id}.timer`, content: timer(task) },
      ...(own ? [{ name: `${id}.path`, content: pathUnit(task, own.startFile) }] : []),
      ...(own?.startsWhileRunning ? [{ name: `${id}@.service`, content: work }] : []),
    ];
  });
}
