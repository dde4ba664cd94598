// The files under assets/: the stylesheet, the search script, the logo or icon, and the picture for shared links.

import { isUtf8 } from "node:buffer";
import { extname } from "node:path";
import { utf8 } from "../../platform/text.js";
import type { FileProblem } from "../target.js";
import { BrokenFileError, brokenIfUnreadable } from "./errors.js";
import { shortHash } from "./short-hash.js";
import type { Site } from "./site.js";
import { IMAGE, SHAREABLE } from "./source-files.js";
import { sharePicture } from "./theme/share-picture.js";
import { accentOf, iconFor, stylesheetFor } from "./theme/style.js";
import type { AssetPaths } from "./theme/theme.js";

/** scripts/renderer-fingerprint.mjs bundles search/page.ts into this. */
declare const SEARCH_SCRIPT: string;

/** assets/style.0123456789ab.css */
export const ASSET_NAME = /^assets\/(style|search|icon|logo|share)\.[\da-f]{12}\.\w+$/;

/** Raise it when pictures must be cleaned anew. The next deploy then rewrites every one that is published. */
export const PICTURE_RULES = 1;

/** What the deploy's record gives as an asset's inputs. An asset with other content has another path. */
export const NAMED_BY_CONTENT = "named by content";

/** Unless it is ready or drawn, an asset comes from the owner's file `key`, and holds pictures that are still to be cleaned. */
export type Asset =
  | { kind: "ready"; content: string }
  | { kind: "drawn"; content: string; draw(): Uint8Array }
  | { kind: "logo"; key: string; content: Uint8Array }
  | { kind: "stylesheet"; key: string; content: string };

interface OwnersFile {
  key: string;
  content: Uint8Array;
}

/** The file that `site.logo` or `site.css` names, if that is set. */
async function readOwnersFile({ settings, files }: Site, setting: "logo" | "css"): Promise<OwnersFile | undefined> {
  const key = settings.site[setting];
  if (!key) return undefined;
  const refusal = (problem: string) => new BrokenFileError(`site.${setting} is ${key}, ${problem}.`);
  if (!key.startsWith("theme/")) {
    throw refusal("but must be in the folder theme/. Move the file there and change the setting");
  }
  if (setting === "logo" && !IMAGE.test(key)) throw refusal("but must be an SVG, PNG, JPEG, GIF, WebP or AVIF image");
  const file = await files.get(key).catch(brokenIfUnreadable);
  if (!file) throw refusal("but there is no such file. Add it, or remove the setting");
  if (setting === "css" && !isUtf8(file.body)) throw refusal("which is not UTF-8 text. Save it with that encoding");
  return { key, content: file.body };
}

function stylesheetOf({ settings }: Site, ownersCss: OwnersFile | undefined): Asset {
  const themeCss = stylesheetFor(settings);
  if (!ownersCss) return { kind: "ready", content: themeCss };
  const ownersText = utf8(ownersCss.content, ownersCss.key);
  const content = themeCss + ownersText;
  const mayEmbedPictures = /data:/i.test(ownersText);
  return mayEmbedPictures ? { kind: "stylesheet", key: ownersCss.key, content } : { kind: "ready", content };
}

function hashForName(asset: Asset): string {
  const contentHash = shortHash(asset.content);
  // Browsers keep an asset for a year, so one that is cleaned by other rules needs another name.
  return asset.kind === "ready" || asset.kind === "drawn" ? contentHash : shortHash(contentHash + PICTURE_RULES);
}

interface Assets {
  /** By path. */
  assets: Map<string, Asset>;
  /** Which path is which. */
  paths: AssetPaths;
  problems: FileProblem[];
}

/** The site goes without a logo or a stylesheet of the owner's that cannot be used. */
export async function assetsOf(site: Site): Promise<Assets> {
  const problems: FileProblem[] = [];
  async function readUnlessBroken(setting: "logo" | "css"): Promise<OwnersFile | undefined> {
    try {
      return await readOwnersFile(site, setting);
    } catch (error) {
      if (!(error instanceof BrokenFileError)) throw error;
      problems.push({ kind: "broken", key: site.settings.site[setting] ?? "", text: error.message });
      return undefined;
    }
  }
  const ownersLogo = await readUnlessBroken("logo");
  const ownersCss = await readUnlessBroken("css");

  const assets = new Map<string, Asset>();
  function add(name: string, extension: string, asset: Asset): string {
    const path = `assets/${name}.${hashForName(asset)}${extension.toLowerCase()}`;
    assets.set(path, asset);
    return path;
  }

  const logo = ownersLogo && add("logo", extname(ownersLogo.key), { kind: "logo", ...ownersLogo });
  const stylesheet = add("style", ".css", stylesheetOf(site, ownersCss));
  const script = add("search", ".js", { kind: "ready", content: SEARCH_SCRIPT });
  const icon = logo ?? add("icon", ".svg", { kind: "ready", content: iconFor(site.settings) });
  const accent = accentOf(site.settings);
  const drawnShare = () => add("share", ".png", { kind: "drawn", content: accent, draw: () => sharePicture(accent) });
  const share = logo && SHAREABLE.test(logo) ? logo : drawnShare();
  return { assets, paths: { stylesheet, script, icon, logo, share }, problems };
}
