// Turns the blocks that a reader produces into Markdown.
import {
  type Block,
  DEEPEST_ITEM,
  hasText,
  type ListItem,
  type Paragraph,
  partsOf,
  type Reading,
  type Span,
  textOf,
} from "./blocks.js";
import { inline } from "./inline.js";
import { budget, MAX_CHARACTERS, refusal } from "./limits.js";

const DEEPEST_HEADING = 6;
const SHORTEST_FENCE = 3;
const HARD_BREAK = "  \n";
/** The last two are the bullets of the Symbol and Wingdings fonts. */
const TYPED_BULLET = /^\s*[•◦▪●‣\uf0b7\uf0a7]/;
/** Markdown drops the hashes at the end of "# Room #". */
const CLOSING_HASHES = /(^|\s)(#+)$/;

interface Rendered {
  text: string;
  /** It follows the block before without a blank line. */
  isTight?: boolean;
}

/** The latest item at one level of the list that is being written. */
interface OpenItem extends ListItem {
  marker: string;
}

const tableRow = (cells: string[]) => `| ${cells.join(" | ")} |`;
const tableCell = (spans: Span[] = []) => inline(spans, "line").replaceAll("|", "\\|");

function columnsWithText(rows: Span[][][]): number[] {
  const columns = new Set<number>();
  for (const row of rows) {
    row.forEach((cell, column) => {
      if (hasText(cell)) columns.add(column);
    });
  }
  return [...columns].sort((a, b) => a - b);
}

/** Empty rows and columns are left out. The first row is the header. */
function renderTable(allRows: Span[][][]): string {
  const rows = allRows.filter((row) => row.some(hasText));
  const columns = columnsWithText(rows);
  if (rows.length * columns.length > MAX_CHARACTERS) throw refusal("tooLong");
  const [header, ...body] = rows.map((row) => columns.map((column) => tableCell(row[column])));
  if (!header) return "";
  const rule = header.map(() => "---");
  return [header, rule, ...body].map(tableRow).join("\n");
}

/** The fence is longer than any run of backticks in the code, so that the code cannot close it. */
function renderCode(code: string): string {
  const backtickRuns: string[] = code.match(/`+/g) ?? [];
  const fenceLength = backtickRuns.reduce((length, run) => Math.max(length, run.length + 1), SHORTEST_FENCE);
  const fence = "`".repeat(fenceLength);
  return `${fence}\n${code.replace(/^\n+/, "").trimEnd()}\n${fence}`;
}

function renderHeading(content: string, level: number): string {
  const hashes = "#".repeat(Math.min(level, DEEPEST_HEADING));
  return `${hashes} ${content.replace(CLOSING_HASHES, "$1\\$2")}`;
}

/** A paragraph that starts with a typed bullet is a list item. */
function withTypedBullet(paragraph: Paragraph): Paragraph {
  const [first, ...rest] = paragraph.spans;
  if (!first || paragraph.item || !TYPED_BULLET.test(first.text)) return paragraph;
  const withoutBullet = { ...first, text: first.text.replace(TYPED_BULLET, "") };
  return { ...paragraph, item: { depth: 0 }, spans: [withoutBullet, ...rest] };
}

/** Closes the items at `depth` and deeper. Returns the outermost of them, which the next item follows. */
function closeItems(openItems: OpenItem[], depth: number): OpenItem | undefined {
  const level = openItems.findIndex((item) => item.depth >= depth);
  return level < 0 ? undefined : openItems.splice(level)[0];
}

const countsOn = (previous: OpenItem | undefined, number: number | undefined) =>
  previous?.number !== undefined && number === previous.number + 1;

/** Markdown renumbers a list. To keep a jump in the numbers, a new list is started by switching between . and ). */
function markerAfter(previous: OpenItem | undefined, number: number | undefined): string {
  if (number === undefined) return "-";
  if (previous?.number === undefined) return `${number}.`;
  const [same, other] = previous.marker.endsWith(")") ? [")", "."] : [".", ")"];
  return `${number}${countsOn(previous, number) ? same : other}`;
}

function renderItem(content: string, item: ListItem, openItems: OpenItem[]): Rendered {
  const { number } = item;
  const depth = Math.min(item.depth, DEEPEST_ITEM);
  const isInList = openItems.length > 0;
  const previous = closeItems(openItems, depth);
  const marker = markerAfter(previous, number);
  const indent = openItems.map((parent) => " ".repeat(parent.marker.length + 1)).join("");
  const hangingIndent = indent + " ".repeat(marker.length + 1);
  openItems.push({ depth, number, marker });

  // A list that starts with another number than 1 is only recognised after a blank line.
  const needsBlankLine = number !== undefined && number !== 1 && !countsOn(previous, number);
  return {
    text: `${indent}${marker} ${content.replaceAll("\n", `\n${hangingIndent}`)}`,
    isTight: isInList && !needsBlankLine,
  };
}

function renderParagraph(paragraph: Paragraph, openItems: OpenItem[]): Rendered {
  const { spans, heading, item, wrapped } = withTypedBullet(paragraph);
  const lineEnd = wrapped ? "\n" : HARD_BREAK;
  const content = inline(spans, heading ? "line" : "paragraph").replaceAll("\n", lineEnd);
  if (!content) return { text: "" };
  if (item && !heading) return renderItem(content, item, openItems);
  openItems.length = 0;
  return { text: heading ? renderHeading(content, heading) : content };
}

/** Any block but a list item ends the list, and so empties `openItems`. */
function renderBlock(block: Block, openItems: OpenItem[]): Rendered {
  if (!("rows" in block) && !block.code) return renderParagraph(block, openItems);
  openItems.length = 0;
  return { text: "rows" in block ? renderTable(block.rows) : renderCode(textOf(block.spans)) };
}

/** A rough check before any work, since one shared string may stand in many cells. index.ts applies the exact limit. */
function checkLength(blocks: Block[]): void {
  const spend = budget(4 * MAX_CHARACTERS, "tooLong");
  for (const block of blocks) {
    for (const spans of partsOf(block)) {
      for (const span of spans) spend(span.text.length + (span.href ? 1 : 0));
    }
  }
}

function distinctLines(lines: string[]): string {
  const distinct = new Set(lines.map((line) => line.trim()));
  return [...distinct].filter(Boolean).join("\n");
}

export function render(blocks: Block[], margins: string[] = []): Reading {
  checkLength(blocks);
  const spend = budget(2 * MAX_CHARACTERS, "tooLong");
  const openItems: OpenItem[] = [];
  let output = "";
  for (const block of blocks) {
    if (!partsOf(block).some(hasText)) continue;
    const { text, isTight } = renderBlock(block, openItems);
    if (!text) continue;
    spend(text.length);
    if (output) output += isTight ? "\n" : "\n\n";
    const isQuoted = "quote" in block && block.quote;
    output += isQuoted ? text.replace(/^/gm, "> ") : text;
  }
  return { text: output, margins: distinctLines(margins) };
}
