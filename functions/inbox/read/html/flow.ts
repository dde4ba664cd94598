import { type Block, hasText, type Paragraph, type Span, table } from "../blocks.js";
import { budget, MAX_CHARACTERS, MAX_ELEMENTS, refusal } from "../limits.js";
import { countOf, type Element, elements, find, textIn } from "../tree.js";
import { type Run, withoutUnseen } from "../unseen.js";

/** The name of an element that stands in for text that cannot be read, which it keeps in its attribute `text`. */
export const UNSEEN = "#unseen";

const BLOCK = new Set(
  "address article aside blockquote caption center dd details div dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main ol p pre section summary table td th tr ul".split(
    " ",
  ),
);

interface Context extends Omit<Span, "text">, Pick<Paragraph, "heading" | "quote" | "code"> {
  list?: { depth: number; next?: number; step: number };
}

const isCell = ({ name }: Element) => name === "td" || name === "th";

/** Mails and old pages use tables to lay out whole documents. */
const isLayout = (element: Element) =>
  element.attributes.role === "presentation" || find(element, ({ name }) => /^(table|h1|h2)$/.test(name)).length > 0;

/** Cells by column. One that spans rows is repeated in each, so that every row reads on its own. */
function tableRows(element: Element): Block[][][] {
  const spend = budget(MAX_ELEMENTS, "tooManyParts");
  const spanning: { blocks: Block[]; until: number }[] = [];
  return find(element, "tr").map((tr, index) => {
    const row: Block[][] = [];
    const carry = () => {
      for (let above = spanning[row.length]; above && above.until > index; above = spanning[row.length])
        row.push(above.blocks);
    };
    for (const { attributes, children } of find(tr, isCell)) {
      carry();
      const until = index + countOf(attributes.rowspan, 1000);
      for (let column = 0; column < countOf(attributes.colspan); column++) {
        const blocks = column === 0 ? blocksOf(children) : [];
        spanning[row.length] = { blocks, until };
        row.push(blocks);
      }
    }
    carry();
    spend(row.length);
    return row;
  });
}

function enter(element: Element, outer: Context): Context {
  const { name, attributes } = element;
  const raised = /vertical-align\s*:\s*(super|sub)/i.exec(attributes.style ?? "")?.[1]?.toLowerCase();
  if (name === "sup" || raised === "super") return { ...outer, shift: "super" };
  if (name === "sub" || raised === "sub") return { ...outer, shift: "sub" };
  // A number that links within the page is a footnote's mark.
  if (attributes.href?.startsWith("#") && /^\d{1,3}$/.test(textIn(element))) return { ...outer, shift: "super" };
  if (name === "a") return { ...outer, href: attributes.href?.trim() };
  if (name === "pre") return { ...outer, code: true };
  if (name === "blockquote") return { ...outer, quote: true };
  if (/^h[1-6]$/.test(name)) return { ...outer, heading: Number(name[1]) };
  if (name !== "ul" && name !== "ol") return outer;
  const step = attributes.reversed === undefined ? 1 : -1;
  const start = countOf(attributes.start ?? (step < 0 ? `${elements(element).length}` : "1"), 1e8);
  return { ...outer, list: { depth: (outer.list?.depth ?? -1) + 1, next: name === "ol" ? start : undefined, step } };
}

/** Turns visible HTML nodes into blocks. */
export function blocksOf(nodes: Element["children"]): Block[] {
  const blocks: Block[] = [];
  let runs: Run[] = [];
  let item: Paragraph["item"];
  const close = ({ heading, quote, code }: Context) => {
    const spans = withoutUnseen(runs);
    if (hasText(spans)) {
      blocks.push({ spans, heading, quote, code, item });
      item = undefined;
    }
    runs = [];
  };

  const visit = (node: Element | string, context: Context): void => {
    const { shift, href, code, list } = context;
    if (typeof node === "string" && node.length > 4 * MAX_CHARACTERS) throw refusal("tooLong");
    if (typeof node === "string") runs.push({ text: code ? node : node.replace(/[ \t\n]+/g, " "), shift, href });
    else if (node.name === UNSEEN) runs.push({ text: node.attributes.text ?? "", unseen: true });
    else if (node.name === "br") {
      if (!code && runs.findLast(({ text }) => text !== " ")?.text === "\n") close(context);
      else runs.push({ text: "\n" });
    } else if (node.name === "table" && !isLayout(node)) {
      close(context);
      for (const block of [...blocksOf(elements(node, "caption")), ...table(tableRows(node))]) blocks.push(block);
    } else {
      const inner = enter(node, context);
      if (BLOCK.has(node.name)) close(context);
      if (node.name === "li") {
        const number = list?.next === undefined ? undefined : countOf(node.attributes.value ?? `${list.next}`, 1e8);
        item = { depth: list?.depth ?? 0, number };
        if (list && number) list.next = number + list.step;
      }
      for (const next of node.children) visit(next, inner);
      if (BLOCK.has(node.name)) close(inner);
      if (node.name === "li") item = undefined;
    }
  };
  for (const node of nodes) visit(node, {});
  close({});
  return blocks;
}
