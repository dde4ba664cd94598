import { setTimeout as sleep } from "node:timers/promises";
import { requestCorrection } from "../../functions/actions/correct.js";
import { MINUTE } from "../../functions/platform/time.js";
import { today } from "../../functions/platform/today.js";
import { MODEL } from "../support/world.js";
import { brokenPromises } from "./promises.js";
import { seeded } from "./random.js";
import { dropPrivate, retract } from "./scenarios.js";
import { startSite, TEMPTING } from "./site.js";
import { INCIDENT } from "./trial.js";

/** Days of publishing in which most runs meet a fault, and only Scheduler and the watchdog start them again. */
export async function playDays(home, days) {
  const site = await startSite(home, { writer: MODEL });
  const { world, tap, memory } = site;
  const below = seeded();
  const counts = { die: 0, lose: 0, refuse: 0, stall: 0, missed: 0, doubled: 0, amended: 0 };
  const problems = [];
  const sleepers = [];
  const check = async (options = {}) =>
    problems.push(...(await brokenPromises(site, options)).map((problem) => `${today(world.platform)}: ${problem}`));
  const isPosted = async () => {
    const claim = (await world.platform.ledger.get("publisher", "claim"))?.value;
    return claim?.date === today(world.platform) && claim.stage === "done";
  };

  /** A deploy's other writes go on beside a stalled one, and the next fault is not meant for them. */
  async function untilQuiet() {
    for (let seen = -1; seen < tap.effects.length; await sleep(200)) seen = tap.effects.length;
  }

  async function withFault(act, span) {
    const mode = ["die", "lose", "refuse", "stall"][below(4)];
    const sleeper = { ended: undefined, wake: undefined };
    sleepers.push(sleeper);
    sleeper.wake = await new Promise<(() => void) | undefined>((onStall) => {
      tap.arm(mode, below(span), onStall);
      sleeper.ended = Promise.allSettled([act()]).then(() => onStall(undefined));
    });
    if (sleeper.wake) await untilQuiet();
    // A start whose reply was lost runs on.
    if (!sleepers.some(({ wake }) => wake)) await world.idle();
    tap.disarm();
    if (tap.hit) counts[mode]++;
    await check();
  }

  async function amend(slug) {
    if (below(2) === 0) return retract(site, slug);
    await requestCorrection(world.platform, slug, "A typo.");
    return site.run({ errand: "amend" });
  }

  for (let day = 0; day < days; day++, site.nextMorning()) {
    if (below(10) === 0) await dropPrivate(site, `p${day}`);
    await site.drop(`s${day}`, below(10) === 0 ? TEMPTING : "");
    const told = world.messages.length;
    const deliveries = [0, 2, 2, 1, 1, 1, 1, 1, 1, 1][below(10)];
    counts.missed += Number(deliveries === 0);
    counts.doubled += Number(deliveries === 2);
    await withFault(() => Promise.allSettled(Array.from({ length: deliveries }, site.scheduled)), 70);
    const failed = !(await isPosted());

    const pass = () => site.watchdog({ start: true, after: 35 * MINUTE });
    if (failed) await withFault(pass, 40);
    for (let passes = 0; passes < 12 && (passes < 2 || !(await isPosted())); passes++) await pass();
    if (below(5) === 0) await site.scheduled();
    await check();
    const isAmended = below(12) === 0 && (await isPosted());
    if (isAmended) {
      counts.amended++;
      const slug = [...memory.verified].at(-1);
      await withFault(() => amend(slug), 40);
      await pass();
      await pass();
    }
    // A deploy writes several files at once, so one run may be held by two stalls.
    for (const { wake } of sleepers) wake?.();
    const hasStalled = sleepers.some(({ wake }) => wake);
    for (const { ended } of sleepers.splice(0)) await ended;
    // A page that lands late may link to a post that has been retracted since. The next run must mend that.
    if (hasStalled && isAmended) await site.run();
    await check();
    const heard = world.subjects().slice(told).join();
    if (failed && !INCIDENT.test(heard)) problems.push(`${today(world.platform)}: 6: the owner heard only: ${heard}`);
    for (const list of [world.logs, world.history, world.model.requests, world.aws?.requests ?? []]) list.length = 0;
  }
  await site.scheduled();
  await check({ settled: true });
  const dates = new Set([...memory.posts.values()].map(({ date }) => date));
  return { problems, counts: { ...counts, daysPosted: dates.size, paidCalls: memory.paid.length } };
}
