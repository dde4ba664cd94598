// Generators pass raw HTML through, so markup in prose has to be escaped. Code should stay as it is, but their parsers
// do not all agree on what is code. So: prose gets entities, certain code gets nothing, and doubtful text gets joiners.

import { createMarkdownExit } from "markdown-exit/core";
import { withoutComments } from "../../content/comments.js";
import { BLOCK_START, maskCodeSpans, parsersAgreeOnCodeSpans } from "./code-spans.js";
import { withCellCodeAsHtml } from "./kramdown-tables.js";
import { asEntity, DESCRIPTION, HIDDEN_IMAGE_MARK, JOINER, MARKUP, withJoiners } from "./markup.js";
import type { Generator } from "./presets.js";

/** What the escaping of one paragraph depends on in the rest of the post. */
interface Surroundings {
  generator: Generator;
  hasMathBlock: boolean;
  /** The labels that have a definition such as [map]: map.png. */
  labels: Set<string>;
}

/** The groups are the description, the bracket that opens an address, and a label: ![a](b), ![a][b] or ![a]. */
const IMAGE = new RegExp(String.raw`(?<![\\!])!\[(${DESCRIPTION})\](?:(\()|\[(${DESCRIPTION})\])?`, "gu");

/** Takes the ! from each image that may not be shown, which leaves a link. */
function withImagesAsLinks(paragraph: string, { labels }: Surroundings): string {
  const masked = maskCodeSpans(paragraph);
  const markupAt = new Set([...paragraph.matchAll(MARKUP)].map(({ index }) => index));
  return paragraph.replace(IMAGE, (image, description: string, bracket, label: string | undefined, offset: number) => {
    const closingBracket = offset + "![".length + description.length;
    const isLink = bracket ? !markupAt.has(closingBracket) : labels.has(labelOf(label || description));
    const mayNotBeShown = masked[offset] === "!" && markupAt.has(offset);
    return isLink && mayNotBeShown ? HIDDEN_IMAGE_MARK + image.slice(1) : image;
  });
}

function escapeParagraph(typed: string, surroundings: Surroundings): string {
  const paragraph = typed.includes("![") ? withImagesAsLinks(typed, surroundings) : typed;
  if (!parsersAgreeOnCodeSpans(paragraph, surroundings.hasMathBlock)) return withJoiners(paragraph);
  const masked = maskCodeSpans(paragraph);
  const escaped = paragraph.replace(MARKUP, (character, offset: number) => {
    const isInCode = masked[offset] !== character;
    if (isInCode) return character;
    // A backslash would escape the & of an entity, which would then show as typed.
    const followsBackslash = paragraph[offset - 1] === "\\";
    return followsBackslash ? character + JOINER : asEntity(character);
  });
  return surroundings.generator === "jekyll" ? withCellCodeAsHtml(escaped) : escaped;
}

/** A group, so that splitting keeps it. */
const BLANK_LINE = /(\n[ \t]*\n)/;

function escapeProse(lines: string[], surroundings: Surroundings): string {
  const paragraphs = lines.join("").split(BLANK_LINE);
  return paragraphs.map((paragraph) => escapeParagraph(paragraph, surroundings)).join("");
}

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

/** ``` or ```js, with nothing else on the line. The group is its indentation. */
const PLAIN_OPENING_FENCE = /^( *)(?:`+|~+)[\w+#.-]*\n/;
const MAY_OPEN_FENCE = new RegExp(`${BLOCK_START}(?:\`\`\`|~~~)`);
const MAY_OPEN_MATH_BLOCK = new RegExp(String.raw`${BLOCK_START}\\?\$\$`);

/** Such a block is code from end to end, whichever list item a parser takes it to be in. */
function isPlainlyFenced({ firstLine, endLine, fence = "" }: CodeBlock, lines: string[]): boolean {
  const followsBlankLine = !lines[firstLine - 1]?.trim();
  const indentation = PLAIN_OPENING_FENCE.exec(lines[firstLine] ?? "")?.[1];
  if (!followsBlankLine || indentation === undefined) return false;
  const lastLine = endLine - 1;
  const closesWithSameFence = lastLine > firstLine && lines[lastLine]?.trimEnd() === indentation + fence;
  const staysInside = (line: string) =>
    line === "\n" || (line.startsWith(indentation) && !line.trimStart().startsWith(fence));
  return closesWithSameFence && lines.slice(firstLine + 1, lastLine).every(staysInside);
}

function linesOutside(blocks: CodeBlock[], lines: string[]): string[] {
  const outside = [...lines];
  for (const { firstLine, endLine } of blocks) outside.fill("", firstLine, endLine);
  return outside;
}

const DEFINED_LABEL = /^ {0,3}\[([^[\]\n]+)\]:/;
const labelOf = (text: string) => text.trim().toLowerCase();

function labelsDefinedIn(lines: string[]): Set<string> {
  return new Set(lines.flatMap((line) => DEFINED_LABEL.exec(line)?.[1] ?? []).map(labelOf));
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
  const plainBlocks = codeBlocks.filter((block) => isPlainlyFenced(block, lines));
  const otherLines = linesOutside(plainBlocks, lines);
  const hasMathBlock = otherLines.some((line) => MAY_OPEN_MATH_BLOCK.test(line));
  const surroundings = { generator, hasMathBlock, labels: labelsDefinedIn(otherLines) };
  // Jekyll's kramdown is not CommonMark: it sees the same code only if every fence is plain and no maths hides one.
  const kramdownAgrees = !hasMathBlock && !otherLines.some((line) => MAY_OPEN_FENCE.test(line));
  const trustsFences = generator !== "jekyll" || kramdownAgrees;

  let escaped = "";
  let proseStart = 0;
  for (const block of codeBlocks) {
    escaped += escapeProse(lines.slice(proseStart, block.firstLine), surroundings);
    escaped += escapeCodeBlock(block, lines, trustsFences);
    proseStart = block.endLine;
  }
  return escaped + escapeProse(lines.slice(proseStart), surroundings);
}
