import { type Deployed, UNKNOWN } from "./deployed.js";
import type { Edition } from "./edition.js";
import { isInTheCloud } from "./linked-files.js";
import type { Output } from "./output.js";
import { outputsOf } from "./outputs.js";
import { ownFilesAmong } from "./own-files.js";
import { articleFolderAbove, folderOf, REDIRECT_INPUTS } from "./paths.js";
import { type Picture, picturesOf } from "./pictures.js";
import type { Site } from "./site.js";
import { IMAGE } from "./source-files.js";

/** What a deploy has to do. */
export interface Plan {
  /** The inputs of every file that the site should hold, by path. */
  wanted: Map<string, string>;
  picturesToWrite: Picture[];
  /** The other files to write, in groups. Each group must be on the site before the next is begun. */
  waves: Output[][];
  pathsToRemove: string[];
}

/** In this order, and after the pictures, each file is there before any page that a reader can reach leads to it. */
const WAVES = ["assets", "new pages", "indexes", "live pages", "entry points", "robots"] as const;

const ENTRY_POINTS = ["index.html", "404.html", "sitemap.xml"];
/** search/2026.bin or sitemap-1.xml. They list new pages, and the search page or sitemap.xml leads to them. */
const NUMBERED_INDEX = /^(search\/|sitemap-)\d/;

function waveOf({ path, inputs }: Output, isLive: boolean): (typeof WAVES)[number] {
  if (path === "robots.txt") return "robots";
  if (ENTRY_POINTS.includes(path)) return "entry points";
  if (path === "feed.xml") return "live pages";
  if (NUMBERED_INDEX.test(path) || inputs.startsWith(REDIRECT_INPUTS)) return "indexes";
  if (!path.endsWith(".html")) return "assets";
  // Nothing leads to a new page until a live one is rewritten.
  return isLive ? "live pages" : "new pages";
}

function inWaves(outputs: Output[], livePaths: Set<string>): Output[][] {
  const waves = new Map(WAVES.map((wave) => [wave, [] as Output[]]));
  for (const output of outputs) {
    const wave = waveOf(output, livePaths.has(output.path));
    waves.get(wave)?.push(output);
  }
  return [...waves.values()];
}

async function listPublicSite({ publicFiles }: Site): Promise<string[]> {
  const files = await publicFiles.list("");
  return files.map(({ key }) => key);
}

/** Compares what the site should hold with what it does. With `trustsRecord`, the public site is not listed. */
export async function planOf(site: Site, edition: Edition, deployed: Deployed, trustsRecord: boolean): Promise<Plan> {
  const isFullBuild = deployed.look === UNKNOWN;
  const outputs = outputsOf(site, edition, !isFullBuild);
  const pictures = picturesOf(site, edition);
  const wanted = new Map([...pictures, ...outputs].map(({ path, inputs }) => [path, inputs]));
  const recorded = new Map(deployed.files);
  const livePaths = new Set(trustsRecord ? recorded.keys() : await listPublicSite(site));

  // A picture that cannot be read now stays as it is.
  const kept = [...edition.posts, ...edition.pages].filter((article) => article.kept);
  const keptFolders = new Set(kept.map(folderOf));
  const isKeptPicture = (path: string) =>
    IMAGE.test(path) && (keptFolders.has(articleFolderAbove(path)) || isInTheCloud(edition.images.get(path)));
  for (const path of livePaths) if (isKeptPicture(path)) wanted.set(path, recorded.get(path) ?? UNKNOWN);

  const isStale = ({ path, inputs }: Output | Picture) => recorded.get(path) !== inputs || !livePaths.has(path);
  const hasNewLook = deployed.look !== edition.look;
  const outputsToWrite = hasNewLook ? outputs : outputs.filter(isStale);
  // A picture does not depend on the look, so only a full build writes an unchanged one again.
  const picturesToWrite = isFullBuild ? pictures : pictures.filter(isStale);

  const noLongerWanted = [...recorded.keys()].filter((path) => !wanted.has(path));
  const unrecorded = [...livePaths].filter((path) => !wanted.has(path) && !recorded.has(path));
  const pathsToRemove = [...noLongerWanted, ...(await ownFilesAmong(site, unrecorded))];

  return { wanted, picturesToWrite, waves: inWaves(outputsToWrite, livePaths), pathsToRemove };
}
