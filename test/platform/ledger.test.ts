import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { DynamoDBClient } from "@aws-sdk/client-dynamodb";
import { describe, expect, test } from "vitest";
import { TableLedger } from "../../functions/platform/aws/table-ledger.js";
import { FolderLedger } from "../../functions/platform/local/folder-ledger.js";
import { startAws } from "../support/aws.js";
import { scratch } from "../support/scratch.js";
import { loseReply, startProcesses } from "./sides.js";

const START = Date.parse("2027-03-01T00:00:00Z");

async function open(side) {
  const clock = { now: START };
  if (side === "a folder") return { clock, ledger: new FolderLedger(scratch(), () => clock.now) };
  const aws = await startAws();
  return { aws, clock, ledger: new TableLedger(new DynamoDBClient(), "ledger", () => clock.now) };
}

describe.each(["a folder", "DynamoDB"])("a Ledger in %s", (side) => {
  test("writes only over the version that was read", async () => {
    const { ledger } = await open(side);
    expect(await ledger.get("g", "k")).toBeUndefined();
    expect(await ledger.put("g", "k", 0, "made up")).toBe(false);
    expect(await ledger.put("g", "k", { n: 1, text: "пчёлы", none: null }, undefined)).toBe(true);
    expect(await ledger.put("g", "k", 2, undefined)).toBe(false);
    const { value, version } = await ledger.get("g", "k");
    expect(value).toEqual({ n: 1, text: "пчёлы", none: null });
    // The same value again is a new version, or a lock could be taken twice.
    expect(await ledger.put("g", "k", value, version)).toBe(true);
    expect(await ledger.put("g", "k", 3, version)).toBe(false);
    expect((await ledger.get("g", "k")).value).toEqual(value);
  });

  test("lets one of ten writers at once win", async () => {
    const { ledger } = await open(side);
    for (let round = 0; round < 2; round++) {
      const version = (await ledger.get("g", "k"))?.version;
      const won = await Promise.all(Array.from({ length: 10 }, (_, n) => ledger.put("g", "k", n, version)));
      expect(won.filter(Boolean)).toHaveLength(1);
      expect((await ledger.get("g", "k")).value).toBe(won.indexOf(true));
    }
  });

  test("treats an expired entry as absent", async () => {
    const { ledger, clock } = await open(side);
    await ledger.put("g", "k", 1, undefined, START + 60_000);
    clock.now += 59_999;
    expect((await ledger.get("g", "k")).value).toBe(1);
    expect(await ledger.put("g", "k", 2, undefined)).toBe(false);
    const { version } = await ledger.get("g", "k");
    clock.now += 1;
    expect([await ledger.get("g", "k"), await ledger.query("g")]).toEqual([undefined, []]);
    expect(await ledger.put("g", "k", 3, version)).toBe(false);
    expect(await ledger.put("g", "k", 4, undefined)).toBe(true);
    clock.now += 1e12;
    expect((await ledger.get("g", "k")).value).toBe(4);
  });

  test("gives a group's entries highest key first, whatever the keys hold", async () => {
    const { ledger } = await open(side);
    const keys = ["..", ".hidden", "100%", "2027-03-01T07:40:00Z", "A", "a b/c", "пчёлы"];
    for (const key of keys) await ledger.put("runs/a", key, key, undefined);
    for (const group of ["runs", "runs/a-2"]) await ledger.put(group, "other", 0, undefined);
    expect(await ledger.query("runs/a")).toEqual(keys.toReversed().map((key) => ({ key, value: key })));
    expect(await ledger.query("none")).toEqual([]);
  });

  test("fills a limit from beyond expired entries, and reads past a page of 1 MB", async () => {
    const { ledger } = await open(side);
    for (const key of "abcde") await ledger.put("g", key, "x".repeat(300_000), undefined);
    for (const key of "vwxyz") await ledger.put("g", key, 0, undefined, START);
    const keys = async (limit) => (await ledger.query("g", limit)).map(({ key }) => key).join("");
    expect([await keys(2), await keys()]).toEqual(["ed", "edcba"]);
  });
});

test("DynamoDB: a write whose reply is lost counts as written, and its TTL is in seconds", async () => {
  const { aws, ledger } = await open("DynamoDB");
  for (const value of [1, 2]) {
    const version = (await ledger.get("g", "k"))?.version;
    const lost = loseReply(aws, () => true);
    expect(await ledger.put("g", "k", value, version, START + 60_000)).toBe(true);
    expect(JSON.parse((await lost).body).Item.expires_at).toEqual({ N: String(START / 1000 + 60) });
  }
  await ledger.query("g");
  const reads = aws.requests.filter(({ headers }) => /GetItem|Query/.test(headers["x-amz-target"]));
  expect(reads.map(({ body }) => JSON.parse(body).ConsistentRead)).toEqual([true, true, true]);
});

describe("a folder's Ledger, between processes", () => {
  const counters = (count, dir) =>
    startProcesses(
      count,
      `import { FolderLedger } from "./local/folder-ledger.js";
      const ledger = new FolderLedger(${JSON.stringify(dir)}, Date.now);
      process.on("message", async (times) => {
        for (let won = 0; won < times; ) {
          const entry = await ledger.get("g", "count");
          if (await ledger.put("g", "count", (entry?.value ?? 0) + 1, entry?.version)) won++;
        }
        process.send("done");
      });
      process.send("ready");`,
    );

  test("loses no update in a race", async () => {
    const dir = scratch();
    const children = await counters(4, dir);
    await Promise.all(children.map((child) => child.send(50) && once(child, "message")));
    expect((await new FolderLedger(dir, Date.now).get("g", "count")).value).toBe(200);
  });

  test("stays usable when writers are killed", async () => {
    const dir = scratch();
    const ledger = new FolderLedger(dir, Date.now);
    for (const child of await counters(4, dir)) {
      const before = (await ledger.get("g", "count"))?.value;
      child.send(1e9);
      while ((await ledger.get("g", "count"))?.value === before) await sleep(5);
      child.kill("SIGKILL");
      await once(child, "exit");
      const { value, version } = await ledger.get("g", "count");
      expect(await ledger.put("g", "count", value + 1, version)).toBe(true);
    }
  });
});
