import { type Changes, deploy } from "./deploy.js";
import { loadDeployed, saveDeployed, UNKNOWN } from "./deployed.js";
import { editionOf } from "./edition.js";
import { SourceChangedError } from "./outputs.js";
import type { Site } from "./site.js";
import { loadSnapshot, type Scope, saveSnapshot, takeSnapshot } from "./snapshot.js";

export type { Changes, Site };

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
export async function deploySite(site: Site): Promise<Changes> {
  const [snapshot, deployed] = await Promise.all([loadSnapshot(site), loadDeployed(site)]);
  if (!snapshot) return rebuildSite(site);
  try {
    return await deploy(site, await editionOf(site, snapshot), deployed, false);
  } catch (error) {
    if (error instanceof SourceChangedError) return rebuildSite(site);
    throw error;
  }
}

/** Builds and deploys in one process. It also lists the public site, and so restores any file missing there. */
export async function rebuildSite(site: Site, { full }: Pick<Scope, "full"> = {}): Promise<Changes> {
  const edition = await prepare(site, { full });
  const deployed = await loadDeployed(site);
  return deploy(site, edition, full ? { ...deployed, look: UNKNOWN } : deployed, true);
}
