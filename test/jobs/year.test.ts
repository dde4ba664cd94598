import { expect, test } from "vitest";
import { defineJob } from "../../functions/jobs/spec.js";
import { DAY, iso, MINUTE } from "../../functions/platform/time.js";
import { simulate } from "./simulation.js";

const job = (name, cron, timeZone) =>
  defineJob({ name, schedule: { cron }, timeZone, expectedSeconds: 120, idempotent: true });
const specs = [
  job("daily", "40 7 * * *", "Europe/Berlin"),
  job("weekday", "0 6 * * MON-FRI", "America/New_York"),
  job("half-hourly", "*/30 * * * *", "Europe/Berlin"),
  job("monthly", "0 9 1 * *", "Australia/Sydney"),
];

/** The incidents of one kind as the owner saw them: from the alert to the recovery, with the reminders between. */
function incidentsOf(messages, name, title) {
  const incidents = [];
  for (const { at, subject } of messages.filter(
    ({ subject }) => subject.startsWith(`${name}: `) && subject.endsWith(title),
  )) {
    const open = incidents.at(-1)?.to === undefined ? incidents.at(-1) : undefined;
    if (subject.includes("Recovered")) open.to = at;
    else if (subject.includes("Reminder")) open.reminders.push(at);
    else {
      expect(open, `a second alert for one incident at ${iso(at)}`).toBeUndefined();
      incidents.push({ from: at, reminders: [] });
    }
  }
  return incidents;
}

/** What went wrong, from the simulation's own record: from when an alert is right, and by when it is owed. */
function faultsOf({ dues, dueBefore, arrivals, runs }, start) {
  const firstArrival = new Map(arrivals.toReversed().map(({ due, at }) => [due, at]));
  const late = (due, minutes) => !(firstArrival.get(due) < due + minutes * MINUTE);
  const successes = [start, ...runs.filter(({ fate }) => fate === "succeed").map(({ ended }) => ended)].filter(Boolean);
  let next = 0;
  const stale = successes.flatMap((success, index) => {
    while (dues[next] <= success) next++;
    const limit = dues[next] + (dues[next] - (dues[next - 1] ?? dueBefore)) / 2;
    const until = successes[index + 1];
    return until > limit
      ? [{ from: limit, until, owed: until > limit + 10 * MINUTE ? limit + 5 * MINUTE : undefined }]
      : [];
  });
  const ending = (fate) => runs.filter((run) => run.fate === fate);
  return {
    "Missed start": dues
      .filter((due) => late(due, 5))
      .map((due) => ({ from: due + 5 * MINUTE, owed: due + 10 * MINUTE })),
    "Run failed": ending("fail").map(({ ended }) => ({ from: ended, owed: ended })),
    "Run never finished": ending("hang").map(({ ended }) => ({ from: ended - MINUTE, owed: ended })),
    "No recent success": stale,
  };
}

test("a year of outages, duplicates, failures and hangs: no period twice, no incident missed, no false alarm", async () => {
  const { truth, messages, passes, start, outages, duplicates } = await simulate({
    specs,
    seed: 1,
    from: "2027-01-01T00:02:00Z",
    days: 365 + 70,
    trouble: 1,
  });
  const passed = new Set(passes);
  const firstPass = (time) => {
    let pass = Math.ceil(time / MINUTE) * MINUTE;
    while (!passed.has(pass) && pass < passes.at(-1)) pass += MINUTE;
    return pass;
  };
  const counts = { outages, duplicates, runs: 0, faults: 0, incidents: 0 };
  for (const { name } of specs) {
    const { runs } = truth[name];
    expect(new Set(runs.map(({ due }) => due)).size).toBe(runs.length);
    expect(runs.filter((run, index) => run.started < runs[index - 1]?.ended - MINUTE)).toEqual([]);
    counts.runs += runs.length;
    for (const [title, faults] of Object.entries(faultsOf(truth[name], start))) {
      const incidents = incidentsOf(messages, name, title);
      const untold = faults.filter(
        ({ from, owed }) =>
          owed && !incidents.some((incident) => incident.from <= firstPass(owed) && incident.to >= from),
      );
      const groundless = incidents.filter(
        ({ from }) => !faults.some((fault) => fault.from <= from && from <= firstPass(fault.from + 5 * MINUTE)),
      );
      const unrecovered = incidents.filter(({ to }) => to === undefined);
      const forgotten = incidents.filter(({ from, to, reminders }) =>
        [from, ...reminders].some((told, index) => (reminders[index] ?? to) > firstPass(told + DAY)),
      );
      expect({ name, title, untold, groundless, unrecovered, forgotten }).toEqual({
        name,
        title,
        untold: [],
        groundless: [],
        unrecovered: [],
        forgotten: [],
      });
      if (name === "daily") expect(faults.length, title).toBeGreaterThan(3);
      counts.faults += faults.length;
      counts.incidents += incidents.length;
    }
  }
  console.info(counts);
}, 300_000);

test.each(["2027-03-10T00:02:00Z", "2027-10-25T00:02:00Z"])(
  "weekends and clock changes from %s raise nothing",
  async (from) => {
    const { messages, truth } = await simulate({ specs, seed: 1, from, days: 28, trouble: 0 });
    expect(messages).toEqual([]);
    for (const { dues, runs } of Object.values(truth)) expect(runs.map(({ due }) => due)).toEqual(dues);
  },
);
