import { oneLine } from "../../platform/text.js";
import type { Reading } from "./blocks.js";
import { inline } from "./inline.js";
import { MAX_CHARACTERS, refusal } from "./limits.js";

// A rule followed by prose is no front matter: the first line that is not a comment must set a key.
const FRONT_MATTER =
  /^(?:---|\+\+\+)[ \t]*\n(?=(?:[ \t]*(?:#.*)?\n){0,50}["']?[\w-][\w -]{0,40}["']?[ \t]*[:=])([\s\S]*?)\n(?:---|\+\+\+|\.\.\.)[ \t]*(?:\n|$)/;

const COMMENT_MARKS = /^(?:<!--|%%|\{%[^%]*%\})|(?:-->|%%|\{%[^%]*%\})$/g;

async function titleOf(frontMatter: string): Promise<string> {
  const value = /^["']?title["']?[ \t]*[:=](.*(?:\n[ \t]+.*)*)/im.exec(frontMatter)?.[1]?.trim() ?? "";
  if (!/^["'|>]/.test(value)) return value.replace(/\s#\s.*/, "");
  if (/^("[^"\\]*"|'[^']*')$/.test(value)) return value.slice(1, -1);
  // In a bundle, a CommonJS package has only its default export.
  const parsed = (await import("yaml")).default.parseDocument(`title: ${value}`);
  return parsed.errors.length > 0 ? value : String(parsed.get("title"));
}

/** Keeps the author's Markdown, less its front matter and whatever a renderer would hide. */
export async function readMarkdown(file: string): Promise<Reading> {
  if (file.length > 10 * MAX_CHARACTERS) throw refusal("tooLong");
  const [header = "", margins = ""] = FRONT_MATTER.exec(file.trimStart()) ?? [];
  let body = header ? file.trimStart().slice(header.length) : file;
  const comments: string[] = [];
  if (/<[!a-z]|%%|\{%|\]:/i.test(body)) {
    const { withoutHiddenParts } = await import("./markdown-hidden.js");
    body = withoutHiddenParts(body, (comment) => comments.push(oneLine(comment.replace(COMMENT_MARKS, ""), 2000)));
  }
  // Spaces at a line's end count only as a hard break, and editors add and strip the others.
  body = body
    .replace(/(?<![ \t])[ \t]+$/gm, (gap, at: number, all: string) =>
      gap.endsWith("  ") && at > 0 && all[at - 1] !== "\n" && /^\n[ \t]*\S/.test(all.substr(at + gap.length, 80))
        ? "  "
        : "",
    )
    .replace(/^(#{1,6}|[-*]|\d+\.)\u00a0/gm, "$1 ")
    .replace(/^\n+/, "");

  const title = await titleOf(margins);
  const heading = inline([{ text: title }], "line");
  const opening = /^#{1,6}[ \t]+(.*)/.exec(body)?.[1];
  return {
    text: heading && opening !== heading && opening !== title ? `# ${heading}\n\n${body}` : body,
    margins,
    comments: comments.join("\n"),
  };
}
