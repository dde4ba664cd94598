// Turns the blocks that a reader produces into Markdown.
import { UnusableSourceError } from "../../platform/errors.js";
import { cutAtPictures, isPicture, picturesIn } from "./anchored-pictures.js";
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
import { type FoundPicture, placeOfPicture } from "./found-picture.js";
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

/** The place of each picture that is to be shown. */
type Places = Map<FoundPicture | undefined, string>;

const placesAmong = (spans: Span[], places: Places) => spans.flatMap(({ picture }) => places.get(picture) ?? []);
const hasContent = (spans: Span[], places: Places) =>
  hasText(spans) || spans.some(({ picture }) => places.has(picture));

/** A cell's pictures stand before or after its text. */
function tableCell(spans: Span[], places: Places): string {
  const words = spans.filter(({ picture }) => !picture);
  const text = inline(words, "line").replaceAll("|", "\\|");
  const textStart = Math.max(
    spans.findIndex((span) => hasText([span])),
    0,
  );
  const before = placesAmong(spans.slice(0, textStart), places);
  const after = placesAmong(spans.slice(textStart), places);
  return [...before, text, ...after].filter(Boolean).join(" ");
}

function columnsWithContent(rows: Span[][][], places: Places): number[] {
  const columns = new Set<number>();
  for (const row of rows) {
    row.forEach((cell, column) => {
      if (hasContent(cell, places)) columns.add(column);
    });
  }
  return [...columns].sort((a, b) => a - b);
}

/** Empty rows and columns are left out. The first row is the header. */
function renderTable(allRows: Span[][][], places: Places): string {
  const rows = allRows.filter((row) => row.some((cell) => hasContent(cell, places)));
  const columns = columnsWithContent(rows, places);
  if (rows.length * columns.length > MAX_CHARACTERS) throw refusal("tooLong");
  const [header, ...body] = rows.map((row) => columns.map((column) => tableCell(row[column] ?? [], places)));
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

const indentWithin = (openItems: OpenItem[]) => openItems.map(({ marker }) => " ".repeat(marker.length + 1)).join("");

function renderItem(content: string, item: ListItem, openItems: OpenItem[]): Rendered {
  const { number } = item;
  const depth = Math.min(item.depth, DEEPEST_ITEM);
  const isInList = openItems.length > 0;
  const previous = closeItems(openItems, depth);
  const marker = markerAfter(previous, number);
  const indent = indentWithin(openItems);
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
function renderBlock(block: Block, openItems: OpenItem[], places: Places): Rendered {
  if (!("rows" in block) && !block.code) return renderParagraph(block, openItems);
  openItems.length = 0;
  return { text: "rows" in block ? renderTable(block.rows, places) : renderCode(textOf(block.spans)) };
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

const isPlainParagraph = (paragraph: Paragraph) =>
  !paragraph.heading && !paragraph.code && !withTypedBullet(paragraph).item;

function write(blocks: Block[], places: Places, spend: (characters: number) => void): string {
  const openItems: OpenItem[] = [];
  let output = "";
  /** The pictures since the last text. */
  let waiting: string[] = [];
  const append = (text: string, gap = "\n\n") => {
    output += output ? gap + text : text;
  };

  for (const block of blocks) {
    if (!partsOf(block).some((spans) => hasContent(spans, places))) continue;
    if (isPicture(block)) {
      waiting.push(...placesAmong(partsOf(block).flat(), places));
      continue;
    }
    const indentOfList = indentWithin(openItems);
    const { text, isTight } = renderBlock(block, openItems, places);
    if (!text) continue;
    spend(text.length);
    // A picture between two items belongs to the first, so that the list goes on.
    const indent = openItems.length > 0 ? indentOfList : "";
    for (const place of waiting) append(indent + place);
    const isQuoted = "quote" in block && block.quote;
    append(isQuoted ? text.replace(/^/gm, "> ") : text, isTight && waiting.length === 0 ? "\n" : "\n\n");
    waiting = [];
  }
  for (const place of waiting) append(place);
  return output;
}

/** Undefined if the pictures would make it too long, as they can where a cell is repeated. */
function writeWithPictures(blocks: Block[], pictures: FoundPicture[]): string | undefined {
  const places: Places = new Map();
  for (const [index, picture] of pictures.entries()) if (!picture.leftOut) places.set(picture, placeOfPicture(index));
  if (places.size === 0) return undefined;
  try {
    return write(cutAtPictures(blocks, isPlainParagraph), places, () => {});
  } catch (error) {
    if (error instanceof UnusableSourceError) return undefined;
    throw error;
  }
}

/** `otherPictures` stand outside the blocks, as those of a header do. */
export function render(blocks: Block[], margins: string[] = [], otherPictures: FoundPicture[] = []): Reading {
  checkLength(blocks);
  const text = write(blocks, new Map(), budget(2 * MAX_CHARACTERS, "tooLong"));
  const reading = { text, margins: distinctLines(margins) };
  const pictures = [...picturesIn(blocks), ...otherPictures];
  if (pictures.length === 0) return reading;
  return { ...reading, illustrated: { text: writeWithPictures(blocks, pictures) ?? text, pictures } };
}
