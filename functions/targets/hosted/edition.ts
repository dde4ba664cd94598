import { extname } from "node:path";
import { UsageError } from "../../platform/errors.js";
import { utf8 } from "../../platform/text.js";
import { type Entry, shortHash } from "./entry.js";
import { type Targeting, targeting } from "./linked-files.js";
import { lookOf } from "./look.js";
import type { Site } from "./site.js";
import { isPublished, type Snapshot } from "./snapshot.js";
import { IMAGE } from "./theme/links.js";
import { SEARCH_SCRIPT } from "./theme/search-script.js";
import { iconFor, stylesheetFor } from "./theme/style.js";
import { type Theme, themeOf } from "./theme/theme.js";

/** Raise it when pictures must be cleaned anew. The next deploy then rewrites every one that is published. */
export const PICTURE_RULES = 1;

/** A file under `assets/`. Unless it is ready, it comes from the owner's file `key` and is still to be cleaned. */
export type Asset =
  | { kind: "ready"; content: string }
  | { kind: "logo"; key: string; content: Uint8Array }
  | { kind: "stylesheet"; key: string; content: string };

/** The site as it should be on one day. */
export interface Edition extends Targeting {
  theme: Theme;
  assets: Map<string, Asset>;
  /** Only what is published, oldest first. */
  posts: Entry[];
  pages: Entry[];
  /** Changes with anything that every page depends on. */
  look: string;
  /** Changes with anything at all. */
  digest: string;
}

async function ownersFile({ settings, files }: Site, setting: "logo" | "css"): Promise<Uint8Array | undefined> {
  const key = settings.site[setting];
  if (!key) return undefined;
  const refuse = (problem: string) => new UsageError(`site.${setting} is ${key}, ${problem}.`);
  if (!key.startsWith("theme/"))
    throw refuse("but must be in the folder theme/. Move the file there and change the setting");
  if (setting === "logo" && !IMAGE.test(key)) throw refuse("but must be an SVG, PNG, JPEG, GIF, WebP or AVIF image");
  const file = await files.get(key);
  if (!file) throw refuse("but there is no such file. Add it, or remove the setting");
  return file.body;
}

function stylesheetOf({ settings }: Site, ownersCss: Uint8Array | undefined): Asset {
  const key = settings.site.css ?? "";
  const ownersText = ownersCss ? utf8(ownersCss, key) : "";
  const content = stylesheetFor(settings) + ownersText;
  const mayEmbedPictures = /data:/i.test(ownersText);
  return mayEmbedPictures ? { kind: "stylesheet", key, content } : { kind: "ready", content };
}

export async function editionOf(site: Site, snapshot: Snapshot): Promise<Edition> {
  const { settings } = site;
  const published = (entries: Entry[]) => entries.filter((entry) => isPublished(entry, snapshot.today));
  const [posts, pages] = [published(snapshot.posts), published(snapshot.pages)];

  const assets: Edition["assets"] = new Map();
  const add = (name: string, extension: string, asset: Asset) => {
    const contentHash = shortHash(asset.content);
    // Browsers keep an asset for a year, so one that is cleaned by other rules needs another name.
    const hash = asset.kind === "ready" ? contentHash : shortHash(contentHash + PICTURE_RULES);
    const path = `assets/${name}.${hash}${extension.toLowerCase()}`;
    assets.set(path, asset);
    return path;
  };
  const [logoFile, css] = await Promise.all([ownersFile(site, "logo"), ownersFile(site, "css")]);
  const logoKey = settings.site.logo ?? "";
  const logo = logoFile && add("logo", extname(logoKey), { kind: "logo", key: logoKey, content: logoFile });
  const theme = themeOf(settings, {
    stylesheet: add("style", ".css", stylesheetOf(site, css)),
    script: add("search", ".js", { kind: "ready", content: SEARCH_SCRIPT }),
    icon: logo ?? add("icon", ".svg", { kind: "ready", content: iconFor(settings) }),
    logo,
    pages,
  });

  const look = lookOf(theme);
  const contents = [...posts, ...pages].map(({ key, revision }) => key + revision).join();
  const { targets, images } = targeting(snapshot);
  const digest = shortHash(look + PICTURE_RULES + contents + JSON.stringify([[...targets.values()], [...images]]));
  return { theme, assets, posts, pages, look, digest, targets, images };
}
