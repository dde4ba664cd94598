import { expect, test } from "vitest";
import { HOUR } from "../../functions/platform/time.js";
import { checkpoint } from "./checkpoint.js";
import { brokenPromises } from "./promises.js";
import { addOldPost, SCENARIOS } from "./scenarios.js";
import { startSite } from "./site.js";

export const INCIDENT = /Missed start|Run failed|Run never finished|Change not live/;

/** A step as a whole can only lose its reply. Its other faults are those of the effects within it. */
const applies = (mode, effect) => mode === "lose" || !effect.startsWith("step ");

/**
 * Records a scenario's side effects in a clean run. Then it plays the scenario again for each fault at each place
 * that `choose` keeps, and gives the counts and all that went wrong.
 *
 * To die just after one effect is to die just before the next, so each such moment is played once.
 */
export async function sweep(home, name, modes, choose = (places, _effects) => places) {
  const { settings, prepare, act = (site) => site.scheduled(), recorded, isDone, isFirst } = SCENARIOS[name];
  const site = await startSite(home, settings);
  const { world, tap } = site;
  const problems = [];
  let label = "with no fault";
  async function check(when, options = {}) {
    const broken = await brokenPromises(site, options);
    if (options.settled && !(await isDone(site))) broken.push("4: the work is not finished");
    problems.push(...broken.map((problem) => `${label}, ${when}: ${problem}`));
  }
  async function rerun(when, start) {
    if (recorded && !(await recorded(site))) await act(site);
    const line = await start();
    if (!/^\[(posted|skipped)\] (?!already running|too late)/.test(line)) problems.push(`${label}, ${when}: ${line}`);
    await check(when, { settled: true });
  }
  function nextDay() {
    site.nextMorning();
    return site.scheduled();
  }
  const attempt = () => act(site).catch(() => {});

  async function crash(mode, at) {
    tap.arm(mode, at);
    await attempt();
    await world.idle();
    tap.disarm();
    await check("at once");
    const finished = await isDone(site);
    // An owner who gave the command has seen it fail, unless it got as far as a run that holds the lock.
    const locked = (await world.platform.ledger.get("jobs", "publish")).value.holders.length > 0;
    const owed = locked || (!recorded && !finished) ? INCIDENT : undefined;
    const back = await checkpoint(site);
    await rerun("the same day", site.run);
    await back();
    await site.watchdog();
    await check("after the watchdog", { owed });
    await rerun("the next day", nextDay);
  }

  async function stall(_mode, at) {
    let stalled;
    const wake = await new Promise<() => void>((onStall) => {
      tap.arm("stall", at, onStall);
      stalled = attempt().then(() => onStall(() => {}));
    });
    tap.disarm();
    world.advance(HOUR);
    await rerun("on taking over", site.run);
    await rerun("the next day", nextDay);
    wake();
    await stalled;
    await check("on waking");
    await rerun("after waking", site.run);
    const [before, line] = [await world.publicText(), await site.run({ errand: "build", full: true })];
    if (before !== (await world.publicText())) problems.push(`${label}: the site differs from a full build: ${line}`);
  }

  if (!isFirst) await addOldPost(site);
  await prepare(site);
  const reset = await checkpoint(site);
  tap.arm();
  await act(site);
  const effects = [...tap.effects];
  await check("at once", { settled: true });

  const counts = { effects: effects.filter((effect) => applies("die", effect)).length };
  for (const mode of modes) {
    counts[mode] = 0;
    const places = [...effects.keys()].filter((at) => applies(mode, effects[at]));
    // One place past the end stands for a death just after the last effect.
    if (mode === "die") places.push(effects.length);
    for (const at of choose(places, effects)) {
      label = `${mode} at ${at} (${effects[at] ?? "the end"})`;
      await reset();
      await (mode === "stall" ? stall : crash)(mode, at).catch((error) => problems.push(`${label}: ${error.stack}`));
      if (!tap.hit && at < effects.length) problems.push(`${label}: the fault was never reached`);
      counts[mode]++;
    }
  }
  return { effects, counts, problems };
}

/** FAULTS=all leaves nothing out, and takes about half an hour. */
export const EVERYTHING = process.env.FAULTS === "all";

/** An effect in its context: the step, and the effect before it. */
const momentAt = (effects, at) =>
  [effects.slice(0, at).findLast((effect) => effect.startsWith("step ")), effects[at - 1], effects[at]]
    .join()
    .replace(/[\da-f]{12,}/g, "");

/** A test for each scenario. It leaves out the moments that the scenario it is like has played, then takes every `nth`. */
export function testEveryScenario(home, nth) {
  const played = new Map();
  test.each(Object.keys(SCENARIOS))(`on ${home} seams, %s survives each fault`, { timeout: 900_000 }, async (name) => {
    const known = played.get(SCENARIOS[name].like);
    let turn = 0;
    const { effects, counts, problems } = await sweep(home, name, ["die", "lose", "stall"], (places, effects) => {
      const fresh = places.filter((at) => !known?.has(momentAt(effects, at)));
      // The kinds of fault take turns, so that each effect meets one of them.
      turn++;
      return EVERYTHING ? places : fresh.filter((at) => (at + turn) % nth === 0);
    });
    played.set(name, new Set([...effects.keys(), effects.length].map((at) => momentAt(effects, at))));
    console.log(`${home}, ${name}: ${JSON.stringify(counts)}`);
    expect(problems.join("\n")).toBe("");
  });
}
