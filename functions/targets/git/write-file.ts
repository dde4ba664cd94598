import { isDeepStrictEqual } from "node:util";
import { changedFrontMatter, type FieldChanges } from "../../content/edit-front-matter.js";
import { splitFrontMatter } from "../../content/front-matter.js";
import type { Post } from "../../content/post.js";
import { picturesMentionedIn } from "../../content/post-pictures.js";
import { escapeBody } from "./escape.js";
import { notesOf } from "./notes.js";
import { picturesIn, withPicturesOfSite } from "./picture-markdown.js";
import { previewField } from "./picture-places.js";
import { dateAndAddressFields, textFields } from "./post-fields.js";
import type { GitSite } from "./presets.js";
import { type PostFile, type ReadPost, readFile, withUnixLineEnds } from "./read-file.js";

export interface WriteContext {
  /** The file that holds this slug now. What the post does not change in it stays as typed. */
  existing?: PostFile;
  /** The layout that the site's other posts name. */
  layout?: string;
  /** Whether another post has this path. */
  isTaken(path: string): boolean;
  /** The names of the source's pictures that the repository will have. */
  pictures?: string[];
  now: number;
}

/** `image` or `images`, with the lines that continue it. */
const PREVIEW_FIELD = /^images? *[:=].*(\n[ -].*)*/m;

const withoutOuterBlankLines = (text: string) => text.replace(/^\s*\n/, "").trimEnd();

/** The body for the file. If the post's text is unchanged, that is the old body as it was typed. */
function bodyFor(post: Post, old: ReadPost | undefined, site: GitSite, { pictures = [] }: WriteContext): string {
  const markdown = withoutOuterBlankLines(post.body);
  if (old?.post.body === markdown) return old.typedBody;
  return withoutOuterBlankLines(escapeBody(withPicturesOfSite(markdown, site, pictures), site.generator));
}

/** The preview follows the post's first picture, unless the owner has chosen one. */
function changedPreview(post: Post, site: GitSite, context: WriteContext): FieldChanges {
  const { existing, pictures = [] } = context;
  const first = picturesIn(post.body).find((name) => pictures.includes(name));
  const head = existing ? splitFrontMatter(existing.path, withUnixLineEnds(existing.text)).head : "";
  const [shown] = picturesMentionedIn(head.match(PREVIEW_FIELD)?.[0] ?? "");
  const isOwners = PREVIEW_FIELD.test(head) && !shown;
  const isStillInPost = shown !== undefined && post.body.includes(shown);
  if (isOwners || isStillInPost || first === shown) return {};
  return previewField(site, post, first);
}

/** The fields in which the post differs from the old one. For a new post, that is all of them. */
function changedFields(post: Post, old: Post | undefined, site: GitSite, context: WriteContext): FieldChanges {
  const changes: FieldChanges = {};
  const oldFields = old ? textFields(old, site) : {};
  for (const [name, value] of Object.entries(textFields(post, site))) {
    if (!isDeepStrictEqual(value, oldFields[name])) changes[name] = value;
  }
  if (post.date !== old?.date) Object.assign(changes, dateAndAddressFields(post, site, context.now));
  Object.assign(changes, changedPreview(post, site, context));
  if (!old && context.layout) changes.layout = context.layout;
  return changes;
}

function freePath({ date, slug }: Post, { folder, generator }: GitSite, { existing, isTaken }: WriteContext): string {
  const plainPath = `${folder}/${slug}.md`;
  const datedPath = `${folder}/${date}-${slug}.md`;
  // Jekyll requires the date in the name, and an index.md would stand for the whole folder.
  const needsDate = generator === "jekyll" || slug === "index";
  const candidates = needsDate ? [datedPath] : [plainPath, datedPath];
  const free = candidates.find((path) => path === existing?.path || !isTaken(path));
  if (!free) throw new Error(`${datedPath} already holds another post. Rename that file.`);
  return free;
}

/** The post as a file for the generator. If nothing has changed, it returns `context.existing` itself. */
export function writeFile(post: Post, site: GitSite, context: WriteContext): PostFile {
  const { existing } = context;
  const old = existing && readFile(existing, site);
  const changes = changedFields(post, old?.post, site, context);
  const body = bodyFor(post, old, site, context);
  const hasNewBody = body !== old?.typedBody;
  if (existing && !hasNewBody && Object.keys(changes).length === 0) return existing;

  // Otherwise Eleventy runs the body as a Liquid template.
  if (hasNewBody && site.generator === "eleventy") changes.templateEngineOverride = "md";
  const oldFrontMatter = splitFrontMatter(existing?.path ?? "", withUnixLineEnds(existing?.text ?? ""));
  const parts = [changedFrontMatter(oldFrontMatter, changes), body, ...notesOf(post, site.language)];
  const text = `${parts.join("\n\n")}\n`;
  if (!existing) return { path: freePath(post, site, context), text };

  // The body is escaped for Markdown only, so a new one never goes into an MDX or HTML file.
  const hasWrongFormat = hasNewBody && !/\.(md|markdown)$/.test(existing.path);
  const hasWrongDateInName = site.generator === "jekyll" && post.date !== old?.post.date;
  const mustMove = hasWrongFormat || hasWrongDateInName;
  return { path: mustMove ? freePath(post, site, context) : existing.path, text };
}
