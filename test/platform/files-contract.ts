import { randomBytes } from "node:crypto";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import pMap from "p-map";
import { expect, test } from "vitest";

const text = async (files, key) => {
  const file = await files.get(key);
  return file && Buffer.from(file.body).toString();
};
const keys = async (files, folder = "") => (await files.list(folder)).map(({ key }) => key).sort();
const versionOf = async (files, key) => (await files.get(key)).version;

const ODD_NAMES = ["a b+c.md", "50% & 100%25.md", "what?#=;.md", "زنبور пчёлы 🐝.md", `<it's "so">.md`, "e\u0301.md"];

/**
 * What every Files must do. `open` gives an empty one as `files`, with `addFolder(name)`, which makes an empty folder
 * as a person would, and on S3 `loseReply(method)`, after which the next such request lands and goes unanswered.
 */
export function filesContract(open) {
  test("gives back the bytes that were put, with a version that a listing agrees on", async () => {
    const { files } = await open();
    expect([await files.get("inbox/a.bin"), await files.list("inbox/")]).toEqual([undefined, []]);
    const bytes = Uint8Array.from({ length: 256 }, (_, index) => index);
    expect(await files.put("inbox/a.bin", bytes)).toBe(true);
    const { body, version } = await files.get("inbox/a.bin");
    expect([...body]).toEqual([...bytes]);
    const [entry] = await files.list("inbox/");
    expect(entry).toMatchObject({ key: "inbox/a.bin", version, size: 256 });
    // S3 gives one object's time in whole seconds.
    expect(await files.stat("inbox/a.bin")).toEqual({ ...entry, modified: expect.closeTo(entry.modified, -4) });
    expect([await files.stat("inbox/b.bin"), await files.stat("inbox")]).toEqual([undefined, undefined]);
    expect(Math.abs(entry.modified - Date.now())).toBeLessThan(60_000);
    await files.put("inbox/a.bin", bytes.toReversed());
    expect(await versionOf(files, "inbox/a.bin")).not.toBe(version);
  });

  test("lists files at any depth, empty ones too, but no folder and no neighbour", async () => {
    const { files, addFolder } = await open();
    await addFolder("inbox/empty/");
    await addFolder("inbox/next/");
    for (const key of ["inbox/a.md", "inbox/next/b.md", "inbox-2/c.md"]) await files.put(key, new Uint8Array());
    expect(await keys(files, "inbox/")).toEqual(["inbox/a.md", "inbox/next/b.md"]);
    expect(await keys(files)).toHaveLength(3);
    expect([await text(files, "inbox/a.md"), await text(files, "inbox/next")]).toEqual(["", undefined]);
  });

  test("writes only if the condition holds, and counts the same content as written", async () => {
    const { files } = await open();
    expect(await files.put("a", "first", { ifVersion: null })).toBe(true);
    expect(await files.put("a", "first", { ifVersion: null })).toBe(true);
    expect(await files.put("a", "other", { ifVersion: null })).toBe(false);
    const ifVersion = await versionOf(files, "a");
    expect(await files.put("a", "second", { ifVersion })).toBe(true);
    expect(await files.put("a", "third", { ifVersion })).toBe(false);
    expect(await files.put("gone", "third", { ifVersion })).toBe(false);
    expect([await keys(files), await text(files, "a")]).toEqual([["a"], "second"]);
  });

  test("streams a file in several parts, and only to a free key", async () => {
    const { files } = await open();
    const bytes = randomBytes(11 * 2 ** 20);
    const putStream = (key, body) => files.putStream(key, Readable.from([body]), body.length);
    expect(await files.getStream("film")).toBeUndefined();
    expect(await putStream("film", bytes)).toBe(true);
    expect(await putStream("film", Buffer.from("other"))).toBe(false);
    expect(bytes.equals(await buffer(await files.getStream("film")))).toBe(true);
    expect(await keys(files)).toEqual(["film"]);
  });

  test("lets one of ten writers at once win", async () => {
    const { files } = await open();
    for (const round of ["create", "change"]) {
      const ifVersion = (await files.get("a"))?.version ?? null;
      const won = await Promise.all(Array.from({ length: 10 }, (_, n) => files.put("a", round + n, { ifVersion })));
      expect(won.filter(Boolean)).toHaveLength(1);
      expect(await text(files, "a")).toBe(round + won.indexOf(true));
    }
  });

  test("moves only the version that was read, overwrites nothing, and finishes an interrupted move", async () => {
    const { files } = await open();
    await files.put("inbox/a", "old");
    const old = await versionOf(files, "inbox/a");
    await files.put("inbox/a", "newer");
    const version = await versionOf(files, "inbox/a");
    await files.put("done/other", "other");
    await files.put("done/copy", "newer");
    expect(await files.move("inbox/a", "done/a", old)).toBe("changed");
    expect(await files.move("inbox/a", "done/other", version)).toBe("taken");
    expect([await text(files, "inbox/a"), await text(files, "done/other")]).toEqual(["newer", "other"]);
    expect(await files.move("inbox/a", "done/copy", version)).toBe("moved");
    expect(await files.move("inbox/a", "done/a", version)).toBe("changed");
    expect(await keys(files)).toEqual(["done/copy", "done/other"]);
  });

  test("lists, moves and removes any name", async () => {
    const { files } = await open();
    for (const name of ODD_NAMES) await files.put(`inbox/${name}`, name);
    for (const { key, version } of await files.list("inbox/")) {
      expect(await files.move(key, key.replace("inbox", "done"), version), key).toBe("moved");
    }
    const moved = ODD_NAMES.map((name) => `done/${name}`);
    expect(await Promise.all(moved.map((key) => text(files, key)))).toEqual(ODD_NAMES);
    expect(await keys(files)).toEqual(moved.toSorted());
    await files.remove([...moved, "done/never there"]);
    await files.remove([]);
    expect(await keys(files)).toEqual([]);
  });

  test("lists and removes more than 1,000 files", async () => {
    const { files } = await open();
    const many = Array.from({ length: 1003 }, (_, index) => `inbox/${index}`).sort();
    await pMap(many, (key) => files.put(key, "x"), { concurrency: 8 });
    expect(await keys(files, "inbox/")).toEqual(many);
    await files.remove(many.slice(1));
    expect(await keys(files)).toEqual(many.slice(0, 1));
  });
}

/** What a Files on S3 must do as well. */
export function lostReplyContract(open) {
  test("knows its own write, copy and delete when their replies are lost", async () => {
    const { files, loseReply } = await open();
    const lost = [loseReply("PUT")];
    expect(await files.put("a", "first", { ifVersion: null })).toBe(true);
    const ifVersion = await versionOf(files, "a");
    lost.push(loseReply("PUT"));
    expect(await files.put("a", "second", { ifVersion })).toBe(true);
    for (const [method, from, to] of [
      ["PUT", "a", "b"],
      ["DELETE", "b", "c"],
    ]) {
      lost.push(loseReply(method));
      expect(await files.move(from, to, await versionOf(files, from))).toBe("moved");
    }
    expect([await keys(files), await text(files, "c")]).toEqual([["c"], "second"]);
    await Promise.all(lost);
  });
}
