import { isDeepStrictEqual } from "node:util";
import { parse as parseToml, stringify as stringifyToml } from "smol-toml";
import { HOUR, iso, localDate, MINUTE, offsetAt } from "../../platform/time.js";
import { tidy } from "../fields.js";
import { type FrontMatter, splitFrontMatter, withoutField } from "../front-matter.js";
import type { Post } from "../post.js";
import { escapeBody, escapeLine } from "./escape.js";
import { notesOf } from "./notes.js";
import { hasDatedUrls, startOfDay, type Target, urlPath } from "./presets.js";
import { type PostFile, readFile } from "./read-file.js";

/** Front-matter keys to set, or with undefined to remove. */
type Changes = Record<string, unknown>;

/** The host's clock may be behind ours. */
const CLOCK_MARGIN = 5 * MINUTE;

/** A past moment of the post's day, as near noon as can be, so that it is that day in most other zones too. */
function momentOf(date: string, target: Target, now: number): number {
  const start = startOfDay(date, target.timeZone);
  if (start > now) return now - CLOCK_MARGIN;
  if (target.generator === "astro" && hasDatedUrls(target)) return start;
  return Math.max(start, Math.min(start + 12 * HOUR, now - CLOCK_MARGIN));
}

function timestamp(instant: number, timeZone: string): string {
  const offset = offsetAt(instant, timeZone);
  return `${iso(instant + offset).slice(0, 16)}:00${offset < 0 ? "-" : "+"}${iso(Math.abs(offset)).slice(11, 16)}`;
}

function dateAndPlace(post: Post, target: Target, now: number): Changes {
  const { generator, timeZone } = target;
  const moment = momentOf(post.date, target, now);
  // Generators shift a URL's date parts by the build's zone, unless the front matter states the URL.
  const url = urlPath(target, post);
  return {
    [generator === "astro" ? "pubDate" : "date"]: timestamp(moment, timeZone),
    publishDate: undefined,
    dawnpostDate: localDate(moment, timeZone) === post.date ? undefined : post.date,
    slug: post.slug,
    ...(generator === "hugo" && hasDatedUrls(target) && { url }),
    ...((generator === "jekyll" || generator === "eleventy") && { permalink: url }),
  };
}

function wording({ title, description, tags, ai, corrections }: Post, { generator }: Target): Changes {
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

function newPath({ date, slug }: Post, { folder, generator }: Target, { existing, isTaken }: Surroundings): string {
  // An index.md would stand for the whole folder.
  const names = generator === "jekyll" || slug === "index" ? [`${date}-${slug}`] : [slug, `${date}-${slug}`];
  const path = names.map((name) => `${folder}/${name}.md`).find((path) => path === existing?.path || !isTaken(path));
  if (!path) throw new Error(`${folder}/${date}-${slug}.md already holds another post. Rename that file.`);
  return path;
}

export function writeFile(post: Post, target: Target, surroundings: Surroundings): PostFile {
  const { existing, layout, now } = surroundings;
  const old = existing && readFile(existing, target);
  const oldWording = old && wording(old.post, target);
  const sameDate = old?.post.date === post.date;
  const markdown = post.body.replace(/^\s*\n/, "").trimEnd();
  const sameBody = old?.post.body === markdown;
  const changes: Changes = {
    ...Object.fromEntries(
      Object.entries(wording(post, target)).filter(([key, value]) => !isDeepStrictEqual(value, oldWording?.[key])),
    ),
    ...(!sameDate && dateAndPlace(post, target, now)),
    ...(!old && layout && { layout }),
  };
  const body =
    old && sameBody
      ? old.typedBody
      : escapeBody(markdown, target.generator)
          .replace(/^\s*\n/, "")
          .trimEnd();
  const keepsBody = body === old?.typedBody;
  if (existing && keepsBody && Object.keys(changes).length === 0) return existing;
  if (!keepsBody && target.generator === "eleventy") changes.templateEngineOverride = "md";

  const matter = splitFrontMatter(existing?.path ?? "", existing?.text.replaceAll("\r\n", "\n") ?? "");
  const text = `${[changed(matter, changes), body, ...notesOf(post, target.language)].join("\n\n")}\n`;
  // New text never goes into an MDX or HTML file, and Jekyll wants the date in the name.
  const stays =
    existing && (keepsBody || /\.(md|markdown)$/.test(existing.path)) && (sameDate || target.generator !== "jekyll");
  return { path: stays ? existing.path : newPath(post, target, surroundings), text };
}
