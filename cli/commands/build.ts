import { setFlagsFromString } from "node:v8";
import { acquire } from "../../functions/jobs/lock.js";
import { changeJob } from "../../functions/jobs/record.js";
import { publishJob } from "../../functions/pipeline/jobs.js";
import { UsageError } from "../../functions/platform/errors.js";
import { newExecutionId } from "../../functions/platform/local/processes.js";
import { plural } from "../../functions/platform/text.js";
import { rebuildSite } from "../../functions/targets/hosted/build.js";
import { type Options, openHome, runJob } from "../home.js";
import { print, printOutcome, progress } from "../terminal.js";

export async function build(options: Options & { full?: boolean }): Promise<void> {
  const home = await openHome(options);
  const site = await home.site();
  if (site.settings.target)
    throw new UsageError("With target.git, your host builds the site. There is nothing to build here.");
  const input = { errand: "build", full: options.full };
  // A deployment builds with the theme that was deployed, which may not be this program's.
  if (site.env) return printOutcome((await runJob(home, "publish", input)).line);

  const spec = publishJob(site.settings);
  const { run, outcome } = await acquire(site, spec, input, newExecutionId());
  if (outcome) throw new Error("A run is publishing right now. Build again when it has finished.");
  try {
    // Rendering and writing keep two cores busy, and V8's own threads take more from them than they give back.
    for (const flag of ["--no-turbo-inlining", "--no-parallel-scavenge"]) setFlagsFromString(flag);
    progress("Building…");
    const { written, removed } = await rebuildSite(site, options);
    progress("");
    print(`[built] ${plural(written, "file")} written, ${removed} removed`);
  } finally {
    await changeJob(site, spec, (record) => {
      record.holders = record.holders.filter(({ run_id }) => run_id !== run.run_id);
    });
  }
}
