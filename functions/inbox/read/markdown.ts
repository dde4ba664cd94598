import { looseTitle, splitLoosely } from "../../content/loose-front-matter.js";
import { withoutPictureData } from "../../content/pictures/embedded.js";
import { anyOf } from "../../platform/patterns.js";
import { oneLine } from "../../platform/text.js";
import type { Reading } from "./blocks.js";
import type { FileReading } from "./documents.js";
import { inline } from "./inline.js";
import { MAX_CHARACTERS, refusal } from "./limits.js";

/** Without one of these nothing is hidden, and the code that removes hidden parts need not be loaded. */
const MAY_HIDE_SOMETHING = anyOf(
  [
    /<[!a-z]/, // <!-- a comment -->, or an element such as <script>
    /%%/, // %% Obsidian's comment %%
    /\{%/, // {% comment %}
    /\]:/, // [//]: # (a link label as a comment)
  ],
  "i",
);

/** Nor need the code for the syntax of note apps be loaded without one of these. */
const MAY_HOLD_NOTE_SYNTAX = anyOf(
  {
    noteLink: /\[\[|\.\w{2,6}[#>)]|obsidian:/,
    tag: /^#[^\s#]/,
    inlineFootnote: /\^\[/,
    inlineField: /:: /,
    query: /^```(dataview|query|tasks|base)/,
    blockId: /\^[a-z\d-]+$/,
    highlight: /==/,
    callout: /\[!/,
    aside: /aside>/,
    embeddedPicture: /data:/,
  },
  "im",
);

/** With its comments and front matter. */
const LONGEST_FILE = 10 * MAX_CHARACTERS;

const COMMENT_OPENER = /^(?:<!--|%%|\{%[^%]*%\})/;
const COMMENT_CLOSER = /(?:-->|%%|\{%[^%]*%\})$/;
const COMMENT_MARKS = anyOf([COMMENT_OPENER, COMMENT_CLOSER], "g");
const MAX_COMMENT_CHARACTERS = 2000;

const TRAILING_SPACES = /(?<![ \t])[ \t]+$/gm;
/** A heading's or list item's marker, followed by a no-break space where Markdown needs a plain one. */
const MARKER_WITH_NO_BREAK_SPACE = /^(#{1,6}|[-*]|\d+\.)\u00a0/gm;
const OPENING_HEADING = /^#{1,6}[ \t]+(.*)/;

async function separateComments(markdown: string): Promise<{ visible: string; comments: string[] }> {
  if (!MAY_HIDE_SOMETHING.test(markdown)) return { visible: markdown, comments: [] };
  const { withoutHiddenParts } = await import("./markdown-hidden.js");
  const comments: string[] = [];
  const visible = withoutHiddenParts(markdown, (comment) => {
    comments.push(oneLine(comment.replace(COMMENT_MARKS, ""), MAX_COMMENT_CHARACTERS));
  });
  return { visible, comments };
}

/** Keeps only the spaces that make a hard line break. Editors add and strip the others, which means nothing. */
function withoutTrailingSpaces(markdown: string): string {
  return markdown.replace(TRAILING_SPACES, (spaces, start: number) => {
    const end = start + spaces.length;
    const followsText = start > 0 && markdown[start - 1] !== "\n";
    const nextLineHasText = /^\n[ \t]*\S/.test(markdown.slice(end, end + 80));
    const isHardBreak = spaces.endsWith("  ") && followsText && nextLineHasText;
    return isHardBreak ? "  " : "";
  });
}

/** Puts the title first as a heading, unless the text already opens with it. */
function withTitle(markdown: string, title: string): string {
  const heading = inline([{ text: title }], "line");
  if (!heading) return markdown;
  const opening = OPENING_HEADING.exec(markdown)?.[1];
  const opensWithTitle = opening === heading || opening === title;
  return opensWithTitle ? markdown : `# ${heading}\n\n${markdown}`;
}

/** The author's Markdown, less its front matter and whatever a renderer would hide. */
async function readAsTyped(file: string): Promise<Reading> {
  const { head, body } = splitLoosely(file);
  const { visible, comments } = await separateComments(body);
  const markdown = withoutTrailingSpaces(visible).replace(MARKER_WITH_NO_BREAK_SPACE, "$1 ").replace(/^\n+/, "");
  return {
    text: withTitle(markdown, await looseTitle(head)),
    margins: head,
    comments: comments.join("\n"),
  };
}

async function withPlainSyntax(typed: Reading): Promise<Reading> {
  if (!MAY_HOLD_NOTE_SYNTAX.test(typed.text)) return typed;
  const { withoutNoteSyntax } = await import("./markdown-notes.js");
  const { text, labels } = withoutNoteSyntax(typed.text);
  return { ...typed, text: withoutTrailingSpaces(text), margins: [typed.margins, ...labels].join("\n") };
}

export async function readMarkdown(file: string): Promise<FileReading> {
  const shortened = withoutPictureData(file);
  if (shortened.length > LONGEST_FILE) throw refusal("tooLong");
  const typed = await readAsTyped(shortened);
  // Earlier versions kept the pictures' data, where it fitted.
  const keptPictures = shortened !== file && file.length <= LONGEST_FILE;
  const former = keptPictures ? await readAsTyped(file) : typed;
  return { ...(await withPlainSyntax(typed)), formerText: former.text };
}
