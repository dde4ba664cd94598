import { MINUTE } from "../../platform/time.js";
import type { BuildOptions, FileCounts } from "../target.js";
import { type DeployOptions, deploy } from "./deploy.js";
import { type Deployed, loadDeployed, saveDeployed, UNKNOWN } from "./deployed.js";
import { type Edition, editionOf } from "./edition.js";
import { SourceChangedError } from "./errors.js";
import { requireNoBrokenFiles } from "./problems.js";
import type { Site } from "./site.js";
import { loadSnapshot, type Scope, saveSnapshot, takeSnapshot } from "./snapshot.js";
import { loadDeployedAndLookForStrays } from "./strays.js";

/** The Deploy step has 10 minutes. The other 3 are for finishing the current picture and writing the pages. */
const TIME_FOR_PICTURES = 7 * MINUTE;

export type SiteOptions = BuildOptions & Scope;

/** The snapshot is saved last, so that a strict build that fails leaves the stored one as it was. */
async function readAndSaveSnapshot(site: Site, deployed: Deployed, options: SiteOptions): Promise<Edition> {
  const snapshot = await takeSnapshot(site, deployed, options);
  const edition = await editionOf(site, snapshot);
  if (options.strict) requireNoBrokenFiles(edition.problems);
  await saveSnapshot(site, snapshot);
  return edition;
}

/** Reads and checks whatever changed, and leaves a snapshot for `deploySite`. It does not touch the public site. */
export async function buildSite(site: Site, options: SiteOptions = {}): Promise<void> {
  // With `only`, this run's survey has just looked.
  const deployed = await (options.only ? loadDeployed(site) : loadDeployedAndLookForStrays(site));
  await readAndSaveSnapshot(site, deployed, options);
  // This tells the next deploy to write every file.
  if (options.full) await saveDeployed(site, { ...deployed, look: UNKNOWN, digest: UNKNOWN });
  // And this tells it not to trust the record.
  else if (deployed.digest === UNKNOWN && deployed.stamp) await saveDeployed(site, deployed);
}

/** Renders and writes the files in which the last build differs from the public site. */
export async function deploySite(site: Site, options: SiteOptions = {}): Promise<FileCounts> {
  const deadline = site.now() + TIME_FOR_PICTURES;
  if (options.audit) return rebuildSite(site, { ...options, deadline });
  // Build has seen to a full build already, and a step that is tried again must not start it over.
  const buildAgain = () => rebuildSite(site, { ...options, full: false, deadline });
  const [snapshot, deployed] = await Promise.all([loadSnapshot(site), loadDeployed(site)]);
  if (!snapshot) return buildAgain();
  try {
    const edition = await editionOf(site, snapshot);
    return await deploy(site, edition, deployed, { audit: false, prune: options.prune, deadline });
  } catch (error) {
    if (error instanceof SourceChangedError) return buildAgain();
    throw error;
  }
}

type RebuildOptions = SiteOptions & Pick<DeployOptions, "deadline">;

/** Builds and deploys in one process. It also lists the public site, and so restores any file missing there. */
export async function rebuildSite(site: Site, options: RebuildOptions = {}): Promise<FileCounts> {
  const recorded = await loadDeployedAndLookForStrays(site);
  const edition = await readAndSaveSnapshot(site, recorded, options);
  const deployed = options.full ? { ...recorded, look: UNKNOWN } : recorded;
  return deploy(site, edition, deployed, { ...options, audit: true });
}
