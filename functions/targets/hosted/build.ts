import { MINUTE } from "../../platform/time.js";
import type { BuildOptions } from "../target.js";
import { type Changes, type DeployOptions, deploy } from "./deploy.js";
import { loadDeployed, saveDeployed, UNKNOWN } from "./deployed.js";
import { editionOf } from "./edition.js";
import { SourceChangedError } from "./outputs.js";
import type { Site } from "./site.js";
import { loadSnapshot, type Scope, saveSnapshot, takeSnapshot } from "./snapshot.js";

export type { Changes, Site };

/** Of the Deploy step's 10 minutes. The rest is for the picture in hand and the pages. */
const TIME_FOR_PICTURES = 7 * MINUTE;

async function prepare(site: Site, scope: Scope) {
  const snapshot = await takeSnapshot(site, scope);
  const edition = await editionOf(site, snapshot);
  await saveSnapshot(site, snapshot);
  return edition;
}

/** Reads and checks whatever changed, and leaves a snapshot for `deploySite`. It does not touch the public site. */
export async function buildSite(site: Site, scope: Scope = {}): Promise<void> {
  await prepare(site, scope);
  if (scope.full) await saveDeployed(site, { ...(await loadDeployed(site)), look: UNKNOWN, digest: UNKNOWN });
}

/** Renders and writes the files in which the last build differs from the public site. */
export async function deploySite(site: Site, { audit, full }: BuildOptions = {}): Promise<Changes> {
  const deadline = site.now() + TIME_FOR_PICTURES;
  if (audit) return rebuildSite(site, { full, deadline });
  const [snapshot, deployed] = await Promise.all([loadSnapshot(site), loadDeployed(site)]);
  if (!snapshot) return rebuildSite(site, { deadline });
  try {
    return await deploy(site, await editionOf(site, snapshot), deployed, { audit: false, deadline });
  } catch (error) {
    if (error instanceof SourceChangedError) return rebuildSite(site, { deadline });
    throw error;
  }
}

type RebuildOptions = Pick<Scope, "full"> & Pick<DeployOptions, "deadline">;

/** Builds and deploys in one process. It also lists the public site, and so restores any file missing there. */
export async function rebuildSite(site: Site, { full, deadline }: RebuildOptions = {}): Promise<Changes> {
  const edition = await prepare(site, { full });
  const deployed = await loadDeployed(site);
  return deploy(site, edition, full ? { ...deployed, look: UNKNOWN } : deployed, { audit: true, deadline });
}
