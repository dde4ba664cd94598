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

/** What each message says of each job: an alert, a reminder or a recovery. "Now over" is an alert and its recovery. */
function itemsIn(messages) {
  return messages.flatMap(({ at, subject, body }, message) => {
    const headings = body.match(/(?<=^== ).*/gm) ?? [subject];
    return headings.flatMap((heading) => {
      const [, name, prefix = "", title, isOver] = /^(\S+): (Recovered: |Reminder.*: )?(.*?)(, now over)?$/.exec(
        heading,
      );
      const type = prefix.startsWith("Reminder") ? "reminder" : prefix ? "recovery" : "alert";
      const types = isOver ? ["alert", "recovery"] : [type];
      return title === "Run is slow" ? [] : types.map((type) => ({ at, message, name, title, type }));
    });
  });
}

/** Outages with no due time of the half-hourly job between them cannot be told apart. */
function joinOutages(outages) {
  const joined = [];
  for (const { begins, ends } of outages.toSorted((a, b) => a.begins - b.begins)) {
    const last = joined.at(-1);
    if (last && begins < last.ends + 30 * MINUTE) last.ends = Math.max(last.ends, ends);
    else joined.push({ begins, ends });
  }
  return joined;
}

/** The injected causes, from the simulation's own record. Each showed first at `from`, and was owed an alert by `owed`. */
function causesOf({ truth, outages }) {
  const missed = Object.values(truth).flatMap(({ dues, arrivals }) => {
    const onTime = new Set(arrivals.filter(({ due, at }) => at < due + 5 * MINUTE).map(({ due }) => due));
    return dues.filter((due) => !onTime.has(due));
  });
  const causes = joinOutages(outages).flatMap(({ begins, ends }) => {
    const dues = missed.filter((due) => begins <= due && due < ends);
    const from = Math.min(...dues) + 5 * MINUTE;
    return dues.length > 0 ? [{ title: "Missed start", from, owed: from + 5 * MINUTE, ends }] : [];
  });
  for (const [name, { runs }] of Object.entries(truth)) {
    const spells = new Set();
    for (const { fate, ended, spell } of runs) {
      if (fate === "succeed" || spells.has(spell)) continue;
      if (spell) spells.add(spell);
      const title = fate === "hang" ? "Run never finished" : "Run failed";
      causes.push({ name, title, from: ended - MINUTE, owed: ended });
    }
  }
  return causes.sort((a, b) => a.from - b.from);
}

test("a year of outages, duplicates, failures and hangs: no period twice, and one alert for each cause", async () => {
  const year = await simulate({ specs, from: "2027-01-01T00:02:00Z", days: 365 + 70, trouble: 1 });
  const { truth, messages, passes } = year;
  for (const { runs } of Object.values(truth)) {
    expect(new Set(runs.map(({ due }) => due)).size).toBe(runs.length);
    expect(runs.filter((run, index) => run.started < runs[index - 1]?.ended - MINUTE)).toEqual([]);
  }
  const passed = new Set(passes);
  const firstPass = (time) => {
    let pass = Math.ceil(time / MINUTE) * MINUTE;
    while (!passed.has(pass) && pass < passes.at(-1)) pass += MINUTE;
    return pass;
  };

  // Each thing that was said belongs to the latest cause that can explain it.
  const causes = causesOf(year).map((cause) => ({
    ...cause,
    alert: new Set(),
    reminder: new Set(),
    recovery: new Set(),
  }));
  const items = itemsIn(messages);
  const concerns = (cause, { name, title }) => cause.title === title && (cause.name ?? name) === name;
  const problems = [];
  const complain = (what, { name = "", title }, time) => problems.push(`${what}: ${name} ${title} ${iso(time)}`);
  for (const item of items) {
    const cause = causes.findLast((cause) => concerns(cause, item) && cause.from <= item.at);
    if (cause) cause[item.type].add(item.at);
    else complain("no cause", item, item.at);
  }
  for (const cause of causes) {
    const { from, owed, alert, reminder, recovery } = cause;
    if (alert.size > 1) complain("a second alert", cause, from);
    if (recovery.size > 1) complain("a second recovery", cause, from);
    const told = [...alert, ...reminder];
    if (told.some((time, index) => time < told[index - 1] + DAY)) complain("a reminder too soon", cause, from);
    const about = items.filter((item) => concerns(cause, item));
    const wasOpen = ["alert", "reminder"].includes(about.findLast(({ at }) => at < from)?.type);
    const isAlerted = [...alert].some((time) => time <= firstPass(owed));
    if (!isAlerted && !wasOpen) complain("untold", cause, from);
    if (about.at(-1)?.type !== "recovery") complain("never recovered", cause, from);
    const lastedOn = cause.ends > firstPass(firstPass(owed) + DAY) + 30 * MINUTE;
    if (lastedOn && reminder.size === 0) complain("forgotten", cause, from);
  }
  expect(problems).toEqual([]);

  const count = (type) => new Set(items.filter((item) => item.type === type).map(({ message }) => message)).size;
  for (const title of ["Missed start", "Run failed", "Run never finished"])
    expect(causes.filter((cause) => cause.title === title).length, title).toBeGreaterThan(20);
  console.info({
    outages: year.outages.length,
    duplicates: year.duplicates,
    runs: Object.values(truth).flatMap(({ runs }) => runs).length,
    causes: causes.length,
    alerts: count("alert"),
    reminders: count("reminder"),
    recoveries: count("recovery"),
    messages: messages.length,
  });
}, 300_000);

test.each(["2027-03-10T00:02:00Z", "2027-10-25T00:02:00Z"])(
  "weekends and clock changes from %s raise nothing",
  async (from) => {
    const { messages, truth } = await simulate({ specs, seed: 1, from, days: 28, trouble: 0 });
    expect(messages).toEqual([]);
    for (const { dues, runs } of Object.values(truth)) expect(runs.map(({ due }) => due)).toEqual(dues);
  },
);
