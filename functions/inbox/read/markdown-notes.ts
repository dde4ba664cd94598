// Turns what note apps add to Markdown into what a reader of the note sees, and leaves out embedded files.
import { anyOf } from "../../platform/patterns.js";
import { rewriteOutsideCode } from "./markdown-code.js";

/** Stands where something was left out, until the space around it is closed up. No decoded text holds it. */
const GAP = "\x01";
const PARAGRAPH_OF_GAPS = new RegExp(`(?<=^|\\n\\n)(?:[ \\t]*${GAP}[ \\t${GAP}]*(?:\\n+|$))+`, "g");
const GAP_BELOW_PARAGRAPH = new RegExp(`\\n[ \\t]*${GAP}(?=\\n\\n)`, "g");
const GAP_AT_LINE_START = new RegExp(`^(?:${GAP} ?)+`, "gm");
const GAP_IN_LINE = new RegExp(` ?(?:${GAP} ?)+`, "g");

/** [[Folder/Note#Heading|alias]], or with a "!" before it an embed. In [[1]](address) the brackets are a link's text. */
const NOTE_LINK = /(?<!\\)(!?)\[\[([^[\]\n]+)\]\](?!\([^\s()]{1,2000}\))/g;
/** Without its brackets, the citation in 120[[1]] would become a digit of the figure. */
const CITATION = /^[1-9]\d{0,2}$/;
/** In a table the bar is escaped. */
const BEFORE_ALIAS = /\\?\|/;
/** The same link as Markdown has it: [Name](Folder/Note.md#Heading) or [Name](obsidian://open?vault=…) */
const MARKDOWN_LINK = /(?<!\\)(!?)\[([^[\]\n]*)\]\((<[^<>\n]{1,2000}>|(?:[^\s()]|\([^\s()]{0,200}\)){1,2000})\)/g;
/** Another note, or a document beside it. Neither is published. */
export const NOTE_ADDRESS =
  /^<?(?:obsidian:|(?![a-z]+:|\/)[^#]*\.(?:md|canvas|csv|txt|pdf|docx?|xlsx?|pptx?)(?:#|>?$))/i;
/** " ^a1b2c3" ends a block that a link points to. The " ^10" of a power is no id. */
const BLOCK_ID = /(?<=^|[ \t])\^(?:\d{6}|(?=[\d-]*[a-z])[a-z\d][a-z\d-]{3,})$/gim;

/** ==these words==, within one paragraph. In a==b the signs compare. */
const HIGHLIGHT = /(?<![\\=a-z\d])==(?![\s=>])((?:[^=\n]|=(?!=)|\n(?![ \t]*\n))+)(?<![\s\\])==(?!=)/gi;
/** > [!warning]- Title */
const CALLOUT = /^([ \t>*+-]{0,40}>[ \t]?)\[!([^[\]\n]{1,60})\](?![([])[+-]?[ \t]*(.*)/gm;

/** #garden #todo/later, on a line of their own. */
const LINE_OF_TAGS = /(?<=^|\n\n)(?:#\p{L}[\p{L}\p{N}_/-]*(?: +|(?=\n|$)))+(?=\n\n|\n?$)/gu;
/** Ripe^[only in May] */
const INLINE_FOOTNOTE = /(?<=\S)\^\[([^[\]\n]* [^[\]\n]*)\](?![([])/g;
/** rating:: 5 */
const INLINE_FIELD = /^([\p{L}\p{N} _-]{1,40}):: /gmu;
/** A block that Obsidian replaces with what it finds in other notes. */
const QUERY = /^```(?:dataview|dataviewjs|query|tasks|base)[ \t]*\n[\s\S]*```$/;

/** Notion starts a box with an emoji or a small picture. */
const ASIDE_ICON = /<img\s[^<>]*>|\p{Extended_Pictographic}(?:\p{Extended_Pictographic}|\p{EMod}|\u200d|\ufe0f)*/u;
const ASIDE_START = new RegExp(`^([ \\t]*)<aside>(?:\\s*(?:${ASIDE_ICON.source}))?\\s*`, "gmu");
const ASIDE_END = /<\/aside>(?=[ \t]*$)/gm;

const PICTURE_WITH_DATA = anyOf(
  {
    // ![A pear](data:image/png;base64,…)
    inMarkdown: /(?<!\\)!\[[^[\]\n]*\]\(\s?<?data:(?:[^()\n]|\n(?!\n)|\([^()\n]*\))*\)/,
    // <img src="data:image/png;base64,…">
    inHtml: /<img\s[^<>]{0,1000}src=["']?data:[^<>]*>/,
  },
  "gi",
);
/** Google Docs writes ![][image1] in the text, and [image1]: <data:image/png;base64,…> below it. */
const PICTURE_DEFINITION = /^ {0,3}\[([^[\]\n]+)\]:[ \t]*<?data:.*/gim;
const PICTURE_REFERENCE = /(?<!\\)!\[([^[\]\n]*)\](?:\[([^[\]\n]*)\])?(?!\()/g;
const LINK_AROUND_GAP = new RegExp(`\\[${GAP}\\]\\([^\\s()]*\\)`, "g");

function withoutEmbeddedPictures(prose: string): string {
  const labels = new Set([...prose.matchAll(PICTURE_DEFINITION)].map(([, label = ""]) => label.toLowerCase()));
  const withoutEmbedded = (picture: string, description: string, label?: string) =>
    labels.has((label || description).toLowerCase()) ? GAP : picture;
  return prose
    .replace(PICTURE_DEFINITION, GAP)
    .replace(PICTURE_REFERENCE, withoutEmbedded)
    .replace(PICTURE_WITH_DATA, GAP)
    .replace(LINK_AROUND_GAP, GAP);
}

/** A folder or another note's heading may name a client, so neither shows. */
function nameOfNote(target: string): string {
  const [path = "", ...headings] = target.split(/[#^]/);
  const name = path.slice(path.lastIndexOf("/") + 1).replace(/\.md$/i, "");
  // With no name, the link leads to a heading or block of this very note.
  const ownHeading = target.includes("^") ? "" : (headings.at(-1) ?? "");
  return name.trim() || ownHeading.trim();
}

function textOfNoteLink(link: string, embeds: string, inside: string): string {
  if (embeds) return GAP;
  if (CITATION.test(inside)) return link;
  const [target = "", ...alias] = inside.split(BEFORE_ALIAS);
  return alias.join(" ").trim() || nameOfNote(target) || GAP;
}

function textOfMarkdownLink(link: string, embeds: string, text: string, address: string): string {
  if (!NOTE_ADDRESS.test(address)) return link;
  return embeds || !text ? GAP : text;
}

/** The title, on a line of its own. A callout without one shows its type. */
function calloutTitle(type: string, typedTitle: string): string {
  const [name = ""] = type.split("|");
  const title = typedTitle.trim() || name.charAt(0).toUpperCase() + name.slice(1).toLowerCase();
  const hardBreak = "  ";
  return title.includes("*") ? title + hardBreak : `**${title}**${hardBreak}`;
}

const withoutGaps = (prose: string) =>
  prose
    .replace(PARAGRAPH_OF_GAPS, "")
    .replace(GAP_BELOW_PARAGRAPH, "")
    .replace(GAP_AT_LINE_START, "")
    .replace(GAP_IN_LINE, " ");

/** The tags and the types of the callouts are returned beside the text, since one such as "private" marks the note. */
export function withoutNoteSyntax(markdown: string): { text: string; labels: string[] } {
  const labels = new Set<string>();
  function withoutTags(line: string): string {
    for (const tag of line.split(/[ #/]+/).filter(Boolean)) labels.add(tag);
    return GAP;
  }
  function plainCallout(_line: string, quoteMarks: string, type: string, title: string): string {
    labels.add(type);
    return quoteMarks + calloutTitle(type, title);
  }

  function plainProse(prose: string): string {
    const withoutBoxes = prose.replace(ASIDE_START, "$1").replace(ASIDE_END, GAP);
    const withoutInlineSyntax = withoutEmbeddedPictures(withoutBoxes)
      .replace(NOTE_LINK, textOfNoteLink)
      .replace(MARKDOWN_LINK, textOfMarkdownLink)
      .replace(BLOCK_ID, GAP)
      .replace(LINE_OF_TAGS, withoutTags)
      .replace(INLINE_FOOTNOTE, " ($1)")
      .replace(INLINE_FIELD, "$1: ")
      .replace(HIGHLIGHT, "$1");
    return withoutGaps(withoutInlineSyntax).replace(CALLOUT, plainCallout);
  }

  const text = rewriteOutsideCode(markdown, plainProse, (code) => (QUERY.test(code) ? GAP : undefined));
  return { text, labels: [...labels] };
}
