import { type Post, parsePost } from "../../content/post.js";
import { hyphenate } from "../../content/slug.js";
import { iso } from "../../platform/time.js";
import { unescapeBody, unescapeLine } from "./escape.js";
import { notesOf } from "./notes.js";
import type { GitSite } from "./presets.js";

export interface PostFile {
  path: string;
  text: string;
}

export interface PostSummary {
  slug: string;
  /** In the site's zone. A post that states none counts as from 1970-01-01. */
  date: string;
  title: string;
  /** False for a draft. */
  published: boolean;
}

export const isPostPath = (path: string): boolean => /(^|\/)(?!_index\.)[^/.][^/]*\.(md|markdown|mdx|html)$/.test(path);

/** Astro's date under a name that the parser knows, and a timestamp in quotes, which keeps it on its fast path. */
function plainDate(text: string): string {
  const end = text.search(/\n(---|\+\+\+)/) + 1;
  const head = text.slice(0, end).replace(/^pubDate(time)?(?= *[:=])/m, "publishdate");
  return head.replace(/^(date|publishdate): (\d[\d:TZ +-]*\w)$/m, '$1: "$2"') + text.slice(end);
}

function parse({ path, text }: PostFile, { timeZone }: GitSite): Post {
  const { time, ...post } = parsePost(path, plainDate(text), timeZone);
  const date = /^dawnpostDate *[:=] "(\d{4}-\d\d-\d\d)"/m.exec(text)?.[1] ?? post.date;
  return { ...post, date, title: unescapeLine(post.title) };
}

/** The post with our notes and escapes undone, and its body as typed. An error names the file and the line. */
export function readFile(file: PostFile, site: GitSite): { post: Post; typedBody: string } {
  const post = parse({ ...file, text: file.text.replaceAll("\r\n", "\n") }, site);
  const notes = notesOf(post, site.language);
  const typedBody = notes.reduce((body, note) => body.replace(`\n\n${note}`, ""), `\n\n${post.body}`).slice(2);
  const body = unescapeBody(typedBody, site.generator);
  return {
    post: { ...post, body, description: unescapeLine(post.description), tags: post.tags.map(unescapeLine) },
    typedBody,
  };
}

/** What single lines still tell of a file that does not parse. Its slug and its day are taken all the same. */
function guess({ path, text }: PostFile): PostSummary {
  const field = (name: string) => new RegExp(`^[ \\t"]*(?:${name})"? *[:=] *["']?([^"'\\r\\n]*)`, "im").exec(text)?.[1];
  const name = path.replace(/\/index\.\w+$|\.\w+$/, "").replace(/^.*\//, "");
  const stated = field("date|pubDate|publishDate") ?? "";
  const spelledOut = /\b\d{4}$/.test(stated) ? Date.parse(`${stated} UTC`) : 0;
  return {
    slug: hyphenate(field("slug") || name.replace(/^\d{4}-\d\d-\d\d-/, "")),
    date:
      /\d{4}-\d\d-\d\d/.exec(`${stated} ${name}`)?.[0] ??
      iso(spelledOut < Date.UTC(9999) ? spelledOut : 0).slice(0, 10),
    title: field("title") || name,
    published: !field("draft")?.startsWith("true") && !field("published")?.startsWith("false"),
  };
}

export function summarise(file: PostFile, site: GitSite): PostSummary {
  try {
    const { slug, date, title, draft } = parse(file, site);
    return { slug, date, title, published: !draft };
  } catch {
    return guess(file);
  }
}
