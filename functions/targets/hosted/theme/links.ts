import type { Links } from "../../../content/markdown.js";
import { embeddedName } from "../../../content/pictures/embedded.js";
import type { Theme } from "./theme.js";

/** For each file that an article refers to, as written there, or embeds, its encoded path on the site. */
export type Targets = Record<string, string>;

export const IMAGE = /\.(avif|gif|jpe?g|png|svg|webp)$/i;
export const MARKDOWN = /\.(md|markdown)$/i;

/** The part of a link that names an image or a Markdown file beside the article; otherwise undefined. */
export function fileIn(target: string): string | undefined {
  const file = /^[^/:?#][^:?#]*(?=$|[?#])/.exec(target)?.[0];
  return file && (IMAGE.test(file) || MARKDOWN.test(file)) ? file : undefined;
}

/** The links of the article at `path`. A feed needs them `absolute`. */
export function linksOf({ url, base }: Theme, path: string, targets: Targets, absolute = false): Links {
  const root = absolute ? url : base;
  const link = (target: string) => {
    if (/^data:/i.test(target)) {
      const picture = targets[embeddedName(target) ?? ""];
      return picture && root + picture;
    }
    if (/^([a-z]+:|\/\/)/i.test(target)) return target;
    if (target.startsWith("/")) return root + target.slice(target.startsWith(base) ? base.length : 1);
    const file = fileIn(target);
    if (file) return targets[file] && root + targets[file] + target.slice(file.length);
    return absolute && target ? new URL(target, url + path).href : target;
  };
  const image = (target: string) => {
    if (/^data:/i.test(target)) return link(target);
    if (target.startsWith(url)) return target;
    return /^\/(?!\/)/.test(target) || IMAGE.test(fileIn(target) ?? "") ? link(target) : undefined;
  };
  return { link, image };
}
