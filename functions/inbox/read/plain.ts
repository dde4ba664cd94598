// Reads plain text, with headings, lists and quotations as people type them. Everything else is literal text.
import type { Block, Paragraph, Reading } from "./blocks.js";
import { MAX_CHARACTERS, refusal } from "./limits.js";
import { render } from "./render.js";

/** "> " or ">> > " */
const QUOTE_MARKS = /^(>+( |$))+/;
/** "## Harvest" */
const HASH_HEADING = /^(#{1,6})\s(.+)/;
/** "===" or "---", which makes a heading of the line above. */
const UNDERLINE = /^(={3,}|-{3,})$/;
/** "- Pears" or "  2) Pears" */
const LIST_ITEM = /^(\s*)(?:[-*•]|(\d{1,3})[.)])\s+(\S.*)/;
const STARTS_IN_LOWER_CASE = /^\s+\p{Ll}/u;

const SPACES_PER_LEVEL = 2;
/** A line with more characters than this probably ended because it was full. */
const LONGEST_SHORT_LINE = 50;

interface TypedItem {
  text: string;
  depth: number;
  number: number | undefined;
}

function parseItem(line: string): TypedItem | undefined {
  const [, indent = "", digits, text] = LIST_ITEM.exec(line) ?? [];
  if (!text) return undefined;
  return { text, depth: Math.floor(indent.length / SPACES_PER_LEVEL), number: digits ? Number(digits) : undefined };
}

/** A wrapped line may happen to start with "7. ", so inside a paragraph a number must start or continue a list. */
const canInterrupt = ({ number }: TypedItem, lastNumber: number) =>
  number === undefined || number === 1 || number === lastNumber + 1;

const isSingleLine = (paragraph: Paragraph) => !paragraph.item && paragraph.spans.length === 1;

/** False if all the lines are short and each starts anew, as in an address. Those were broken on purpose. */
function looksWrapped({ spans: lines }: Paragraph): boolean {
  return lines.some((line, index) => {
    const above = lines[index - 1];
    if (!above) return false;
    return STARTS_IN_LOWER_CASE.test(line.text) || above.text.length > LONGEST_SHORT_LINE;
  });
}

export function plainBlocks(text: string): Block[] {
  if (text.length > 10 * MAX_CHARACTERS) throw refusal("tooLong");
  const paragraphs: Paragraph[] = [];
  /** The paragraph that the next line may continue. It has one span for each line. */
  let open: Paragraph | undefined;
  let lastNumber = 0;

  for (const typed of text.split("\n")) {
    const quote = QUOTE_MARKS.test(typed);
    const line = typed.replace(QUOTE_MARKS, "").trimEnd();
    if (!line || open?.quote !== quote) open = undefined;
    if (!line) continue;

    const [, hashes, title] = HASH_HEADING.exec(line) ?? [];
    const item = parseItem(line);
    if (hashes && title) {
      paragraphs.push({ spans: [{ text: title }], heading: hashes.length, quote });
      open = undefined;
    } else if (open && isSingleLine(open) && UNDERLINE.test(line)) {
      open.heading = line.startsWith("=") ? 1 : 2;
      open = undefined;
    } else if (item && (!open || canInterrupt(item, lastNumber))) {
      open = { spans: [{ text: item.text }], item: { depth: item.depth, number: item.number }, quote };
      paragraphs.push(open);
      lastNumber = item.number ?? lastNumber;
    } else if (open) {
      open.spans.push({ text: `\n${line}` });
    } else {
      open = { spans: [{ text: line }], quote };
      paragraphs.push(open);
    }
  }
  for (const paragraph of paragraphs) paragraph.wrapped = looksWrapped(paragraph);
  return paragraphs;
}

export const readPlain = (text: string): Reading => render(plainBlocks(text));
