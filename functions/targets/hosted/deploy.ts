import { randomUUID } from "node:crypto";
import pMap from "p-map";
import { TransientError } from "../../platform/errors.js";
import { plural } from "../../platform/text.js";
import { contentTypeOf } from "./content-type.js";
import { type Deployed, recognise, saveDeployed, UNKNOWN } from "./deployed.js";
import type { Edition } from "./edition.js";
import { reportLeftOut } from "./left-out.js";
import { type Output, outputsOf } from "./outputs.js";
import { type Picture, picturesOf } from "./pictures.js";
import { CONCURRENCY, type Site } from "./site.js";

export interface Changes {
  written: number;
  removed: number;
}

export interface DeployOptions {
  /** List the site instead of trusting the record. */
  audit: boolean;
  /** In epoch milliseconds. After it the deploy begins no further picture, and fails. */
  deadline?: number;
}

/** Less than a very large picture takes, so a deploy that runs out of memory after one need not repeat it. */
const SAVE_EVERY_MS = 2000;

const cacheControlOf = (path: string) =>
  path.startsWith("assets/") ? "public, max-age=31536000, immutable" : "public, max-age=60";

const publish = ({ publicFiles }: Site, path: string, content: string | Uint8Array) =>
  publicFiles.put(path, content, { contentType: contentTypeOf(path), cacheControl: cacheControlOf(path) });

/** The state machine retries the step on this error. */
const outOfTime = (picturesLeft: number) =>
  new TransientError(
    `Time ran out with ${plural(picturesLeft, "picture")} still to publish. The next try or run goes on from there.`,
  );

/** After the pictures, files go out in waves, so that each is there before any reachable page leads to it. */
function waveOf(path: string, isLive: boolean): number {
  if (path === "feed.xml") return 3;
  if (/^(index\.html|404\.html|sitemap\.xml)$/.test(path)) return 4;
  if (path === "robots.txt") return 5;
  if (/^(search\/|sitemap-)\d/.test(path)) return 2;
  if (!path.endsWith(".html")) return 0;
  // Nothing leads to a new page until a live one is rewritten. The search page names the data files.
  return isLive ? 3 : 1;
}

/** Compares what the site should hold with what it does. `isTrusted` takes the record's word for the latter. */
async function planOf(site: Site, edition: Edition, deployed: Deployed, isTrusted: boolean) {
  const outputs = outputsOf(site, edition);
  const pictures = picturesOf(site, edition);
  const recorded = new Map(deployed.files);
  const live = isTrusted ? recorded : new Set((await site.publicFiles.list("")).map(({ key }) => key));
  const hasChanged = ({ path, inputs }: Output | Picture) => recorded.get(path) !== inputs || !live.has(path);

  const wanted = new Map([...pictures, ...outputs].map(({ path, inputs }) => [path, inputs]));
  const unwanted = (paths: Iterable<string>) => [...paths].filter((path) => !wanted.has(path));
  const strangers = unwanted(live.keys()).filter((path) => !recorded.has(path));
  const isFull = deployed.look === UNKNOWN;
  return {
    wanted,
    live,
    staleOutputs: deployed.look === edition.look ? outputs.filter(hasChanged) : outputs,
    // A picture does not depend on the look.
    stalePictures: isFull ? pictures : pictures.filter(hasChanged),
    obsolete: [...unwanted(recorded.keys()), ...(await recognise(site, strangers))],
  };
}

/**
 * Makes the public site equal to the edition. Paths are recorded as unknown before they are touched, and the digest
 * stays unknown until after the invalidation, so whichever deploy comes next redoes or undoes all that one which died
 * may have begun.
 */
export async function deploy(
  site: Site,
  edition: Edition,
  deployed: Deployed,
  { audit, deadline = Infinity }: DeployOptions,
): Promise<Changes> {
  const isTrusted = !audit && deployed.digest !== UNKNOWN;
  const isCurrent = deployed.digest === edition.digest;
  if (isTrusted && isCurrent) return { written: 0, removed: 0 };

  const { wanted, live, staleOutputs, stalePictures, obsolete } = await planOf(site, edition, deployed, isTrusted);
  const touched = [...[...stalePictures, ...staleOutputs].map(({ path }) => path), ...obsolete];
  if (touched.length === 0 && isCurrent) return { written: 0, removed: 0 };

  const { look } = edition;
  const unreported = new Set(deployed.unreported);
  if (touched.length > 0) {
    const progress = new Map(wanted);
    for (const path of touched) progress.set(path, UNKNOWN);
    const saveProgress = () =>
      saveDeployed(site, { look, digest: UNKNOWN, files: [...progress], unreported: [...unreported] });
    await saveProgress();

    // Pictures are slow and large, so they go one at a time, and what is done is saved for the next deploy.
    let savedAt = site.now();
    for (const [index, { path, inputs, render }] of stalePictures.entries()) {
      await publish(site, path, await render((problem) => unreported.add(problem)));
      progress.set(path, inputs);
      const picturesLeft = stalePictures.length - index - 1;
      const isOutOfTime = picturesLeft > 0 && site.now() > deadline;
      if (isOutOfTime || site.now() - savedAt >= SAVE_EVERY_MS) {
        await saveProgress();
        savedAt = site.now();
      }
      if (isOutOfTime) throw outOfTime(picturesLeft);
    }

    const waves: Output[][] = [[], [], [], [], [], []];
    for (const output of staleOutputs) waves[waveOf(output.path, live.has(output.path))]?.push(output);
    for (const wave of waves) await allEnded(wave, async ({ path, render }) => publish(site, path, await render()));
    if (obsolete.length > 0) await site.publicFiles.remove(obsolete);
  }
  // A deploy that died may have written its last picture, and not have cleared the CDN.
  if (touched.length > 0 || deployed.digest === UNKNOWN) await site.invalidate(randomUUID());

  const wasReported = unreported.size === 0 || (await reportLeftOut(site, [...unreported]));
  await saveDeployed(site, {
    look,
    digest: edition.digest,
    files: [...wanted],
    unreported: wasReported ? undefined : [...unreported],
  });
  return { written: stalePictures.length + staleOutputs.length, removed: obsolete.length };
}

/** Stops at the first failure, but lets writes in flight end, so that none lands on top of a later deploy's. */
async function allEnded(outputs: Output[], write: (output: Output) => Promise<unknown>): Promise<void> {
  const failures: unknown[] = [];
  await pMap(outputs, (output) => failures.length > 0 || write(output).catch((error) => failures.push(error)), {
    concurrency: CONCURRENCY,
  });
  if (failures.length > 0) throw failures[0];
}
