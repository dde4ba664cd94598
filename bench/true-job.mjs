import fs from "node:fs";
import { join } from "node:path";
import { succeed } from "./measure.mjs";

/** A contender that runs `true` as a job, from the lock to the log, in a zone with daylight saving. */
export function trueAsJob(cli, dir) {
  const nothing = { command: "true", cron: "0 4 * * *", timeZone: "Europe/Berlin", expectedDuration: "1m" };
  fs.mkdirSync(dir, { recursive: true });
  fs.writeFileSync(join(dir, "dawnpost.yaml"), JSON.stringify({ jobs: { nothing: { ...nothing, idempotent: true } } }));
  return () => {
    const result = succeed(...cli, "run", "--job", "nothing", "--dir", dir);
    if (!result.stdout.startsWith("[done]")) throw new Error(`The job said: ${result.stdout}`);
    return result;
  };
}
