import { describe, expect, test } from "vitest";
import { HOMES } from "../support/world.js";
import { playStory } from "./story/play.js";

/** `STORIES=100` plays that many long stories on each home, and `STORY=7,9` only those. */
const { STORIES, STORY } = process.env;
const seeds = STORY
  ? STORY.split(",").map(Number)
  : Array.from({ length: Number(STORIES ?? 2) }, (_, index) => index + 1);
const steps = STORIES || STORY ? 200 : 80;

describe.each(HOMES)("on %s seams", (home) => {
  test.each(seeds)(`story %i keeps the seven promises through ${steps} steps`, { timeout: 300_000 }, async (seed) => {
    const { problems, lastSteps, posts } = await playStory(home, seed, steps);
    expect(problems, lastSteps.join("\n")).toEqual([]);
    expect(posts).toBeGreaterThan(0);
  });
});
