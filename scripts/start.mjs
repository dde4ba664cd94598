// npm start: makes the sample site if it is not there, and runs it once.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";

const SITE = "sample-site";
const CLI = "dist/cli/main.js";

/** Runs a script with Node. If it fails, this one exits with the same status. */
function run(script, ...args) {
  const { status } = spawnSync(process.execPath, [script, ...args], { stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

if (!existsSync("dist/machines.json")) run("scripts/build.mjs");
if (!existsSync(`${SITE}/dawnpost.yaml`)) run(CLI, "init", SITE, "--sample");
run(CLI, "run", "--dir", SITE);

console.error(`
To view the page: npx dawnpost serve --dir ${SITE}, then open http://localhost:4321/
To have a model write the articles: set writer.model in ${SITE}/dawnpost.yaml (see docs/writing.md).`);
