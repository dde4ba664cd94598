// Where each generator needs a source's picture, and by which address a post shows it.

import { posix } from "node:path";
import type { FieldChanges } from "../../content/edit-front-matter.js";
import type { Post } from "../../content/post.js";
import { pictureAddress } from "../../content/post-pictures.js";
import { safeInMarkdown } from "../link-address.js";
import { type GitSite, gitPostUrl, urlPath } from "./presets.js";
import type { FileEdit } from "./trees.js";

type Place = Pick<Post, "slug" | "date">;

/** These generators copy a folder into the site as it is. Eleventy has none unless its owner configures one. */
const STATIC_FILES = {
  hugo: { folder: "static", urlPrefix: "", config: /^(hugo|config)\.(toml|ya?ml|json)$|^config\/_default\// },
  astro: { folder: "public", urlPrefix: "", config: /^astro\.config\.\w+$/ },
  jekyll: { folder: "assets", urlPrefix: "assets/", config: /^_config\.(ya?ml|toml)$/ },
};

/** A site need not be at the top of its repository. It is in the nearest folder above the posts that has its config. */
function siteRootAmong(paths: string[], postsFolder: string, config: RegExp): string {
  for (let folder = postsFolder; folder.includes("/"); ) {
    folder = posix.dirname(folder);
    const root = `${folder}/`;
    if (paths.some((path) => path.startsWith(root) && config.test(path.slice(root.length)))) return root;
  }
  return "";
}

/** The folder that holds `pictures/`, in a repository with these files. */
export function pictureHomeAmong(paths: string[], { generator, folder }: GitSite): string {
  if (generator === "eleventy") return folder;
  const { config, folder: staticFolder } = STATIC_FILES[generator];
  return siteRootAmong(paths, folder, config) + staticFolder;
}

export function pictureUrl(site: GitSite, post: Place, name: string): string {
  if (site.generator === "eleventy") return new URL(pictureAddress(name), gitPostUrl(site, post)).href;
  return site.siteUrl + STATIC_FILES[site.generator].urlPrefix + pictureAddress(name);
}

/** Eleventy's plugins add the site's path to an absolute address, or look for its file, so there it stays relative. */
export function addressInFile(site: GitSite, name: string): string {
  if (site.generator === "eleventy") return pictureAddress(name);
  const sitePath = safeInMarkdown(new URL(site.siteUrl).pathname);
  return sitePath + STATIC_FILES[site.generator].urlPrefix + pictureAddress(name);
}

/** Astro and Eleventy have no name for it that themes agree on. */
export function previewField(site: GitSite, post: Place, name: string | undefined): FieldChanges {
  const url = name && pictureUrl(site, post, name);
  if (site.generator === "hugo") return { images: url ? [url] : undefined };
  return site.generator === "jekyll" ? { image: url } : {};
}

export const copyingTemplatePath = ({ folder }: GitSite, slug: string, name: string): string =>
  `${folder}/${pictureAddress(name)}.${slug}.11ty.cjs`;

/** For Eleventy, a template that puts the picture beside the post's page. */
export function copyingTemplateFor(site: GitSite, post: Place, name: string): FileEdit | undefined {
  if (site.generator !== "eleventy") return undefined;
  const pageFolder = urlPath(site, post).replace(/[^/]*$/, "");
  const data = { permalink: pageFolder + pictureAddress(name), layout: false, eleventyExcludeFromCollections: true };
  const content = `// Added by dawnpost. It copies the picture into the site.
exports.data = ${JSON.stringify(data)};
exports.render = () => require("node:fs/promises").readFile(__dirname + "/${name}").catch(() => "");
`;
  return { path: copyingTemplatePath(site, post.slug, name), content };
}
