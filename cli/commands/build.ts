import { setFlagsFromString } from "node:v8";
import { ALREADY_RUNNING } from "../../functions/jobs/outcome.js";
import { UsageError } from "../../functions/platform/errors.js";
import { brokenAmong, SAYS_SEVERAL_ARE_BROKEN } from "../../functions/targets/hosted/problems.js";
import { openTarget } from "../../functions/targets/open.js";
import { type Options, runJob } from "../home.js";
import { openHome } from "../open-home.js";
import { printOutcome, tell } from "../terminal.js";

export async function build(options: Options & { full?: boolean; prune?: boolean }): Promise<void> {
  const home = await openHome(options);
  const site = await home.site();
  const target = await openTarget(site);
  if (!target.ownSite) throw new UsageError("Your host builds the site. There is nothing to build here.");

  const isLocal = site.env === undefined;
  // Rendering and writing keep two cores busy, and V8's own threads take more from them than they give back.
  if (isLocal) for (const flag of ["--no-turbo-inlining", "--no-parallel-scavenge"]) setFlagsFromString(flag);
  // On one machine the owner can reach into public/, and looking there costs nothing.
  const { full, prune } = options;
  const { line } = await runJob(home, "publish", { errand: "build", full, prune, audit: isLocal });
  if (isLocal && line === ALREADY_RUNNING.line) {
    throw new Error("A run is publishing right now. Build again when it has finished.");
  }
  // An outcome is one short line, which has no room for many files.
  if (SAYS_SEVERAL_ARE_BROKEN.test(line))
    for (const broken of brokenAmong((await target.survey()).problems)) tell(broken);
  const report = line.startsWith("[built]") ? await target.ownSite.report() : [];
  if (report.length > 0) tell(report.join("\n"));
  printOutcome(line);
}
