import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../support/scratch.js";
import { dawnpost } from "../support/world.js";

test("in a git clone, git add takes no private folder, in a new site or an existing one", async () => {
  const dir = scratch();
  const git = (...args) => execFileSync("git", args, { cwd: dir, encoding: "utf8" });
  const privateFiles = () =>
    git("add", "--dry-run", ".").match(/'(inbox|done|set-aside|drafts|evidence|\.dawnpost)\/.*/g);
  git("init", "-q");
  writeFileSync(join(dir, ".gitignore"), "*.log\n");
  await dawnpost(["init", dir, "--sample"]);
  expect(privateFiles()).toBeNull();

  await dawnpost(["run", "--dir", dir]);
  writeFileSync(join(dir, "dawnpost.yaml"), "site: { title: Notes }\nwriter: { model: verbatim }\n");
  mkdirSync(join(dir, "inbox/next"));
  writeFileSync(join(dir, "inbox/next/a.md"), "CONFIDENTIAL");
  expect((await dawnpost(["run", "--dir", dir, "--date", "2020-01-01"])).stdout).toBe("[skipped] awaiting review\n");
  expect(privateFiles()).toBeNull();
  expect(git("add", "--dry-run", ".")).toContain("posts/");

  // As an earlier release left it.
  for (const folder of ["inbox", "done", "set-aside", "drafts", "evidence", ".dawnpost"]) {
    rmSync(join(dir, folder, ".gitignore"));
  }
  expect(privateFiles().join()).toContain("review-key");
  await dawnpost(["status", "--dir", dir]);
  expect(privateFiles()).toBeNull();
});
