import { randomUUID } from "node:crypto";
import pMap from "p-map";
import { TransientError } from "../../platform/errors.js";
import { plural } from "../../platform/text.js";
import type { FileCounts } from "../target.js";
import { ASSET_NAME } from "./assets.js";
import { contentTypeOf } from "./content-type.js";
import { type Deployed, saveDeployed, type Told, UNKNOWN } from "./deployed.js";
import type { Edition } from "./edition.js";
import { isOwnerUpToDate, tellOwner } from "./notices.js";
import type { Output } from "./output.js";
import type { Picture } from "./pictures.js";
import { planOf } from "./plan.js";
import { describeRemovals } from "./removals.js";
import { CONCURRENCY, type Site } from "./site.js";

export interface DeployOptions {
  /** List the site instead of trusting the record. */
  audit: boolean;
  /** In epoch milliseconds. After it the deploy begins no further picture, and fails. */
  deadline?: number;
  /** The owner has asked for the removals, and need not be told of them. */
  prune?: boolean;
}

/** The record while a deploy is under way. */
interface Progress {
  look: string;
  /** Each file's inputs, by path. They are `UNKNOWN` for a file that is still to be written or removed. */
  files: Map<string, string>;
  /** The pictures that were left out, of which the owner has not yet been told. */
  unreported: Set<string>;
  told: Omit<Told, "unreported">;
}

/** A very large picture takes longer than this. If the deploy then runs out of memory, the next need not repeat it. */
const SAVE_EVERY_MS = 2000;

const CACHE_FOR_A_YEAR = "public, max-age=31536000, immutable";
const CACHE_FOR_A_MINUTE = "public, max-age=60";

function publish({ publicFiles }: Site, path: string, content: string | Uint8Array): Promise<boolean> {
  const cacheControl = ASSET_NAME.test(path) ? CACHE_FOR_A_YEAR : CACHE_FOR_A_MINUTE;
  return publicFiles.put(path, content, { contentType: contentTypeOf(path), cacheControl });
}

const saveProgress = (site: Site, { look, files, unreported, told }: Progress) =>
  saveDeployed(site, { ...told, look, digest: UNKNOWN, files: [...files], unreported: [...unreported] });

/** Pictures are slow and large, so they go one at a time, and what is done is saved for the next deploy. */
async function publishPictures(site: Site, pictures: Picture[], progress: Progress, deadline: number): Promise<void> {
  let savedAt = site.now();
  let picturesLeft = pictures.length;
  for (const { path, inputs, render } of pictures) {
    const content = await render((problem) => progress.unreported.add(problem));
    await publish(site, path, content);
    progress.files.set(path, inputs);
    picturesLeft--;

    if (picturesLeft > 0 && site.now() > deadline) {
      await saveProgress(site, progress);
      throw new TransientError(
        `Time ran out with ${plural(picturesLeft, "picture")} still to publish. The next try or run goes on from there.`,
      );
    }
    if (site.now() - savedAt >= SAVE_EVERY_MS) {
      await saveProgress(site, progress);
      savedAt = site.now();
    }
  }
}

/** After a failure it begins no further write. It waits for those under way, or one could overwrite a later deploy's. */
async function publishOutputs(site: Site, outputs: Output[]): Promise<void> {
  const failures: unknown[] = [];
  async function write({ path, render }: Output) {
    if (failures.length > 0) return;
    try {
      await publish(site, path, await render());
    } catch (error) {
      failures.push(error);
    }
  }
  await pMap(outputs, write, { concurrency: CONCURRENCY });
  if (failures.length > 0) throw failures[0];
}

/**
 * Makes the public site equal to the edition.
 *
 * A deploy may die at any point. So each file is recorded as unknown before it is touched, and the digest stays
 * unknown until the CDN has been cleared. The next deploy then redoes or undoes whatever this one may have begun.
 */
export async function deploy(
  site: Site,
  edition: Edition,
  deployed: Deployed,
  { audit, prune, deadline = Infinity }: DeployOptions,
): Promise<FileCounts> {
  const missing = edition.problems.filter(({ kind }) => kind === "missing").length || undefined;
  const lastDeployFinished = deployed.digest !== UNKNOWN;
  const trustsRecord = lastDeployFinished && !audit;
  const isRecordCurrent = deployed.digest === edition.digest && isOwnerUpToDate(deployed, edition.problems);
  if (isRecordCurrent && trustsRecord) return { written: 0, removed: 0, missing };

  const { wanted, picturesToWrite, waves, pathsToRemove } = await planOf(site, edition, deployed, trustsRecord);
  const pathsToWrite = [...picturesToWrite, ...waves.flat()].map(({ path }) => path);
  const pathsToChange = [...pathsToWrite, ...pathsToRemove];
  const hasChanges = pathsToChange.length > 0;
  if (isRecordCurrent && !hasChanges) return { written: 0, removed: 0, missing };

  const unreported = new Set(deployed.unreported);
  const removals = prune ? [] : await describeRemovals(site, edition, deployed, pathsToRemove);
  const told = {
    toldProblems: deployed.toldProblems,
    removals: [...new Set([...(deployed.removals ?? []), ...removals])],
  };
  if (hasChanges) {
    const progress = { look: edition.look, files: new Map(wanted), unreported, told };
    for (const path of pathsToChange) progress.files.set(path, UNKNOWN);
    await saveProgress(site, progress);

    await publishPictures(site, picturesToWrite, progress, deadline);
    for (const wave of waves) await publishOutputs(site, wave);
    if (pathsToRemove.length > 0) await site.publicFiles.remove(pathsToRemove);
  }
  // A deploy that died may have written its last picture, and not have cleared the CDN.
  if (hasChanges || !lastDeployFinished) await site.invalidate(randomUUID());

  const { look, digest, stamp, problems } = edition;
  const toldNow = await tellOwner(site, { ...told, unreported: [...unreported] }, problems);
  await saveDeployed(site, { ...toldNow, look, digest, stamp, files: [...wanted] });
  const counts = { written: pathsToWrite.length, removed: pathsToRemove.length, missing };
  return removals.length > 0 ? { ...counts, removals } : counts;
}
