import { extname } from "node:path";
import { UsageError } from "../platform/errors.js";
import { utf8 } from "../platform/text.js";
import { type Entry, shortHash } from "./entry.js";
import type { Site } from "./site.js";
import { isPublished, type Snapshot } from "./snapshot.js";
import { themeFingerprint } from "./specimen.js";
import { type Targeting, targeting } from "./targets.js";
import { IMAGE } from "./theme/links.js";
import { SEARCH_SCRIPT } from "./theme/search-script.js";
import { iconFor, stylesheetFor } from "./theme/style.js";
import { type Theme, themeOf } from "./theme/theme.js";

/** The site as it should be on one day. */
export interface Edition extends Targeting {
  theme: Theme;
  assets: Map<string, string | Uint8Array>;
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

export async function editionOf(site: Site, snapshot: Snapshot): Promise<Edition> {
  const { settings } = site;
  const published = (entries: Entry[]) => entries.filter((entry) => isPublished(entry, snapshot.today));
  const [posts, pages] = [published(snapshot.posts), published(snapshot.pages)];

  const assets: Edition["assets"] = new Map();
  const asset = (name: string, extension: string, content: string | Uint8Array) => {
    const path = `assets/${name}.${shortHash(content)}${extension.toLowerCase()}`;
    assets.set(path, content);
    return path;
  };
  const [logoFile, css] = await Promise.all([ownersFile(site, "logo"), ownersFile(site, "css")]);
  const logo = logoFile && asset("logo", extname(settings.site.logo ?? ""), logoFile);
  const theme = themeOf(settings, {
    stylesheet: asset("style", ".css", stylesheetFor(settings) + (css ? utf8(css, settings.site.css ?? "") : "")),
    script: asset("search", ".js", SEARCH_SCRIPT),
    icon: logo ?? asset("icon", ".svg", iconFor(settings)),
    logo,
    pages,
  });

  const look = themeFingerprint(theme);
  const contents = [...posts, ...pages].map(({ key, revision }) => key + revision).join();
  const { targets, images } = targeting(snapshot);
  const digest = shortHash(look + contents + JSON.stringify([[...targets.values()], [...images]]));
  return { theme, assets, posts, pages, look, digest, targets, images };
}
