import fc from "fast-check";
import { finish } from "../../functions/jobs/finish.js";
import { acquire } from "../../functions/jobs/lock.js";
import { failed, outcomeOf } from "../../functions/jobs/outcome.js";
import { parseCron } from "../../functions/jobs/schedule/cron.js";
import { watchAll } from "../../functions/jobs/watchdog.js";
import { DAY, HOUR, iso, MINUTE } from "../../functions/platform/time.js";

const silent = { metrics() {}, warn() {}, error() {} };

function memoryLedger(beforeWrite) {
  const entries = new Map();
  let versions = 0;
  return {
    get: async (group, key) => entries.get(`${group} ${key}`),
    async put(group, key, value, ifVersion) {
      beforeWrite(group);
      if (entries.get(`${group} ${key}`)?.version !== ifVersion) return false;
      entries.set(`${group} ${key}`, { value: JSON.parse(JSON.stringify(value)), version: String(++versions) });
      return true;
    },
  };
}

/**
 * Plays jobs on the real lock and watchdog under a fake clock, and returns what truly happened beside what the owner was
 * told. `trouble` scales every fault; at 0 there is none. Faults stop 70 days before the end, so that all can recover.
 * `script` adds faults of the caller's choice: `outages`, a run's `fate`, and a `fault` before each write or message.
 */
export async function simulate({ specs, seed = 1, from, days, trouble = 0, script = {} }) {
  const draws = fc.sample(fc.noBias(fc.integer({ min: 0, max: 1e9 - 1 })), { seed, numRuns: 20_011 });
  let drawn = 0;
  const random = () => draws[drawn++ % draws.length] / 1e9;
  const [start, end] = [Date.parse(from), Date.parse(from) + days * DAY];
  let now = start;
  const chance = (share, when = now) => when < end - 70 * DAY && random() < share * trouble;

  // In one kind of outage only Scheduler is down. In the other, nothing starts at all.
  const outages = [...(script.outages ?? [])];
  // In a flaky spell, every second run of one job fails.
  const spells = [];
  for (let day = start + DAY; day < end; day += DAY) {
    const begins = day + random() * DAY;
    if (chance(0.12, day))
      outages.push({ begins, ends: begins + (random() < 0.3 ? 60 : 5) * HOUR * random(), total: random() < 0.5 });
    else if (chance(0.1, day))
      spells.push({
        name: specs[Math.floor(random() * specs.length)].name,
        begins,
        ends: begins + 8 * HOUR * random(),
      });
  }
  const isDown = (time, what) =>
    outages.some(({ begins, ends, total }) => begins <= time && time < ends && (total || what === "scheduler"));

  const agenda = new Map();
  const schedule = (time, action) => {
    const minute = Math.max(Math.floor(now / MINUTE) + 1, Math.floor(time / MINUTE));
    agenda.set(minute, [...(agenda.get(minute) ?? []), action]);
  };
  const truth = Object.fromEntries(specs.map(({ name }) => [name, { dues: [], arrivals: [], runs: [] }]));
  const [messages, passes, alive] = [[], [], new Set()];
  let [executions, duplicates] = [0, 0];

  async function deliver(spec, input) {
    const id = `execution-${executions++}`;
    const due = Date.parse(input.scheduledTime);
    truth[spec.name].arrivals.push({ due, at: now });
    const { run, outcome } = await acquire(platform, spec, input, id);
    if (outcome) return finish(platform, spec, run, outcome, silent);
    const rare = "cron" in spec.schedule && spec.schedule.cron.startsWith("*") ? 0.1 : 1;
    const spell = spells.find(({ name, begins, ends }) => name === spec.name && begins <= now && now < ends);
    const flakyFate = spell && (truth[spec.name].runs.at(-1)?.fate === "fail" ? "succeed" : "fail");
    const chosenFate = script.fate?.(spec.name, due) ?? flakyFate;
    const fate = chosenFate ?? (chance(0.04 * rare) ? "hang" : chance(0.08 * rare) ? "fail" : "succeed");
    const entry = { due, started: now, fate, spell };
    truth[spec.name].runs.push(entry);
    alive.add(id);
    schedule(now + 1000 * (fate === "hang" ? spec.runSeconds : spec.expectedSeconds), async () => {
      entry.ended = now;
      if (fate !== "hang")
        await finish(platform, spec, run, fate === "fail" ? failed("no") : outcomeOf(spec, {}), silent);
      alive.delete(id);
    });
  }
  const platform = {
    flag: "",
    now: () => now,
    ledger: memoryLedger((group) => script.fault?.(group, now)),
    parameters: { get: async () => undefined },
    messages: {
      async send(message) {
        script.fault?.("send", now);
        messages.push({ ...message, at: now, subject: message.subject.replace("[dawnpost] ", "") });
      },
    },
    executions: {
      start: async (job, input) =>
        schedule(now, () =>
          deliver(
            specs.find(({ name }) => name === job),
            input,
          ),
        ),
      state: async (id) => (alive.has(id) ? { status: "running" } : { status: "ended", how: "timed out" }),
    },
  };

  for (const spec of specs) {
    const cron = parseCron(spec.schedule.cron, spec.timeZone);
    truth[spec.name].dueBefore = cron.previous(start);
    for (let due = cron.next(start); due < end; due = cron.next(due)) {
      truth[spec.name].dues.push(due);
      const times = chance(0.1, due) ? [due, due + random() * HOUR] : [due];
      duplicates += times.length - 1;
      for (const time of times)
        if (!isDown(time, "scheduler")) schedule(time, () => deliver(spec, { scheduledTime: iso(due) }));
    }
  }
  for (; now < end; now += MINUTE) {
    for (const action of agenda.get(now / MINUTE) ?? []) await action();
    if ((now - start) % (5 * MINUTE) !== 0 || isDown(now, "watchdog")) continue;
    passes.push(now);
    const errors = (await watchAll(platform, specs, silent)).filter(({ error }) => error);
    if (errors.length > 0 && !script.fault) throw new Error(JSON.stringify(errors));
  }
  return { truth, messages, passes, start, end, outages, duplicates };
}
