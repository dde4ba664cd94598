import { MINUTE } from "../../platform/time.js";
import type { BuildOptions, FileCounts } from "../target.js";
import { type DeployOptions, deploy } from "./deploy.js";
import { loadDeployed, saveDeployed, UNKNOWN } from "./deployed.js";
import { type Edition, editionOf } from "./edition.js";
import { SourceChangedError } from "./errors.js";
import type { Site } from "./site.js";
import { loadSnapshot, type Scope, saveSnapshot, takeSnapshot } from "./snapshot.js";

/** The Deploy step has 10 minutes. The other 3 are for finishing the current picture and writing the pages. */
const TIME_FOR_PICTURES = 7 * MINUTE;

/** The snapshot is saved last, so that a broken post or a missing logo leaves the stored one as it was. */
async function readAndSaveSnapshot(site: Site, scope: Scope): Promise<Edition> {
  const snapshot = await takeSnapshot(site, scope);
  const edition = await editionOf(site, snapshot);
  await saveSnapshot(site, snapshot);
  return edition;
}

/** Reads and checks whatever changed, and leaves a snapshot for `deploySite`. It does not touch the public site. */
export async function buildSite(site: Site, scope: Scope = {}): Promise<void> {
  await readAndSaveSnapshot(site, scope);
  if (scope.full) {
    // This tells the next deploy to write every file.
    const deployed = await loadDeployed(site);
    await saveDeployed(site, { ...deployed, look: UNKNOWN, digest: UNKNOWN });
  }
}

/** Renders and writes the files in which the last build differs from the public site. */
export async function deploySite(site: Site, { audit, full }: BuildOptions = {}): Promise<FileCounts> {
  const deadline = site.now() + TIME_FOR_PICTURES;
  if (audit) return rebuildSite(site, { full, deadline });
  const [snapshot, deployed] = await Promise.all([loadSnapshot(site), loadDeployed(site)]);
  if (!snapshot) return rebuildSite(site, { deadline });
  try {
    const edition = await editionOf(site, snapshot);
    return await deploy(site, edition, deployed, { audit: false, deadline });
  } catch (error) {
    if (error instanceof SourceChangedError) return rebuildSite(site, { deadline });
    throw error;
  }
}

type RebuildOptions = Pick<Scope, "full"> & Pick<DeployOptions, "deadline">;

/** Builds and deploys in one process. It also lists the public site, and so restores any file missing there. */
export async function rebuildSite(site: Site, { full, deadline }: RebuildOptions = {}): Promise<FileCounts> {
  const edition = await readAndSaveSnapshot(site, { full });
  const recorded = await loadDeployed(site);
  const deployed = full ? { ...recorded, look: UNKNOWN } : recorded;
  return deploy(site, edition, deployed, { audit: true, deadline });
}
