import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { nextStep } from "../../functions/pipeline/next-step.js";
import { FolderFiles } from "../../functions/platform/local/folder-files.js";
import { TRANSITIONS } from "../../functions/records/draft.js";
import { advanceDraft, newDraft, saveDraft } from "../../functions/records/draft-store.js";
import { scratch } from "../support/scratch.js";

const draft = (stage) => ({ kind: "draft", key: "drafts/a.json", stage });
const change = (kind, phase) => ({ kind: "change", change: { kind }, phase });

test.each([
  [{ kind: "nothing" }, "Pick"],
  [draft("reading"), "Pick"],
  [draft("picked"), "Write"],
  [draft("written"), "Check"],
  [draft("flawed"), "Write"],
  [draft("passed"), "Check"],
  [draft("held"), "Pick"],
  [draft("decided"), "Check"],
  [draft("refused"), "Pick"],
  ...["post", "correct", "retract"].flatMap((kind) => [
    [change(kind, "accepted"), "Build"],
    [change(kind, "built"), "Deploy"],
    [change(kind, "deployed"), "Verify"],
    [change(kind, "not live yet"), "Wait"],
    [change(kind, "live"), "Consume"],
  ]),
  [change("refresh", "accepted"), "Build"],
  [change("refresh", "built"), "Deploy"],
  [change("refresh", "deployed"), "Pick"],
  [{ kind: "outcome" }, "Done"],
])("with %j in hand, %s is next", (inHand, step) => expect(nextStep(inHand)).toBe(step));

test("a draft skips no stage", async () => {
  const files = new FolderFiles(scratch());
  const entry = { key: "inbox/a.md", version: "1", size: 1 };
  const picked = await saveDraft(files, { ...newDraft("drafts/", entry, "run"), stage: "picked" });
  await expect(advanceDraft(files, picked, { stage: "passed" })).rejects.toThrow("cannot go from picked to passed");
  expect((await advanceDraft(files, picked, { stage: "written" })).stage).toBe("written");
});

test("the diagram of a draft's stages shows exactly the table's transitions", () => {
  const drawn = readFileSync("docs/architecture.md", "utf8").match(/(?<=^ {2})\w+ --> \w+/gm);
  const allowed = Object.entries(TRANSITIONS).flatMap(([from, stages]) => stages.map((to) => `${from} --> ${to}`));
  expect(drawn.sort()).toEqual(allowed.sort());
});

test("under functions/, one file reads which target the owner chose", () => {
  const readers = readdirSync("functions", { recursive: true })
    .filter((path) => path.endsWith(".ts"))
    .filter((path) =>
      /settings\??\.target\b|\btarget\b[^}\n]*\} = (\w+\.)?settings/.test(readFileSync(`functions/${path}`, "utf8")),
    );
  expect(readers).toEqual(["targets/choice.ts"]);
});
