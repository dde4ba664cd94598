import { SSMClient } from "@aws-sdk/client-ssm";
import { describe, expect, test } from "vitest";
import { ParameterStore } from "../../functions/platform/aws/parameter-store.js";
import { FolderFiles } from "../../functions/platform/local/folder-files.js";
import { LocalParameters } from "../../functions/platform/local/parameters.js";
import { startAws } from "../support/aws.js";
import { scratch } from "../support/scratch.js";
import { loseReply } from "./sides.js";

async function open(side) {
  if (side === "a folder") return { parameters: new LocalParameters(new FolderFiles(scratch())) };
  return { aws: await startAws(), parameters: new ParameterStore(new SSMClient(), "test") };
}

describe.each(["a folder", "SSM"])("Parameters in %s", (side) => {
  test("keep the first value until it is removed", async () => {
    const { parameters } = await open(side);
    expect(await parameters.get("paused/a")).toBeUndefined();
    expect([await parameters.create("paused/a", "1"), await parameters.create("paused/a", "2")]).toEqual(["1", "1"]);
    await parameters.remove("paused/a");
    await parameters.remove("paused/a");
    expect(await parameters.get("paused/a")).toBeUndefined();
    expect(await parameters.create("paused/a", "3")).toBe("3");
  });

  test("give ten who create at once the same value", async () => {
    const { parameters } = await open(side);
    const values = await Promise.all(Array.from({ length: 10 }, (_, n) => parameters.create("secrets/key", `${n}`)));
    expect(new Set(values)).toEqual(new Set([await parameters.get("secrets/key")]));
  });

  test("drop the line end of a secret that was saved from a file", async () => {
    const { parameters } = await open(side);
    await parameters.create("secrets/git-token", "sesame\r\n");
    expect(await parameters.get("secrets/git-token")).toBe("sesame");
  });
});

test("SSM: a secret is encrypted under its environment's path, and survives a lost reply", async () => {
  const { aws, parameters } = await open("SSM");
  const lost = loseReply(aws, () => true);
  expect(await parameters.create("secrets/key", "1")).toBe("1");
  expect(JSON.parse((await lost).body)).toMatchObject({ Name: "/dawnpost/test/secrets/key", Type: "SecureString" });
  expect(JSON.parse(aws.requests.at(-1).body).WithDecryption).toBe(true);
});

test("SSM: a path is read across its pages", async () => {
  const { parameters } = await open("SSM");
  for (const name of "abcde") await parameters.create(`jobs/${name}`, name);
  expect(await parameters.below("jobs")).toEqual([..."abcde"]);
});
