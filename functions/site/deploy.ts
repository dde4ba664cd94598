import { randomUUID } from "node:crypto";
import pMap from "p-map";
import { contentTypeOf } from "./content-type.js";
import { type Deployed, recognise, saveDeployed, UNKNOWN } from "./deployed.js";
import type { Edition } from "./edition.js";
import { type Output, outputsOf } from "./outputs.js";
import { CONCURRENCY, type Site } from "./site.js";

export interface Changes {
  written: number;
  removed: number;
}

const cacheControlOf = (path: string) =>
  path.startsWith("assets/") ? "public, max-age=31536000, immutable" : "public, max-age=60";

/** Files go out in waves, so that each is there before any reachable page leads to it. */
function waveOf(path: string, isLive: boolean): number {
  if (path === "feed.xml") return 3;
  if (/^(index\.html|404\.html|sitemap\.xml)$/.test(path)) return 4;
  if (path === "robots.txt") return 5;
  if (/^(search\/|sitemap-)\d/.test(path)) return 2;
  if (!path.endsWith(".html")) return 0;
  // Nothing leads to a new page until a live one is rewritten. The search page names the data files.
  return isLive ? 3 : 1;
}

/**
 * Makes the public site equal to the edition. Paths are recorded as unknown before they are touched, and as known only
 * after the invalidation, so whichever deploy comes next redoes or undoes all that one which died may have begun.
 * `audit` lists the site instead of trusting the record.
 */
export async function deploy(site: Site, edition: Edition, deployed: Deployed, audit: boolean): Promise<Changes> {
  const trusted = !audit && deployed.digest !== UNKNOWN;
  if (trusted && deployed.digest === edition.digest) return { written: 0, removed: 0 };

  const outputs = outputsOf(site, edition);
  const recorded = new Map(deployed.files);
  const live = trusted ? recorded : new Set((await site.publicFiles.list("")).map(({ key }) => key));
  const sameLook = deployed.look === edition.look;
  const stale = new Set(
    outputs.filter(({ path, inputs }) => !sameLook || recorded.get(path) !== inputs || !live.has(path)),
  );
  const wanted = new Set(outputs.map(({ path }) => path));
  const unwanted = (paths: Iterable<string>) => [...paths].filter((path) => !wanted.has(path));
  const strangers = unwanted(live.keys()).filter((path) => !recorded.has(path));
  const obsolete = [...unwanted(recorded.keys()), ...(await recognise(site, strangers))];

  const record = (digest: string, files: Deployed["files"]) =>
    saveDeployed(site, { look: edition.look, digest, files });
  if (stale.size + obsolete.length > 0) {
    await record(UNKNOWN, [
      ...outputs.map((output): [string, string] => [output.path, stale.has(output) ? UNKNOWN : output.inputs]),
      ...obsolete.map((path): [string, string] => [path, UNKNOWN]),
    ]);
    const waves: Output[][] = [[], [], [], [], [], []];
    for (const output of stale) waves[waveOf(output.path, live.has(output.path))]?.push(output);
    const write = async ({ path, render }: Output) =>
      site.publicFiles.put(path, await render(), {
        contentType: contentTypeOf(path),
        cacheControl: cacheControlOf(path),
      });
    for (const wave of waves) await allEnded(wave, write);
    if (obsolete.length > 0) await site.publicFiles.remove(obsolete);
    await site.invalidate(randomUUID());
  } else if (deployed.digest === edition.digest) return { written: 0, removed: 0 };
  await record(
    edition.digest,
    outputs.map(({ path, inputs }) => [path, inputs]),
  );
  return { written: stale.size, removed: obsolete.length };
}

/** Stops at the first failure, but lets writes in flight end, so that none lands on top of a later deploy's. */
async function allEnded(outputs: Output[], write: (output: Output) => Promise<unknown>): Promise<void> {
  const failures: unknown[] = [];
  await pMap(outputs, (output) => failures.length > 0 || write(output).catch((error) => failures.push(error)), {
    concurrency: CONCURRENCY,
  });
  if (failures.length > 0) throw failures[0];
}
