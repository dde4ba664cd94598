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
  const launcher = isPlain(command[0] ?? "") ? [] : ["/bin/sh", "-c", 'exec "$0" "$@"'];
  return [...launcher, ...command].map(quoted).join(" ");
}

const service = ({ description, command, timeoutSeconds }: Task, user: string, environmentFile: string) => `[Unit]
Description=${description}
Wants=network-online.target
After=network-online.target time-sync.target

[Service]
Type=oneshot
User=${user}
EnvironmentFile=-${environmentFile}
ExecStart=${execStart(command)}
TimeoutStartSec=${timeoutSeconds}
NoNewPrivileges=true
`;

function timer({ description, schedule }: Task): string {
  const when = schedule
    ? [
        ...calendars(schedule.fields, schedule.timeZone).map((calendar) => `OnCalendar=${calendar}`),
        `RandomizedDelaySec=${schedule.randomDelaySeconds}`,
      ]
    : [`OnCalendar=*-*-* *:00/${WATCHDOG_MINUTES}:00 UTC`];
  return `[Unit]
Description=${description}
After=time-sync.target

[Timer]
${when.join("\n")}
AccuracySec=1s
Persistent=true

[Install]
WantedBy=timers.target
`;
}

/** A service and a timer for each job and for the watchdog. */
export function systemdUnits(input: UnitsInput): { name: string; content: string }[] {
  const { tasks, environmentFile } = plan(input);
  return tasks.flatMap((task) => [
    { name: `${task.id}.service`, content: service(task, input.user, environmentFile) },
    { name: `${task.id}.timer`, content: timer(task) },
  ]);
}
