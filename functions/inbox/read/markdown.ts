import { looseTitle, splitLoosely } from "../../content/loose-front-matter.js";
import { withoutPictureData } from "../../content/pictures/embedded.js";
import { UnusableSourceError } from "../../platform/errors.js";
import { anyOf } from "../../platform/patterns.js";
import { oneLine } from "../../platform/text.js";
import type { Reading } from "./blocks.js";
import type { FileReading } from "./documents.js";
import type { Illustrated } from "./found-picture.js";
import { inline } from "./inline.js";
import { MAX_CHARACTERS, refusal } from "./limits.js";
import { dateInFrontMatter } from "./markdown-date.js";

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

const MAY_HOLD_PICTURE = /!\[|<img\s/i;
// biome-ignore lint/suspicious/noControlCharactersInRegex: the number of a picture's data, between characters that no decoded text holds
const DATA_STAND_IN = /\x02(\d+)\x02/g;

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
    date: dateInFrontMatter(head),
  };
}

async function withPlainSyntax(typed: Reading): Promise<Reading> {
  if (!MAY_HOLD_NOTE_SYNTAX.test(typed.text)) return typed;
  const { withoutNoteSyntax } = await import("./markdown-notes.js");
  const { text, labels } = withoutNoteSyntax(typed.text);
  return { ...typed, text: withoutTrailingSpaces(text), margins: [typed.margins, ...labels].join("\n") };
}

/** Reads the file once more, so that nothing here can change the text by which a source is known. */
async function illustrate(file: string): Promise<Illustrated | undefined> {
  const { findPictures } = await import("./markdown-pictures.js");
  const data: string[] = [];
  const typed = await readAsTyped(withoutPictureData(file, (taken) => `\x02${data.push(taken) - 1}\x02`));
  const withData = (address: string) => address.replace(DATA_STAND_IN, (_, number) => data[Number(number)] ?? "");
  const { text, pictures } = findPictures(typed.text, withData);
  if (pictures.length === 0) return undefined;
  const plain = await withPlainSyntax({ ...typed, text: text.replace(DATA_STAND_IN, "…") });
  return { text: plain.text, pictures };
}

/** The pictures of a file. One that is refused has them too, since its owner will want them once it is mended. */
export async function picturesInMarkdown(file: string): Promise<Illustrated["pictures"]> {
  const shortened = MAY_HOLD_PICTURE.test(file) ? withoutPictureData(file) : "";
  if (!shortened || shortened.length > LONGEST_FILE) return [];
  try {
    return (await illustrate(file))?.pictures ?? [];
  } catch (error) {
    if (!(error instanceof UnusableSourceError)) throw error;
    return (await import("./markdown-pictures.js")).findPictures(shortened, (address) => address).pictures;
  }
}

export async function readMarkdown(file: string): Promise<FileReading> {
  const shortened = withoutPictureData(file);
  if (shortened.length > LONGEST_FILE) throw refusal("tooLong");
  const typed = await readAsTyped(shortened);
  // Earlier versions kept the pictures' data, where it fitted.
  const keptPictures = shortened !== file && file.length <= LONGEST_FILE;
  const former = keptPictures ? await readAsTyped(file) : typed;
  const illustrated = MAY_HOLD_PICTURE.test(typed.text) ? await illustrate(file) : undefined;
  return { ...(await withPlainSyntax(typed)), illustrated, formerText: former.text };
}
