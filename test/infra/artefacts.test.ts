import { execFile } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { scratch } from "../support/scratch.js";

const node = (args, options) => promisify(execFile)(process.execPath, args, options);

test("every Lambda bundle loads with no node_modules in reach, and takes two arguments at most", async () => {
  const cwd = scratch();
  cpSync("dist/lambda", cwd, { recursive: true });
  const entries = readdirSync("functions/lambda").map((name) => name.replace(".ts", ".mjs"));
  const script = `const arities = {};
    for (const name of process.argv.slice(1)) arities[name] = (await import("./" + name)).handler?.length;
    console.log(JSON.stringify(arities));`;
  const arities = JSON.parse((await node(["--input-type=module", "-e", script, ...entries], { cwd })).stdout);
  for (const entry of entries) expect(arities[entry], entry).toBeLessThanOrEqual(2);
});

const cdk = (...args) => node(["node_modules/aws-cdk/bin/cdk", "synth", "--quiet", "--no-notices", ...args]);

test("cdk synth -c env=prod works with no AWS in reach", async () => {
  const out = scratch();
  await cdk("-c", "env=prod", "--output", out);
  const { Outputs } = JSON.parse(readFileSync(join(out, "dawnpost-prod.template.json"), "utf8"));
  expect(Object.keys(Outputs)).toEqual(["SiteUrl", "Inbox", "StateMachine", "DistributionDomain"]);
  expect(JSON.parse(readFileSync(join(out, "manifest.json"), "utf8")).missing).toBeUndefined();
});

test("the app asks for an environment", async () => {
  await expect(node(["dist/infra/app.js"])).rejects.toMatchObject({
    code: 2,
    stderr: expect.stringContaining("-c env=prod"),
  });
});

test("the licences of bundled libraries ship with them", () => {
  const notices = readFileSync("dist/THIRD-PARTY-NOTICES.txt", "utf8");
  for (const name of [
    "@aws-sdk/client-s3",
    "@middy/core",
    "unpdf",
    "commander",
    "yaml",
    "sharp",
    "@img/sharp-wasm32",
  ]) {
    expect(notices).toMatch(new RegExp(`^${name} \\d`, "m"));
  }
  expect(notices).toMatch(/libvips +\| LGPLv3.*GNU LESSER GENERAL PUBLIC LICENSE/s);
  expect(notices).not.toMatch(/^(vitest|@cloud-copilot\/.*) \d/m);
});
