import { expect, test } from "vitest";
import { HOUR } from "../../functions/platform/time.js";
import { SCENARIOS } from "./scenarios.js";
import { startTrial } from "./trial.js";

/** A step as a whole can only lose its reply. Its other faults are those of the effects within it. */
const applies = (mode, effect) => mode === "lose" || !effect.startsWith("step ");

/**
 * Records a scenario's side effects in a clean run. Then it plays the scenario again for each fault at each place
 * that `choose` keeps, and gives the counts and all that went wrong.
 *
 * To die just after one effect is to die just before the next, so each such moment is played once.
 */
export async function sweep(home, name, modes, choose = (places, _effects, _mode) => places, start = undefined) {
  const trial = await startTrial(home, name, { start });
  const { site, act, check, rerun, nextDay, report } = trial;
  const { world, tap } = site;
  const attempt = () => act(site).catch(() => {});

  async function crash(mode, at) {
    tap.arm(mode, at);
    await attempt();
    await world.idle();
    tap.disarm();
    await trial.recover();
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
    if (before !== (await world.publicText())) report(`the site differs from a full build, which gave ${line}`);
  }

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
    for (const at of choose(places, effects, mode)) {
      await trial.begin(`${mode} at ${at} (${effects[at] ?? "the end"})`);
      await (mode === "stall" ? stall : crash)(mode, at).catch((error) => report(error.stack));
      if (!tap.hit && at < effects.length) report("the fault was never reached");
      counts[mode]++;
    }
  }
  return { effects, counts, problems: trial.problems };
}

/** FAULTS=all leaves nothing out, and takes several times as long. */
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
