// Generators pass raw HTML through, so markup in prose has to be escaped. Code should stay as it is, but their parsers
// do not all agree on what is code. So: prose gets entities, certain code gets nothing, and doubtful text gets joiners.

import { createMarkdownExit } from "markdown-exit/core";
import { withoutComments } from "../../content/comments.js";
import { anyOf } from "../../platform/patterns.js";
import { asEntity, JOINER, MARKUP, withJoiners } from "./markup.js";
import type { Generator } from "./presets.js";

/** Code between equal runs of backticks on one line. The groups are the backticks and the code. */
const CODE_SPAN = /(?<!`)(`+)(?!`)([^\n]{1,500}?)(?<!`)\1(?!`)/g;

/** In a paragraph with one of these, parsers may disagree on where a code span begins. */
const CONFUSES_CODE_SPANS = anyOf([
  /\\`/, // an escaped backtick
  /\$\$/, // maths: $$ a ` b $$
  /\]:/, // a link's definition: [a]: b
  /\]\([^)]{0,2000}["'(`]/, // a link with a title, bracket or backtick: [a](b "`")
  /\]\([^)]{2000}/, // a link that is too long to tell
  /(?:[:.]\/|www\.)[^\s`]{0,2000}`[^\s.,;)]/, // a bare address that runs into a backtick: www.example.com`a
  /\]\[/, // a link by label: [a][b]
]);
/** Definitions and maths are found before code spans are, so they confuse even from inside one. */
const CONFUSES_FROM_INSIDE = /\]:|\$\$/;

/** The paragraph with a backslash for each character of its code spans, so offsets stay the same. */
const maskCodeSpans = (paragraph: string) => paragraph.replace(CODE_SPAN, (span) => "\\".repeat(span.length));

/** Parsers differ over a span that starts with a space, and a bar may make it two cells of a table. */
const isPlainCode = (code: string) => /^\S/.test(code) && !code.includes("|");

function parsersAgreeOnCodeSpans(paragraph: string): boolean {
  if (!paragraph.includes("`")) return true;
  const hasStrayBacktick = maskCodeSpans(paragraph).includes("`");
  if (hasStrayBacktick) return false;
  const spans = [...paragraph.matchAll(CODE_SPAN)];
  if (!spans.every(([, , code = ""]) => isPlainCode(code))) return false;
  const withHarmlessCode = paragraph.replace(CODE_SPAN, (span) => (CONFUSES_FROM_INSIDE.test(span) ? span : "`x`"));
  return !CONFUSES_CODE_SPANS.test(withHarmlessCode);
}

function escapeParagraph(paragraph: string): string {
  if (!parsersAgreeOnCodeSpans(paragraph)) return withJoiners(paragraph);
  const masked = maskCodeSpans(paragraph);
  return paragraph.replace(MARKUP, (character, offset: number) => {
    const isInCode = masked[offset] !== character;
    if (isInCode) return character;
    // A backslash would escape the & of an entity, which would then show as typed.
    const followsBackslash = paragraph[offset - 1] === "\\";
    return followsBackslash ? character + JOINER : asEntity(character);
  });
}

/** A group, so that splitting keeps it. */
const BLANK_LINE = /(\n[ \t]*\n)/;

const escapeProse = (lines: string[]) => lines.join("").split(BLANK_LINE).map(escapeParagraph).join("");

interface CodeBlock {
  firstLine: number;
  /** The line after its last. */
  endLine: number;
  /** The backticks or tildes that open it. Undefined for indented code. */
  fence?: string;
}

const blockParser = createMarkdownExit().disable("inline");

function codeBlocksIn(text: string): CodeBlock[] {
  const blocks: CodeBlock[] = [];
  for (const { type, map, markup } of blockParser.parse(text, {})) {
    if (!map) continue;
    const [firstLine, endLine] = map;
    if (type === "fence") blocks.push({ firstLine, endLine, fence: markup });
    if (type === "code_block") blocks.push({ firstLine, endLine });
  }
  return blocks;
}

/** ``` or ```js, with no indentation and nothing else on the line. */
const PLAIN_OPENING_FENCE = /^(`+|~+)[\w+#-]*\n/;

function isPlainlyFenced({ firstLine, endLine, fence }: CodeBlock, lines: string[]): boolean {
  const followsBlankLine = !lines[firstLine - 1]?.trim();
  const opensPlainly = PLAIN_OPENING_FENCE.test(lines[firstLine] ?? "");
  const lastLine = endLine - 1;
  const closesWithSameFence = lastLine > firstLine && lines[lastLine]?.trimEnd() === fence;
  return followsBlankLine && opensPlainly && closesWithSameFence;
}

/** Jekyll's kramdown is not CommonMark: it sees the same code only if every fence is plain and no maths hides one. */
function kramdownAgreesOnFences(blocks: CodeBlock[], lines: string[]): boolean {
  if (lines.some((line) => line.includes("$$"))) return false;
  const fenceLines = lines.filter((line) => /```|~~~/.test(line));
  const plainBlocks = blocks.filter((block) => isPlainlyFenced(block, lines));
  return fenceLines.length === 2 * plainBlocks.length;
}

function escapeCodeBlock({ firstLine, endLine, fence }: CodeBlock, lines: string[], trustsFences: boolean): string {
  const opening = lines[firstLine] ?? "";
  const rest = lines.slice(firstLine + 1, endLine).join("");
  // Eleventy reads indented code as prose.
  if (!fence) return withJoiners(opening) + withJoiners(rest);
  // On a fence's line, Hugo reads any brace as attributes, and stops its build if they are none.
  const safeOpening = withJoiners(opening.replace(/\{/g, asEntity));
  return safeOpening + (trustsFences ? rest : withJoiners(rest));
}

/** All but tab and line feed. */
const CONTROL_CHARACTER = /[^\P{Cc}\t\n]/gu;

/** Markdown that renders as it did, except that raw HTML, attribute lists and unsafe links are text. */
export function escapeMarkdown(markdown: string, generator: Generator): string {
  const text = withoutComments(markdown.replace(/\r\n?/g, "\n").replace(CONTROL_CHARACTER, ""));
  const lines = text.split(/(?<=\n)/);
  const codeBlocks = codeBlocksIn(text);
  const trustsFences = generator !== "jekyll" || kramdownAgreesOnFences(codeBlocks, lines);

  let escaped = "";
  let proseStart = 0;
  for (const block of codeBlocks) {
    escaped += escapeProse(lines.slice(proseStart, block.firstLine));
    escaped += escapeCodeBlock(block, lines, trustsFences);
    proseStart = block.endLine;
  }
  return escaped + escapeProse(lines.slice(proseStart));
}
