import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, statSync } from "node:fs";

/** Tests run the built CLI, bundles and state machines, so they build first if the source is newer. */
export function setup() {
  const modified = (path) => (existsSync(path) ? statSync(path).mtimeMs : 0);
  const sources = ["functions", "infra", "cli", "scripts"].flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`),
  );
  if (sources.some((path) => modified(path) > modified("dist/types"))) {
    execFileSync(process.execPath, ["scripts/build.mjs"], { stdio: "inherit" });
  }
}
