import { readFileSync } from "node:fs";
import { describe, expect, it, onTestFinished } from "vitest";
import { parseSettings } from "../../functions/platform/settings.js";
import { flagRows, parseRows, scoresOf } from "../../functions/writing/evaluate.js";
import { startModelServer, textReply, unsupportedReply } from "../support/model-server.js";
import { CHANGES, isHeldOut, withChangedFigures } from "./changed-figures.js";

async function flag(rows, using = undefined) {
  const results = [];
  for await (const result of flagRows(rows, using)) results.push(result);
  return results;
}

const source = "We keep 3 goats.";

it("reads rows as Windows saves them", () => {
  expect(
    parseRows(
      '\ufeff{"id":"a","source":"s","text":"t","faithful":true,"spans":[]}\r\n\r\n{"source":"s","text":"t"}',
      "f",
    ),
  ).toEqual([
    { id: "a", source: "s", text: "t", faithful: true },
    { id: 3, source: "s", text: "t" },
  ]);
});

it.each([
  ["\n{oops", "f, line 2: each line must be one JSON object"],
  ["[]", "f, line 1: each line must be one JSON object"],
  ['{"text":"t"}', 'f, line 1: "source" is missing.'],
  ['{"source":"s","text":"t","faithful":"no"}', '"faithful" must be true or false'],
  ["\n", "f has no rows."],
])("refuses %j", (text, message) => expect(() => parseRows(text, "f")).toThrow(message));

it("scores with unfaithful as the positive class", () => {
  const times = (count, faithful, flagged) => Array(count).fill({ faithful, flagged });
  const results = [
    times(3, false, true),
    times(3, false, false),
    times(1, true, true),
    times(3, true, false),
    times(5, undefined, true),
  ];
  expect(scoresOf(results.flat())).toEqual({
    precision: 0.75,
    recall: 0.5,
    f1: 0.6,
    balancedAccuracy: 0.625,
    falseAlarms: 0.25,
  });
  expect(scoresOf(times(2, true, false))).toMatchObject({ precision: null, recall: null, balancedAccuracy: null });
});

it("flags in code alone, or asks the judge about the rest", async () => {
  const server = await startModelServer((request) =>
    request.prompt.includes("sheep") ? textReply("Hm.") : unsupportedReply(request, "cows"),
  );
  onTestFinished(() => server.close());
  process.env.AWS_ENDPOINT_URL_BEDROCK_RUNTIME = server.url;
  const rows = ["1. Three goats.", "4 goats.", "3 cows.", "3 sheep."].map((text, id) => ({ id, source, text }));
  expect((await flag(rows)).map(({ flagged }) => flagged)).toEqual([false, true, false, false]);
  expect(server.requests).toEqual([]);

  const options = { signal: new AbortController().signal, onUsage: async () => {} };
  expect(await flag(rows, { settings: parseSettings({ site: { title: "T" } }), options })).toEqual([
    { id: 0, flagged: false },
    { id: 1, flagged: true },
    { id: 2, flagged: true },
    { id: 3, flagged: true, noVerdict: true },
  ]);
  expect(server.requests).toHaveLength(3);
});

describe.skipIf(!process.env.SHARED_DIR).each([
  ["development", false],
  ["held-out", true],
])("on the %s half of the labelled rows, the code check", (half, heldOut) => {
  it("passes 95% of the faithful ones, and flags 98% of those with a figure changed", async () => {
    const file = `${process.env.SHARED_DIR}/data/faithfulness/dev.jsonl`;
    const rows = parseRows(readFileSync(file, "utf8"), file).filter((row) => isHeldOut(row) === heldOut);
    const results = await flag(rows);
    const passed = rows.filter((row, index) => row.faithful && !results[index].flagged);
    const recalls = {};
    for (const [name, change] of Object.entries(CHANGES)) {
      const changed = await flag(passed.flatMap((row) => withChangedFigures(row, change)));
      recalls[name] = [changed.filter(({ flagged }) => flagged).length, changed.length];
    }
    console.info(half, rows.length, scoresOf(results), recalls);
    expect(scoresOf(results).falseAlarms).toBeLessThanOrEqual(0.05);
    for (const [caught, all] of Object.values(recalls)) expect(caught / all).toBeGreaterThanOrEqual(0.98);
  });
});
