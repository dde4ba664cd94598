import { guessSummary, type PostSummary, parseGeneratorPost, statedPathOf } from "../../content/generator-post.js";
import type { Post } from "../../content/post.js";
import { unescapeBody, unescapeLine } from "./escape.js";
import { notesOf } from "./notes.js";
import { withPicturesOfCopy } from "./picture-markdown.js";
import type { GitSite } from "./presets.js";

export type { PostSummary };

export interface PostFile {
  path: string;
  text: string;
}

export interface ReadPost {
  /** The post as it was given to `writeFile`: without our notes, and with our escapes undone. */
  post: Post;
  /** The body as the file has it, less our notes. */
  typedBody: string;
}

/** A Markdown, MDX or HTML file, unless it is hidden or is Hugo's `_index` page for the folder. */
const POST_PATH = /(^|\/)(?!_index\.)[^/.][^/]*\.(md|markdown|mdx|html)$/;

export const isPostPath = (path: string): boolean => POST_PATH.test(path);

export const withUnixLineEnds = (text: string): string => text.replaceAll("\r\n", "\n");

function withoutNotes(body: string, notes: string[]): string {
  // Each note follows a blank line. One is put first, for a body that holds nothing but notes.
  const blankLine = "\n\n";
  let text = blankLine + body;
  for (const note of notes) text = text.replace(blankLine + note, "");
  return text.slice(blankLine.length);
}

/** An error names the file and the line. */
export function readFile({ path, text }: PostFile, site: GitSite): ReadPost {
  const typed = parseGeneratorPost(path, withUnixLineEnds(text), site.timeZone);
  const typedBody = withoutNotes(typed.body, notesOf(typed, site.language));
  const post = {
    ...typed,
    title: unescapeLine(typed.title),
    description: unescapeLine(typed.description),
    tags: typed.tags.map(unescapeLine),
    body: withPicturesOfCopy(unescapeBody(typedBody, site.generator), site),
  };
  return { post, typedBody };
}

/** Never fails: for a file that does not parse, it guesses. */
export function summarise({ path, text }: PostFile, site: GitSite): PostSummary {
  try {
    const { slug, date, title, description, tags, ai, expires, draft } = parseGeneratorPost(path, text, site.timeZone);
    const statedPath = statedPathOf(text);
    const details = { description: unescapeLine(description), tags: tags.map(unescapeLine), ai, expires, statedPath };
    return { slug, date, title: unescapeLine(title), published: !draft, details };
  } catch {
    return guessSummary(path, text);
  }
}
