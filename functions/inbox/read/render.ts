import { type Block, hasText, type Paragraph, partsOf, type Reading, type Span, textOf } from "./blocks.js";
import { inline } from "./inline.js";
import { budget, MAX_CHARACTERS, refusal } from "./limits.js";

function tableLines(cells: Span[][][]): string {
  const rows = cells.filter((row) => row.some(hasText));
  const used = new Set(rows.flatMap((row) => row.flatMap((cell, column) => (hasText(cell) ? [column] : []))));
  if (rows.length * used.size > MAX_CHARACTERS) throw refusal("tooLong");
  const columns = [...used].sort((a, b) => a - b);
  const [header, ...body] = rows.map((row) =>
    columns.map((column) => inline(row[column] ?? [], "line").replaceAll("|", "\\|")),
  );
  return header ? [header, header.map(() => "---"), ...body].map((row) => `| ${row.join(" | ")} |`).join("\n") : "";
}

function fenced(code: string): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}\n${code.replace(/^\n+/, "").trimEnd()}\n${fence}`;
}

/** A paragraph that starts with a typed bullet is a list item. */
function withTypedBullet(paragraph: Paragraph): Paragraph {
  const [first, ...rest] = paragraph.spans;
  const bullet = first && !paragraph.item && /^\s*[•◦▪●‣\uf0b7\uf0a7]/.exec(first.text);
  if (!bullet) return paragraph;
  return { ...paragraph, item: { depth: 0 }, spans: [{ ...first, text: first.text.slice(bullet[0].length) }, ...rest] };
}

interface OpenItem {
  depth: number;
  marker: string;
  number?: number;
}

/** Opens an item below its parents. Returns whether it may follow the line before without a blank one. */
function openItem(open: OpenItem[], { depth, number }: NonNullable<Paragraph["item"]>): boolean {
  const inList = open.length > 0;
  const level = open.findIndex((item) => item.depth >= depth);
  const [sibling] = level < 0 ? [] : open.splice(level);
  const counts = sibling?.number !== undefined && number === sibling.number + 1;
  // Markdown renumbers a list, so a jump in the numbers starts a new one, by changing the delimiter.
  const closing = sibling?.number !== undefined && sibling.marker.endsWith(")") === counts ? ")" : ".";
  open.push({ depth, number, marker: number === undefined ? "-" : `${number}${closing}` });
  return inList && (counts || (number ?? 1) === 1);
}

function paragraphLines(paragraph: Paragraph, open: OpenItem[]): { text: string; tight?: boolean } {
  const { spans, heading, item, wrapped } = withTypedBullet(paragraph);
  const content = inline(spans, heading ? "line" : "paragraph").replaceAll("\n", wrapped ? "\n" : "  \n");
  if (!content) return { text: "" };
  if (heading || !item) {
    open.length = 0;
    return {
      text: heading ? `${"#".repeat(Math.min(heading, 6))} ${content.replace(/(^|\s)(#+)$/, "$1\\$2")}` : content,
    };
  }
  const tight = openItem(open, { ...item, depth: Math.min(item.depth, 8) });
  const markers = open.map(({ marker }) => `${marker} `);
  const indent = " ".repeat(markers.join("").length);
  const marker = markers.at(-1) ?? "";
  return { text: indent.slice(marker.length) + marker + content.replaceAll("\n", `\n${indent}`), tight };
}

export function render(blocks: Block[], margins: string[] = []): Reading {
  // Counted before any work, since one shared string may stand in many cells. index.ts applies the exact limit.
  const spend = budget(4 * MAX_CHARACTERS, "tooLong");
  for (const block of blocks)
    for (const spans of partsOf(block)) for (const span of spans) spend(span.text.length + (span.href ? 1 : 0));

  const spendOutput = budget(2 * MAX_CHARACTERS, "tooLong");
  const open: OpenItem[] = [];
  let output = "";
  for (const block of blocks) {
    if (!partsOf(block).some(hasText)) continue;
    if ("rows" in block || block.code) open.length = 0;
    const { text, tight } =
      "rows" in block
        ? { text: tableLines(block.rows) }
        : block.code
          ? { text: fenced(textOf(block.spans)) }
          : paragraphLines(block, open);
    if (!text) continue;
    spendOutput(text.length);
    output +=
      (output && (tight ? "\n" : "\n\n")) + ("quote" in block && block.quote ? text.replace(/^/gm, "> ") : text);
  }
  return { text: output, margins: [...new Set(margins.map((line) => line.trim()))].filter(Boolean).join("\n") };
}
