import {
  checkFileSize,
  cleanDataUrl,
  cleanPicture,
  decodeDataUrl,
  replaceDataUrlsInCss,
  UnusablePictureError,
} from "../../content/pictures/index.js";
import { UnreadableFileError } from "../../platform/errors.js";
import { NAMED_BY_CONTENT, PICTURE_RULES } from "./assets.js";
import type { Edition } from "./edition.js";
import { SourceChangedError } from "./errors.js";
import { isInTheCloud, type PictureSource } from "./linked-files.js";
import { readAgain } from "./read-entry.js";
import { shortHash } from "./short-hash.js";
import type { Site } from "./site.js";

/** Called for each picture that is left out, with a line that names it and says why. */
type Report = (problem: string) => void;

/** A file of the site that is a picture, or holds some. Unlike an `Output`, it does not depend on the look. */
export interface Picture {
  path: string;
  inputs: string;
  render(report: Report): Promise<string | Uint8Array>;
}

/**
 * An unusable picture is published as an empty file. That replaces any copy that is live, makes a browser show the
 * description instead, and counts as done until the picture changes.
 */
async function emptyIfUnusable<T>(cleaning: Promise<T>, name: string, report: Report): Promise<T | ""> {
  try {
    return await cleaning;
  } catch (error) {
    if (error instanceof UnusablePictureError) report(`${name} ${error.message}`);
    else if (error instanceof UnreadableFileError) report(`${error.message} Then run: dawnpost build --full`);
    else throw error;
    return "";
  }
}

async function readFile({ files }: Site, key: string, version: string): Promise<Uint8Array> {
  // The size is checked first, since a file may be larger than the memory.
  const entry = await files.stat(key);
  if (entry?.version !== version) throw new SourceChangedError(key);
  checkFileSize(entry.size);
  const file = await files.get(key);
  if (file?.version !== version) throw new SourceChangedError(key);
  return file.body;
}

async function readEmbedded(site: Site, { posts, pages }: Edition, key: string, name: string): Promise<Uint8Array> {
  const article = [...posts, ...pages].find((entry) => entry.key === key);
  const address = article && (await readAgain(site, article))?.embedded.get(name);
  if (!address) throw new SourceChangedError(key);
  return decodeDataUrl(address);
}

function renderImage(site: Site, edition: Edition, source: PictureSource, report: Report) {
  if (source.kind === "file") {
    const cleaning = readFile(site, source.key, source.version).then(cleanPicture);
    return emptyIfUnusable(cleaning, source.key, report);
  }
  const cleaning = readEmbedded(site, edition, source.key, source.name).then(cleanPicture);
  return emptyIfUnusable(cleaning, `A picture embedded in ${source.key}`, report);
}

const renderStylesheet = (key: string, css: string, report: Report) =>
  replaceDataUrlsInCss(css, (url) =>
    emptyIfUnusable(cleanDataUrl(url, cleanPicture), `A picture embedded in ${key}`, report),
  );

/** Every picture of an edition. Each is read and cleaned only when asked. */
export function picturesOf(site: Site, edition: Edition): Picture[] {
  const { assets, images } = edition;
  const pictures: Picture[] = [];
  for (const [path, asset] of assets) {
    if (asset.kind === "ready" || asset.kind === "drawn") continue;
    const render = (report: Report) => {
      if (asset.kind === "logo") return emptyIfUnusable(cleanPicture(asset.content), asset.key, report);
      return renderStylesheet(asset.key, asset.content, report);
    };
    pictures.push({ path, inputs: NAMED_BY_CONTENT, render });
  }
  for (const [path, source] of images) {
    if (isInTheCloud(source)) continue;
    const inputs = shortHash(JSON.stringify([PICTURE_RULES, source]));
    pictures.push({ path, inputs, render: (report) => renderImage(site, edition, source, report) });
  }
  return pictures;
}
