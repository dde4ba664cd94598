import { readdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { serve } from "../support/http.js";
import { dawnpost } from "../support/world.js";
import { startTrial } from "./trial.js";

/** A scenario on the real clock, whose `run` is the built CLI and whose owner listens at a webhook. */
export async function startCliTrial(name) {
  const webhook = await serve(({ body }) => {
    const [subject, ...lines] = JSON.parse(body).text.split("\n");
    trial.site.world.messages.push({ subject, body: lines.join("\n") });
    return [200, "ok"];
  });
  const trial = await startTrial("local", name, {
    moreSettings: { alerts: { webhook: webhook.url } },
    clock: { start: null },
  });
  const { world } = trial.site;

  async function cli(variables = {}) {
    const env = { ...process.env, ...variables, NODE_OPTIONS: `--import=${pathToFileURL("test/faults/preload.mjs")}` };
    const { code, stdout } = await dawnpost(["run", "--dir", world.dir], { env });
    trial.site.memory.lines.push(stdout.trim());
    return { code, line: stdout.trim() };
  }

  /** Runs the CLI on a disk that may be full. False if it was not. */
  async function runOnFullDisk(variables = {}) {
    const { code, line } = await cli(variables);
    if (code === 0) return false;
    if (code !== 1 || !/^\[failed\] The disk is full[^\n]*$/.test(line)) trial.report(`exit ${code}: ${line}`);
    const heard = world.messages.some(({ body }) => body.includes("The disk is full"));
    if (!heard) trial.report("6: the owner never heard that the disk is full");
    const leftovers = readdirSync(world.dir, { recursive: true }).filter((path) => /(^|\/)\.[\da-f-]{36}/.test(path));
    if (leftovers.length > 0) trial.report(`it left ${leftovers}`);
    return true;
  }

  return { ...trial, cli, runOnFullDisk };
}
