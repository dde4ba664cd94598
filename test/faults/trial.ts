import { checkpoint } from "./checkpoint.js";
import { brokenPromises } from "./promises.js";
import { addOldPost, SCENARIOS } from "./scenarios.js";
import { startSite } from "./site.js";

export const INCIDENT = /Missed start|Run failed|Run never finished|Change not live/;

/** A scenario that is ready to be played again and again. All that goes wrong is collected in `problems`. */
export async function startTrial(home, name, { moreSettings = {}, clock = undefined, start = startSite } = {}) {
  const { settings, prepare, act = (site) => site.scheduled(), recorded, isDone, isFirst } = SCENARIOS[name];
  const site = await start(home, { ...settings, ...moreSettings }, clock);
  if (!isFirst) await addOldPost(site);
  await prepare(site);
  const reset = await checkpoint(site);
  const problems = [];
  let label = "with no fault";
  const report = (problem) => problems.push(`${label}, ${problem}`);

  async function begin(fault) {
    label = fault;
    await reset();
  }

  async function check(when, { settled = false, owed = undefined } = {}) {
    for (const problem of await brokenPromises(site, { settled, owed })) report(`${when}: ${problem}`);
    if (settled && !(await isDone(site))) report(`${when}: 4: the work is not finished`);
  }

  async function rerun(when, start) {
    if (recorded && !(await recorded(site))) await act(site);
    const line = await start();
    if (!/^\[(posted|skipped)\] (?!already running|too late)/.test(line)) report(`${when}: ${line}`);
    await check(when, { settled: true });
  }

  function nextDay() {
    site.nextMorning();
    return site.scheduled();
  }

  /** What follows a fault: a rerun at once or else, from the same state, the watchdog and the next morning's run. */
  async function recover(runAgain = site.run) {
    await check("at once");
    const locked = (await site.world.platform.ledger.get("jobs", "publish")).value.holders.length > 0;
    // Whoever gave a command has seen it fail. Nobody watches a scheduled start, or a run once it has the lock.
    const unwatched = !recorded && !clock && !(await isDone(site));
    const back = await checkpoint(site);
    await rerun("the same day", runAgain);
    await back();
    await site.watchdog();
    await check("after the watchdog", { owed: locked || unwatched ? INCIDENT : undefined });
    await rerun("the next day", nextDay);
  }

  return { site, act, problems, report, begin, check, rerun, nextDay, recover };
}
