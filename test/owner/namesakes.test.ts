import { describe, expect, test, vi } from "vitest";
import { startAdding } from "../../functions/actions/add.js";
import { listInbox } from "../../functions/inbox/queue.js";
import { HOMES, startWorld } from "../support/world.js";

const pages = (from, count) => Array.from({ length: count }, (_, index) => `Page ${from + index}`);

/** Adds each text as index.md, and returns how many requests that took. */
async function addAll(world, texts) {
  const spies = ["put", "get", "stat", "list"].map((method) => vi.spyOn(world.platform.files, method));
  const count = () => world.aws?.requests.length ?? spies.reduce((sum, spy) => sum + spy.mock.calls.length, 0);
  const before = count();
  const add = await startAdding(world.platform);
  for (const text of texts) await add({ name: "index.md", folders: [], read: () => Buffer.from(text) });
  return count() - before;
}

async function queuedTexts(world) {
  const { queue } = await listInbox(world.platform.files);
  return Promise.all(queue.map(({ key }) => world.text(key)));
}

describe.each(HOMES)("files of one name, %s", (home) => {
  test("take a few requests each, also behind others of that name, and keep their order", async () => {
    const world = await startWorld(home);
    expect(await addAll(world, pages(0, 30))).toBeLessThan(30 * 7);
    expect(await addAll(world, pages(30, 30))).toBeLessThan(30 * 11);
    expect(await queuedTexts(world)).toEqual(pages(0, 60));
  });

  test("are not stored twice when they are added again, in any order", async () => {
    const world = await startWorld(home);
    await addAll(world, pages(0, 3));
    await addAll(world, ["Page 2", "Page 0", "Page 3", "Page 3"]);
    expect(await queuedTexts(world)).toEqual(pages(0, 4));
  });
});
