import { setFlagsFromString } from "node:v8";
import { ALREADY_RUNNING } from "../../functions/jobs/outcome.js";
import { UsageError } from "../../functions/platform/errors.js";
import { openTarget } from "../../functions/targets/open.js";
import { type Options, runJob } from "../home.js";
import { openHome } from "../open-home.js";
import { printOutcome } from "../terminal.js";

export async function build(options: Options & { full?: boolean }): Promise<void> {
  const home = await openHome(options);
  const site = await home.site();
  if (!(await openTarget(site)).ownSite)
    throw new UsageError("Your host builds the site. There is nothing to build here.");

  const isLocal = site.env === undefined;
  // Rendering and writing keep two cores busy, and V8's own threads take more from them than they give back.
  if (isLocal) for (const flag of ["--no-turbo-inlining", "--no-parallel-scavenge"]) setFlagsFromString(flag);
  // On one machine the owner can reach into public/, and looking there costs nothing.
  const { line } = await runJob(home, "publish", { errand: "build", full: options.full, audit: isLocal });
  if (isLocal && line === ALREADY_RUNNING.line) {
    throw new Error("A run is publishing right now. Build again when it has finished.");
  }
  printOutcome(line);
}
