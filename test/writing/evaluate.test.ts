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

/** The results for the rows, and for each faithful one that passed with each of its figures changed. */
async function measure(rows) {
  const results = await flag(rows);
  const passed = rows.filter((row, index) => row.faithful && !results[index].flagged);
  const changedRows = Object.values(CHANGES).flatMap((change) =>
    passed.flatMap((row) => withChangedFigures(row, change)),
  );
  return { results, changed: await flag(changedRows) };
}

const countFlagged = (results) => results.filter(({ flagged }) => flagged).length;

function report(name, { results, changed }) {
  const faithful = results.filter((result) => result.faithful);
  console.info(name, {
    faithfulFlagged: `${countFlagged(faithful)} of ${faithful.length}`,
    changedFlagged: `${countFlagged(changed)} of ${changed.length}`,
    ...scoresOf(results),
  });
}

describe.skipIf(!process.env.SHARED_DIR)("on the labelled rows, the code check", () => {
  it("flags at most 3% of the faithful ones, and 98% of those with a figure changed", async () => {
    const file = `${process.env.SHARED_DIR}/data/faithfulness/dev.jsonl`;
    const rows = parseRows(readFileSync(file, "utf8"), file);
    const development = await measure(rows.filter((row) => !isHeldOut(row)));
    const heldOut = await measure(rows.filter(isHeldOut));
    const all = {
      results: [...development.results, ...heldOut.results],
      changed: [...development.changed, ...heldOut.changed],
    };
    report("development", development);
    report("held out", heldOut);
    report("all", all);
    expect(scoresOf(all.results).falseAlarms).toBeLessThanOrEqual(0.03);
    expect(countFlagged(all.changed) / all.changed.length).toBeGreaterThanOrEqual(0.98);
  }, 120_000);
});
