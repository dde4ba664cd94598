// npm start: makes the sample site if it is not there, and runs it once.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";

const site = "sample-site";
const run = (...args) => spawnSync(process.execPath, args, { stdio: "inherit" }).status ?? 1;
const dawnpost = (...args) => run("dist/cli/main.js", ...args);

process.exitCode =
  (existsSync("dist/machines.json") ? 0 : run("scripts/build.mjs")) ||
  (existsSync(`${site}/dawnpost.yaml`) ? 0 : dawnpost("init", site, "--sample")) ||
  dawnpost("run", "--dir", site);

if (process.exitCode === 0) {
  console.error(`
To view the page: npx dawnpost serve --dir ${site}, then open http://localhost:4321/
To have a model write the articles: set writer.model in ${site}/dawnpost.yaml (see docs/writing.md).`);
}
