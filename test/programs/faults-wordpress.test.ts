import { expect, test } from "vitest";
import { brokenPromises } from "../faults/promises.js";
import { EVERYTHING, sweep } from "../faults/sweep.js";
import { startTrial } from "../faults/trial.js";
import { startSiteOn } from "../faults/wordpress.js";
import { useWordPress } from "../support/wordpress.js";

const start = startSiteOn(useWordPress().site);

const FAULTS = ["die", "lose", "stall"];
const PICTURE_POST = "a post with a picture, less a sentence";
const isOfWordPress = (effect) => /wordpress/.test(effect);
const isRead = (effect) => /^wordpress (GET|page)/.test(effect);

/** A read changes nothing, so a fault there is much like one at the next write. One in twelve stands for the rest. */
function placesIn(places, effects, mode) {
  // A command that stalls before its run is given again, and then the owner has asked twice.
  const first = mode === "stall" ? effects.findIndex((effect) => effect.startsWith("step ")) : 0;
  const own = places.filter((at) => at >= first && isOfWordPress(effects[at]));
  const turn = FAULTS.indexOf(mode);
  return EVERYTHING ? own : own.filter((at) => !isRead(effects[at]) || (at + 4 * turn) % 12 === 0);
}

test.each([
  ["local", PICTURE_POST],
  ["local", "a correction"],
  ["local", "a retraction of a post with a picture"],
  ...(EVERYTHING ? [["local", "a retraction of a post that cannot be verified"]] : []),
  ["aws", "a post"],
])("with WordPress on %s seams, %s survives each fault", { timeout: 3_600_000 }, async (home, name) => {
  const { counts, problems } = await sweep(home, name, FAULTS, placesIn, start);
  console.log(`WordPress, ${home}, ${name}: ${JSON.stringify(counts)}`);
  expect(problems.join("\n")).toBe("");
  expect(Math.min(counts.die, counts.lose, counts.stall)).toBeGreaterThan(0);
});

test("the checker sees a second post and a second picture in WordPress", async () => {
  const { site, act } = await startTrial("local", PICTURE_POST, { start });
  await act(site);
  expect(await brokenPromises(site, { settled: true })).toEqual([]);
  await site.wordpress.asOwner("posts", { title: "b", status: "publish" });
  const [{ slug }] = await site.wordpress.media();
  await site.wordpress.server.php(`wp_insert_attachment(['post_name' => '${slug}']);`);
  expect(await brokenPromises(site, { settled: true })).toEqual([
    "1: WordPress has one post twice",
    "1: WordPress has one picture twice",
  ]);
});
