import fc from "fast-check";
import { ACTIONS, DECK } from "./actions.js";
import { promisesBrokenBy } from "./promises.js";
import { startStory } from "./story.js";

/** Draws owners' actions and runs from a seed, and stops at the first step that breaks a promise. */
export async function playStory(home, seed, steps) {
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: steps * 20 });
  const story = await startStory(home, (limit) => numbers.pop() % limit);
  const { world } = story;
  const look = async () => ({ files: await story.files(), pages: await story.pages() });
  const played = [];

  let before = await look();
  while (played.length < steps) {
    const name = story.oneOf(DECK);
    const heard = world.messages.length;
    story.written.length = 0;
    const result = await ACTIONS[name](story, before.files);
    if (result === false) continue;

    const run = result?.line === undefined ? undefined : result;
    const after = await look();
    const messages = world.messages.slice(heard).map(({ subject, body }) => `${subject}\n${body}`);
    const changed = [...new Set([...before.files.keys(), ...after.files.keys()])].filter(
      (key) => before.files.get(key) !== after.files.get(key),
    );
    played.push(`${name} ${run?.line.slice(0, 60) ?? ""} (${changed.join(", ")})`);
    const problems = promisesBrokenBy(story, { before, after, run, messages: messages.join("\n") });
    if (problems.length > 0) return { problems, lastSteps: played.slice(-12), posts: story.posted.size };
    for (const list of [world.logs, world.history, world.model.requests, world.aws?.requests ?? []]) list.length = 0;
    before = after;
  }
  return { problems: [], lastSteps: [], posts: story.posted.size };
}
