import { type Sentence, WEB_ADDRESS } from "./article.js";
import { type Piece, piecesOf } from "./marks.js";

/** The & of &copy; or &#169;. */
const ENTITY_OPENER = /&(?=#|\w+;)/g;
const INLINE_MARKUP = /[\\`*_[\]<>|~#]/g;
/** The first % of %%, which opens an Obsidian comment. */
const COMMENT_OPENER = /%(?=%)/g;
/** At the start of a line, these can make a list item, a heading's underline or a definition. */
const LEADING_MARKER = /^[-+=:]/;
/** Such as "2026. " or "1) ", which would start a numbered list. */
const LEADING_NUMBER = /^(\d+)([.)])(?= |$)/;

export function escapeInline(text: string): string {
  const escaped = text.replace(ENTITY_OPENER, "&amp;").replace(INLINE_MARKUP, "\\$&").replace(COMMENT_OPENER, "\\%");
  // A brace opens a template tag in Hugo, Jekyll and Eleventy, even after a backslash.
  return escaped.replaceAll("{", "&#123;");
}

/** Text with its web addresses as links. */
function proseMarkdown(text: string): string {
  // Splitting at a group keeps what it matched, so text and addresses alternate.
  const parts = text.split(WEB_ADDRESS).map((part, index) => {
    const isAddress = index % 2 === 1;
    return isAddress ? `<${part}>` : escapeInline(part);
  });
  return parts.join("");
}

/** More backticks than any run of them in the code, so that the code cannot close them. */
export function backticksAround(code: string, fewest: number): string {
  const runs: string[] = code.match(/`+/g) ?? [];
  return "`".repeat(runs.reduce((length, run) => Math.max(length, run.length + 1), fewest));
}

function codeMarkdown(code: string, isInTable: boolean): string {
  const backticks = backticksAround(code, 1);
  const padding = code.startsWith("`") || code.endsWith("`") ? " " : "";
  // A table is cut into cells before code is looked for.
  const content = isInTable ? code.replaceAll("|", "\\|") : code;
  return backticks + padding + content + padding + backticks;
}

const UNSAFE_IN_ADDRESS = /[ "'()*<>[\]\\`{|}]/g;
const percentEncoded = (character: string) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`;

const addressMarkdown = (address: string): string =>
  address.replace(UNSAFE_IN_ADDRESS, percentEncoded).replace(ENTITY_OPENER, "&amp;");

function pieceMarkdown({ text, mark }: Piece, next: Piece | undefined, isInTable: boolean): string {
  switch (mark?.kind) {
    case "code":
      return codeMarkdown(text, isInTable);
    case "emphasis":
      return `*${escapeInline(text)}*`;
    case "link":
      return `[${escapeInline(text)}](${addressMarkdown(mark.address)})`;
    case undefined: {
      // An exclamation mark would turn the link after it into a picture, and ^ into a footnote.
      const prose = proseMarkdown(text);
      return next?.mark?.kind === "link" ? prose.replace(/[!^]$/, "\\$&") : prose;
    }
  }
}

/** One sentence as Markdown that shows exactly its text, with its marks. */
export function sentenceMarkdown(sentence: Sentence, { isInTable = false } = {}): string {
  const pieces = piecesOf({ ...sentence, text: sentence.text.replace(/\s+/g, " ").trim() });
  const markdown = pieces.map((piece, index) => pieceMarkdown(piece, pieces[index + 1], isInTable)).join("");
  return markdown.replace(LEADING_MARKER, "\\$&").replace(LEADING_NUMBER, "$1\\$2");
}
