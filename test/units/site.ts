import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "../support/scratch.js";

export const publish = {
  name: "publish",
  cron: "40 7 * * *",
  timeZone: "Europe/Berlin",
  randomDelaySeconds: 0,
  timeoutSeconds: 1800,
};

/** Input whose paths hold every character that a shell, cron or systemd would act on. The script prints its arguments. */
export function awkwardSite(jobs = [publish]) {
  const dir = join(scratch(), `a %h $HOME "b" it's \\% \`c\`;é`);
  mkdirSync(dir);
  symlinkSync(process.execPath, join(dir, "node"));
  writeFileSync(join(dir, "main.cjs"), "console.log(JSON.stringify(process.argv.slice(2)))");
  return { dir, node: join(dir, "node"), script: join(dir, "main.cjs"), user: "daemon", jobs };
}

export const plainSite = (jobs = [publish]) => ({
  dir: "/srv/notes",
  node: process.execPath,
  script: "/opt/main.js",
  user: "daemon",
  jobs,
});
