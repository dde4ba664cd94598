import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../support/scratch.js";
import { note, startWorld } from "../support/world.js";

function folderWith(contents: Record<string, string>): string {
  const dir = scratch();
  for (const [path, text] of Object.entries(contents)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), text);
  }
  return dir;
}

const withoutHashes = (keys: string[]) => keys.map((key) => key.replace(/-[\da-f]{8}\//, "/"));

test("add copies a folder's notes with their pictures and briefs, and names what is missing or left over", async () => {
  const world = await startWorld("local", {}, { start: null });
  const dir = folderWith({
    "notes/a.md": note("A", "![](Images/1.png) ![[deep.png]] ![](gone.png) ![](../out.png) ![](link.png)"),
    "notes/a.md.brief.txt": "For cooks.",
    "notes/images/1.png": "1",
    "notes/files/2024/deep.png": "2",
    "notes/spare.jpg": "3",
    "out.png": "4",
  });
  symlinkSync(join(dir, "out.png"), join(dir, "notes/link.png"));
  const alone = await world.cli("add", join(dir, "notes/a.md"));
  expect(alone.stderr).toContain("3 pictures that could not be copied: gone.png, ../out.png, link.png.");
  expect(alone.stderr).toContain("a brief has no effect");
  const own = ["a-files/a.md", "a-files/a.md.brief.txt", "a-files/files/2024/deep.png", "a-files/images/1.png"];
  expect(withoutHashes(await world.keys("inbox/"))).toEqual(own);

  const whole = await world.cli("add", join(dir, "notes"));
  expect(whole.stderr).toContain("spare.jpg is queued, but a run will set it aside.");
  expect(whole.stdout).toContain("Material for 1 post");
  expect(withoutHashes(await world.keys("inbox/"))).toEqual(expect.arrayContaining([...own, "spare-files/spare.jpg"]));
});

test("--brief serves several files and standard input, and queue shows it", async () => {
  const world = await startWorld("local", {}, { start: null });
  const dir = folderWith({ "a.md": note("A"), "b.txt": note("B") });
  const paths = [join(dir, "a.md"), join(dir, "b.txt"), "-"];
  const command = [resolve("dist/cli/main.js"), "add", ...paths, "--brief", "For cooks.", "--dir", world.dir];
  expect(execFileSync(process.execPath, command, { input: note("C"), stdio: "pipe" }).toString()).toMatch(/^Added 3/);
  const rows = JSON.parse((await world.cli("queue", "--json")).stdout);
  expect(rows).toMatchObject(["a.md", "b.txt", "note.md"].map((source) => ({ source, brief: "For cooks." })));
  expect((await world.cli("queue")).stdout).toMatch(/a\.md +brief: For cooks\./);

  const tooLong = await world.cli("add", join(dir, "a.md"), "--brief", "x".repeat(2001));
  expect(tooLong).toMatchObject({ code: 2, stderr: expect.stringContaining("more than 2,000 characters") });
});
