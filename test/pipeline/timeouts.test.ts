import { expect, test } from "vitest";
import { write } from "../../functions/pipeline/steps/write.js";
import { handlerFor } from "../../functions/platform/handler.js";
import { MODEL, startWorld } from "../support/world.js";

const SHORT_OF_TIME = { getRemainingTimeInMillis: () => 2300 };

test("the alert for a stalled model names it, the source and a remedy", async () => {
  const world = await startWorld("local", { writer: MODEL });
  world.model.reply = () => new Promise(() => {});
  world.around = (step, call) => {
    if (step !== "Write") return call();
    const [, , stateAfterPick] = JSON.parse(world.history.at(-1));
    return write(async () => world.platform)(stateAfterPick, SHORT_OF_TIME);
  };
  await world.drop("a.md");
  await world.run();
  expect(world.messages.at(-1).body).toMatch(/claude-sonnet-5-5 timed out: .* about a\.md .*lower writer.effort/);
});

test("any other step that runs out of time says so, and is tried again", async () => {
  const { platform } = await startWorld("local");
  const stalled = handlerFor(
    "Deploy",
    () => ({}),
    () => new Promise(() => {}),
  )(async () => platform);
  await expect(stalled({}, SHORT_OF_TIME)).rejects.toMatchObject({
    name: "TransientError",
    message: expect.stringContaining("Deploy ran out of time"),
  });
});
