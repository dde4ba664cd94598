import { isDeepStrictEqual } from "node:util";
import { parse as parseToml, stringify as stringifyToml } from "smol-toml";
import { tidy } from "../../content/fields.js";
import { type FrontMatter, splitFrontMatter, withoutField } from "../../content/front-matter.js";
import type { Post } from "../../content/post.js";
import { HOUR, iso, localDate, MINUTE, offsetAt } from "../../platform/time.js";
import { escapeBody, escapeLine } from "./escape.js";
import { notesOf } from "./notes.js";
import { type GitSite, hasDatedUrls, startOfDay, urlPath } from "./presets.js";
import { type PostFile, readFile } from "./read-file.js";

/** Front-matter keys to set, or with undefined to remove. */
type Changes = Record<string, unknown>;

/** The host's clock may be behind ours. */
const CLOCK_MARGIN = 5 * MINUTE;

/** A past moment of the post's day, as near noon as can be, so that it is that day in most other zones too. */
function momentOf(date: string, site: GitSite, now: number): number {
  const start = startOfDay(date, site.timeZone);
  if (start > now) return now - CLOCK_MARGIN;
  if (site.generator === "astro" && hasDatedUrls(site)) return start;
  return Math.max(start, Math.min(start + 12 * HOUR, now - CLOCK_MARGIN));
}

function timestamp(instant: number, timeZone: string): string {
  const offset = offsetAt(instant, timeZone);
  return `${iso(instant + offset).slice(0, 16)}:00${offset < 0 ? "-" : "+"}${iso(Math.abs(offset)).slice(11, 16)}`;
}

function dateAndPlace(post: Post, site: GitSite, now: number): Changes {
  const { generator, timeZone } = site;
  const moment = momentOf(post.date, site, now);
  // Generators shift a URL's date parts by the build's zone, unless the front matter states the URL.
  const url = urlPath(site, post);
  return {
    [generator === "astro" ? "pubDate" : "date"]: timestamp(moment, timeZone),
    publishDate: undefined,
    dawnpostDate: localDate(moment, timeZone) === post.date ? undefined : post.date,
    slug: post.slug,
    ...(generator === "hugo" && hasDatedUrls(site) && { url }),
    ...((generator === "jekyll" || generator === "eleventy") && { permalink: url }),
  };
}

function wording({ title, description, tags, ai, corrections }: Post, { generator }: GitSite): Changes {
  const line = (text: string) => escapeLine(tidy(text), generator);
  const notes = corrections.map(({ date, note }) => ({ date, note: tidy(note) }));
  return {
    title: line(title),
    description: line(description),
    tags: tags.map(line),
    ai,
    corrections: notes.length > 0 ? notes : undefined,
  };
}

/** JSON is YAML, but a timestamp in quotes is text to Astro. */
function yamlLine(key: string, value: unknown): string {
  if (Array.isArray(value)) return `${key}: [${value.map((item) => JSON.stringify(item)).join(", ")}]\n`;
  return `${key}: ${key === "date" || key === "pubDate" ? value : JSON.stringify(value)}\n`;
}

function changed({ fence, head }: Pick<FrontMatter, "fence" | "head">, changes: Changes): string {
  if (fence === "+++") {
    const untouched = Object.keys(changes).length === 0;
    return `+++\n${untouched ? head : `${stringifyToml({ ...parseToml(head), ...changes }).trimEnd()}\n`}+++`;
  }
  const lines = Object.entries(changes).map(([key, value]) => (value === undefined ? "" : yamlLine(key, value)));
  return `---\n${Object.keys(changes).reduce(withoutField, head)}${lines.join("")}---`;
}

export interface Surroundings {
  /** The file that holds this slug now. What the post does not change in it stays as typed. */
  existing?: PostFile;
  /** The layout that the site's other posts name. */
  layout?: string;
  isTaken(path: string): boolean;
  now: number;
}

function newPath({ date, slug }: Post, { folder, generator }: GitSite, { existing, isTaken }: Surroundings): string {
  // An index.md would stand for the whole folder.
  const names = generator === "jekyll" || slug === "index" ? [`${date}-${slug}`] : [slug, `${date}-${slug}`];
  const path = names.map((name) => `${folder}/${name}.md`).find((path) => path === existing?.path || !isTaken(path));
  if (!path) throw new Error(`${folder}/${date}-${slug}.md already holds another post. Rename that file.`);
  return path;
}

export function writeFile(post: Post, site: GitSite, surroundings: Surroundings): PostFile {
  const { existing, layout, now } = surroundings;
  const old = existing && readFile(existing, site);
  const oldWording = old && wording(old.post, site);
  const sameDate = old?.post.date === post.date;
  const markdown = post.body.replace(/^\s*\n/, "").trimEnd();
  const sameBody = old?.post.body === markdown;
  const changes: Changes = {
    ...Object.fromEntries(
      Object.entries(wording(post, site)).filter(([key, value]) => !isDeepStrictEqual(value, oldWording?.[key])),
    ),
    ...(!sameDate && dateAndPlace(post, site, now)),
    ...(!old && layout && { layout }),
  };
  const body =
    old && sameBody
      ? old.typedBody
      : escapeBody(markdown, site.generator)
          .replace(/^\s*\n/, "")
          .trimEnd();
  const keepsBody = body === old?.typedBody;
  if (existing && keepsBody && Object.keys(changes).length === 0) return existing;
  if (!keepsBody && site.generator === "eleventy") changes.templateEngineOverride = "md";

  const matter = splitFrontMatter(existing?.path ?? "", existing?.text.replaceAll("\r\n", "\n") ?? "");
  const text = `${[changed(matter, changes), body, ...notesOf(post, site.language)].join("\n\n")}\n`;
  // New text never goes into an MDX or HTML file, and Jekyll wants the date in the name.
  const stays =
    existing && (keepsBody || /\.(md|markdown)$/.test(existing.path)) && (sameDate || site.generator !== "jekyll");
  return { path: stays ? existing.path : newPath(post, site, surroundings), text };
}
