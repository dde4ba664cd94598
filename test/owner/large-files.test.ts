import { randomBytes } from "node:crypto";
import { readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../support/scratch.js";
import { HOMES, startWorld } from "../support/world.js";

test("export copies a file of over 2 GiB", { timeout: 300_000 }, async () => {
  const world = await startWorld("local");
  const size = 2 ** 31 + 1;
  await world.platform.files.put("set-aside/film.mov", "");
  truncateSync(join(world.dir, "set-aside/film.mov"), size);
  const copy = join(scratch(), "copy");
  expect((await world.cli("export", copy)).code).toBe(0);
  expect(statSync(join(copy, "set-aside/film.mov")).size).toBe(size);
});

test.each(HOMES)("a streamed file goes to %s seams and back, and overwrites nothing", async (home) => {
  const [from, to] = [await startWorld("local"), await startWorld(home)];
  const film = randomBytes(11 * 2 ** 20);
  await from.drop("film.mov", film);
  expect((await to.cli("import", from.dir)).code).toBe(0);
  expect((await to.cli("import", from.dir)).code).toBe(0);

  writeFileSync(join(from.dir, "inbox/film.mov"), randomBytes(film.length));
  expect((await to.cli("import", from.dir)).stderr).toContain("inbox/film.mov is there already, with other content.");
  const copy = join(scratch(), "copy");
  await to.cli("export", copy);
  expect(film.equals(readFileSync(join(copy, "inbox/film.mov")))).toBe(true);
});
