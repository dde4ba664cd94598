import { sha256 } from "../platform/text.js";
import { isDate } from "../platform/time.js";
import { withoutComments } from "./comments.js";
import { Fields, tidy } from "./fields.js";
import { withoutField } from "./front-matter.js";
import { hyphenate } from "./slug.js";

export interface Correction {
  date: string;
  note: string;
}

export interface Page {
  slug: string;
  title: string;
  description: string;
  /** Markdown. */
  body: string;
  draft?: boolean;
}

export interface Post extends Page {
  /** `YYYY-MM-DD` in the site's zone. */
  date: string;
  /** `HH:MM`, where the file gives one. It orders the posts of a day. */
  time?: string;
  /** The first day on which the post is no longer published. */
  expires?: string;
  tags: string[];
  ai?: "reviewed" | "unreviewed";
  corrections: Correction[];
}

const MAX_SLUG_BYTES = 200;

export const postKey = ({ date, slug }: Pick<Post, "date" | "slug">): string => `posts/${date}-${slug}.md`;

/** Relative to the site's URL. */
export const postPath = (slug: string): string => `posts/${encodeURIComponent(slug)}/`;

export const revisionOf = (fileText: string | Uint8Array): string => sha256(fileText).slice(0, 20);

export const revisionTag = (revision: string): string => `<meta name="dawnpost-revision" content="${revision}">`;

export const showsRevision = (html: string, revision: string): boolean => html.includes(revisionTag(revision));

/** A JSON string is a valid YAML or TOML string. */
const quote = (text: string) => JSON.stringify(tidy(text));

const correctionLines = (corrections: Correction[]) =>
  corrections.length === 0
    ? []
    : ["corrections:", ...corrections.flatMap(({ date, note }) => [`  - date: ${date}`, `    note: ${quote(note)}`])];

export function formatPost(post: Post): string {
  const lines = [
    `title: ${quote(post.title)}`,
    `date: ${post.date}${post.time ? ` ${post.time}:00` : ""}`,
    `description: ${quote(post.description)}`,
    `tags: [${post.tags.map(quote).join(", ")}]`,
    ...(post.ai ? [`ai: ${post.ai}`] : []),
    ...(post.draft ? ["draft: true"] : []),
    ...(post.expires ? [`expiryDate: ${post.expires}`] : []),
    ...correctionLines(post.corrections),
  ];
  return `---\n${lines.join("\n")}\n---\n\n${trimBody(post.body)}\n`;
}

/** Spaces before the first line stay: they can make it a code block. */
function trimBody(body: string): string {
  const first = body.length - body.trimStart().length;
  return body.slice(Math.max(body.lastIndexOf("\n", first), body.lastIndexOf("\r", first)) + 1).trimEnd();
}

/** The date and slug in a file's name, or for a bundle (`name/index.md`) in its folder's. */
function named(key: string): { date: string; name: string } {
  const name = key.replace(/(?<=\/.*)\/index\.\w+$|\.\w+$/, "").replace(/^.*\//, "");
  const [, date = "", rest = ""] = /^(\d{4}-\d\d-\d\d)[-_ ]?(.*)/.exec(name) ?? [];
  return { date, name: rest || name };
}

/** In a title, HTML is only text, but Obsidian's comment is still one. */
const withoutAsides = (line: string) => (line.includes("%%") ? tidy(withoutComments(line)) : line);

/** A folder that holds posts. A bundle called "private" is a post about that. */
const PRIVATE_FOLDER = /^(?:posts|pages)\/(?:.*\/)?_?(?:private|confidential)\/(?!index\.\w+$)/i;

function isKeptPrivate(key: string, fields: Fields): boolean {
  // Other programs give these names other meanings, so a value that is no switch is no error.
  const says = (name: string, value: RegExp) => value.test(String(fields.raw(name)));
  return (
    ["draft", "private", "confidential"].some((name) => fields.flag(name) === true) ||
    ["publish", "published"].some((name) => fields.flag(name) === false) ||
    ["internal", "privat", "vertraulich"].some((name) => says(name, /^(true|yes|ja)$/i)) ||
    ["visibility", "status"].some((name) => says(name, /^(private|confidential)$/i)) ||
    says("public", /^(false|no)$/i) ||
    PRIVATE_FOLDER.test(key)
  );
}

function pageOf(key: string, fields: Fields): Page {
  const slug = hyphenate(fields.text("slug") || named(key).name);
  if (!slug || Buffer.byteLength(slug) > MAX_SLUG_BYTES) {
    throw fields.broken("slug", `(by default the file's name) needs a letter, and at most ${MAX_SLUG_BYTES} bytes`);
  }
  const body = trimBody(fields.matter.body);
  const title = fields.text("title") || tidy(/^\s*# (.*)/.exec(withoutComments(body))?.[1] ?? "");
  if (!title) throw fields.broken("title", 'is missing. Add title: "…" between two lines of --- at the top');
  const description = fields.text("description") || fields.text("summary") || fields.text("excerpt");
  const page: Page = { slug, title: withoutAsides(title), description: withoutAsides(description), body };
  if (isKeptPrivate(key, fields)) page.draft = true;
  return page;
}

export const parsePage = (key: string, text: string): Page => pageOf(key, new Fields(key, text));

function correctionsOf(fields: Fields): Correction[] {
  const corrections = fields.raw("corrections") ?? [];
  const broken = () => fields.broken("corrections", "must be a list, each with a date and a note");
  if (!Array.isArray(corrections)) throw broken();
  return corrections.map((correction) => {
    const date = fields.asText("corrections", correction?.date).slice(0, 10);
    const note = fields.asText("corrections", correction?.note);
    if (!isDate(date) || !note) throw broken();
    return { date, note };
  });
}

/** Reads a post as dawnpost, Hugo or Jekyll users write it. An error names the file and the line. */
export function parsePost(key: string, text: string, timeZone: string): Post {
  const fields = new Fields(key, text);
  const page = pageOf(key, fields);
  const moment =
    fields.moment("publishdate", timeZone) ||
    fields.moment("date", timeZone) ||
    fields.moment("date", timeZone, named(key).date);
  if (!moment) throw fields.broken("date", "is missing. Add date: YYYY-MM-DD, or start the file's name with it");
  const expires = fields.moment("expirydate", timeZone).slice(0, 10);
  const ai = fields.text("ai");
  if (ai && ai !== "reviewed" && ai !== "unreviewed") throw fields.broken("ai", "must be reviewed or unreviewed");
  const post: Post = Object.assign(page, {
    date: moment.slice(0, 10),
    tags: [...new Set([...fields.list("tags"), ...fields.list("categories")])],
    corrections: correctionsOf(fields),
  });
  if (moment.length > 10) post.time = moment.slice(11);
  if (expires) post.expires = expires;
  if (ai === "reviewed" || ai === "unreviewed") post.ai = ai;
  return post;
}

/** A post file with a dated note added to its front matter. The rest stays as typed, and a repeat changes nothing. */
export function withCorrection(text: string, correction: Correction): string {
  const added = { date: correction.date, note: tidy(correction.note) };
  if (!isDate(added.date) || !added.note) throw new Error("A correction needs a date and a note.");
  const fields = new Fields("The post", text);
  const earlier = correctionsOf(fields);
  if (earlier.some(({ date, note }) => date === added.date && note === added.note)) return text;
  const { fence, head, start } = fields.matter;
  const lines =
    fence === "+++"
      ? ["[[corrections]]", `date = ${added.date}`, `note = ${quote(added.note)}`]
      : correctionLines([...earlier, added]);
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  if (!fence) return ["---", ...lines, "---", text].join(newline);
  const kept = fence === "---" ? withoutField(head, "corrections") : head;
  return text.slice(0, start) + kept + lines.join(newline) + newline + text.slice(start + head.length);
}
