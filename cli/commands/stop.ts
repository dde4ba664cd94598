import { changeJob, readJob } from "../../functions/jobs/record.js";
import { evict } from "../../functions/jobs/release.js";
import { jobNamed, type Options } from "../home.js";
import { openHome } from "../open-home.js";
import { print } from "../terminal.js";

/** Ends a job's runs in progress, and frees its lock once they are gone. */
export async function stop(options: Options & { job: string }): Promise<void> {
  const home = await openHome(options);
  const { platform } = home;
  const spec = await jobNamed(home, options.job);
  let hasStopped = false;
  for (const { execution, run_id } of (await readJob(platform, spec)).holders) {
    const { status } = await platform.executions.state(execution);
    if (status === "ended") continue;
    if (status === "unknown")
      throw new Error(`The run of ${spec.name} cannot be seen from here. Stop it where it runs.`);
    await platform.executions.stop(execution);
    await changeJob(platform, spec, async (record) => {
      const holder = record.holders.find((other) => other.run_id === run_id);
      if (holder) await evict(platform, spec, record, holder, 'it was ended with "dawnpost stop"');
    });
    hasStopped = true;
  }
  print(hasStopped ? `Stopped ${spec.name}. It runs again at its next due time.` : `${spec.name} is not running.`);
}
