import { type AnchoredPicture, pictureBlocks } from "../anchored-pictures.js";
import { type Block, hasText, type ListItem, type Paragraph, type Span, table } from "../blocks.js";
import { budget, MAX_CHARACTERS, MAX_ELEMENTS, refusal } from "../limits.js";
import { countOf, type Element, elements, find, textIn } from "../tree.js";
import { type Run, withoutUnseen } from "../unseen.js";
import type { PictureElement } from "./pictures.js";

/** The name of an element that stands in for text that cannot be read, which it keeps in its attribute `text`. */
export const UNSEEN = "#unseen";

const BLOCK_ELEMENTS = new Set([
  ...["address", "blockquote", "center", "div", "hr", "p", "pre", "h1", "h2", "h3", "h4", "h5", "h6"],
  ...["article", "aside", "footer", "header", "main", "section"],
  ...["details", "summary", "figure", "figcaption", "form", "fieldset", "legend"],
  ...["dl", "dt", "dd", "ol", "ul", "li"],
  ...["table", "caption", "tr", "td", "th"],
]);
const MOST_SPANNED_ROWS = 1000;
const HIGHEST_ITEM_NUMBER = 1e8;

interface List {
  depth: number;
  /** The number of the next item. A list with bullets has none. */
  next?: number;
  step: 1 | -1;
}

/** What the enclosing elements make of a text. */
interface Context extends Omit<Span, "text">, Pick<Paragraph, "heading" | "quote" | "code"> {
  list?: List;
}

const isCell = ({ name }: Element) => name === "td" || name === "th";

/** Mails and old pages use tables to lay out whole documents. */
const isLayout = (element: Element) =>
  element.attributes.role === "presentation" || find(element, ({ name }) => /^(table|h1|h2)$/.test(name)).length > 0;

/** Cells by column. One that spans rows is repeated in each, so that every row reads on its own. */
function tableRows(element: Element): Block[][][] {
  const spend = budget(MAX_ELEMENTS, "tooManyParts");
  /** The latest cell of each column, and the first row that it does not reach. */
  const latest: { blocks: Block[]; endRow: number }[] = [];

  function repeatCellsFromAbove(row: Block[][], rowIndex: number): void {
    let above = latest[row.length];
    while (above && above.endRow > rowIndex) {
      row.push(above.blocks);
      above = latest[row.length];
    }
  }

  return find(element, "tr").map((tr, rowIndex) => {
    const row: Block[][] = [];
    for (const { attributes, children } of find(tr, isCell)) {
      repeatCellsFromAbove(row, rowIndex);
      const endRow = rowIndex + countOf(attributes.rowspan, MOST_SPANNED_ROWS);
      for (let column = 0; column < countOf(attributes.colspan); column++) {
        const blocks = column === 0 ? blocksOf(children) : [];
        latest[row.length] = { blocks, endRow };
        row.push(blocks);
      }
    }
    repeatCellsFromAbove(row, rowIndex);
    spend(row.length);
    return row;
  });
}

function listOf(element: Element, outer: List | undefined): List {
  const { start, reversed } = element.attributes;
  const depth = outer ? outer.depth + 1 : 0;
  if (element.name === "ul") return { depth, step: 1 };
  const isReversed = reversed !== undefined;
  const usualStart = isReversed ? elements(element).length : 1;
  return { depth, next: countOf(start ?? `${usualStart}`, HIGHEST_ITEM_NUMBER), step: isReversed ? -1 : 1 };
}

/** Counts an <li> as the next item of its list. */
function nextItem(li: Element, list: List | undefined): ListItem {
  if (list?.next === undefined) return { depth: list?.depth ?? 0 };
  const number = countOf(li.attributes.value ?? `${list.next}`, HIGHEST_ITEM_NUMBER);
  list.next = number + list.step;
  return { depth: list.depth, number };
}

/** A number that links within the page. */
const isFootnoteMark = (element: Element) =>
  element.attributes.href?.startsWith("#") && /^\d{1,3}$/.test(textIn(element));

function contextInside(element: Element, outer: Context): Context {
  const { name, attributes } = element;
  const alignment = /vertical-align\s*:\s*(super|sub)/i.exec(attributes.style ?? "")?.[1]?.toLowerCase();
  if (name === "sup" || alignment === "super") return { ...outer, shift: "super" };
  if (name === "sub" || alignment === "sub") return { ...outer, shift: "sub" };
  if (isFootnoteMark(element)) return { ...outer, shift: "super" };
  if (name === "a") return { ...outer, href: attributes.href?.trim() };
  if (name === "pre") return { ...outer, code: true };
  if (name === "blockquote") return { ...outer, quote: true };
  if (/^h[1-6]$/.test(name)) return { ...outer, heading: Number(name[1]) };
  if (name === "ul" || name === "ol") return { ...outer, list: listOf(element, outer.list) };
  return outer;
}

/** Turns visible HTML nodes into blocks. */
export function blocksOf(nodes: Element["children"]): Block[] {
  const blocks: Block[] = [];
  let runs: Run[] = [];
  let pictures: AnchoredPicture[] = [];
  /** The list item that the next paragraph starts. */
  let item: ListItem | undefined;

  function endParagraph({ heading, quote, code }: Context): void {
    const spans = withoutUnseen(runs);
    if (hasText(spans)) {
      blocks.push({ spans, heading, quote, code, item });
      item = undefined;
    }
    for (const block of pictureBlocks(pictures, runs)) blocks.push(block);
    runs = [];
    pictures = [];
  }

  function addText(text: string, { shift, href, code }: Context): void {
    if (text.length > 4 * MAX_CHARACTERS) throw refusal("tooLong");
    runs.push({ text: code ? text : text.replace(/[ \t\n]+/g, " "), shift, href });
  }

  /** Outside code, two line breaks in a row end the paragraph. */
  function addLineBreak(context: Context): void {
    const endsParagraph = !context.code && runs.findLast(({ text }) => text !== " ")?.text === "\n";
    if (endsParagraph) endParagraph(context);
    else runs.push({ text: "\n" });
  }

  function addTable(element: Element, context: Context): void {
    endParagraph(context);
    for (const block of blocksOf(elements(element, "caption"))) blocks.push(block);
    for (const block of table(tableRows(element))) blocks.push(block);
  }

  function addElement(element: Element, outer: Context): void {
    const inner = contextInside(element, outer);
    const isBlock = BLOCK_ELEMENTS.has(element.name);
    if (isBlock) endParagraph(outer);
    if (element.name === "li") item = nextItem(element, outer.list);
    for (const node of element.children) visit(node, inner);
    if (isBlock) endParagraph(inner);
    if (element.name === "li") item = undefined;
  }

  function visit(node: PictureElement | string, context: Context): void {
    if (typeof node === "string") addText(node, context);
    else if (node.name === UNSEEN) runs.push({ text: node.attributes.text ?? "", unseen: true });
    else if (node.picture) pictures.push({ picture: node.picture, runsBefore: runs.length });
    else if (node.name === "br") addLineBreak(context);
    else if (node.name === "table" && !isLayout(node)) addTable(node, context);
    else addElement(node, context);
  }

  for (const node of nodes) visit(node, {});
  endParagraph({});
  return blocks;
}
