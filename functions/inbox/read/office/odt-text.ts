// Turns the paragraphs, lists and tables of an .odt into blocks.
import { type Block, Footnotes, table } from "../blocks.js";
import { blendsIn, type Colour } from "../colours.js";
import { budget, MAX_ELEMENTS } from "../limits.js";
import { child, countOf, type Element, elements, find } from "../tree.js";
import { type Run, withoutUnseen } from "../unseen.js";
import { type Format, formatOf, groundOf } from "./odt-format.js";
import { fillOf, isShape, type OdtContext } from "./odt-shapes.js";

interface Document extends OdtContext {
  pageColour: Colour;
  /** The paragraphs that lie on a shape. */
  onShapes: Set<Element>;
}

/** A paragraph while it is being read. */
interface OpenParagraph {
  runs: Run[];
  /** The frames and shapes that are anchored in it, which follow it in the result. */
  frames: Block[][];
}

const LEFT_OUT = new Set([
  // Comments, deletions and hidden fields.
  ...["annotation", "tracked-changes", "hidden-text"],
  // What the program adds: the table of contents, a heading's or item's number, an unfilled field's prompt.
  ...["table-of-content", "number", "placeholder"],
  // Reading aids, and the descriptions of pictures.
  ...["ruby-text", "desc", "title"],
  // What is no text.
  ...["script", "image", "object", "forms"],
]);
const CHARACTERS = new Map(Object.entries({ s: " ", tab: "\t", "line-break": "\n" }));
const HIGHEST_ITEM_NUMBER = 1e6;

const isAnchored = (element: Element) => Boolean(element.attributes["anchor-type"]);
const isMarkedHidden = ({ attributes }: Element) => attributes["is-hidden"] === "true";
const isVisibleRow = ({ attributes }: Element) => (attributes.visibility ?? "visible") === "visible";
const continuesNumbering = ({ attributes }: Element) =>
  attributes["continue-numbering"] === "true" || Boolean(attributes["continue-list"]);

function headingOf(p: Element, chain: Element[]): number | undefined {
  if (p.name === "h") return countOf(p.attributes["outline-level"]);
  // A paragraph with formatting of its own has an automatic style, which is based on the named one.
  const isTitle = chain.slice(0, 2).some(({ attributes }) => attributes.name === "Title");
  return isTitle ? 1 : undefined;
}

function addText(text: string, format: Format, paragraph: OpenParagraph): void {
  if (format.hidden) return;
  const unseen = format.struck || blendsIn(format.ink, format.marker, format.ground);
  paragraph.runs.push({ text, shift: format.shift, href: format.href, unseen });
}

export class OdtText {
  readonly footnotes = new Footnotes();
  private readonly document: Document;
  private readonly spend = budget(MAX_ELEMENTS, "tooManyParts");
  /** The number of the latest item, by its list's style and its depth. */
  private readonly lastNumbers = new Map<string, number>();

  constructor(document: Document) {
    this.document = document;
  }

  blocksIn(parent: Element | undefined, ground: Colour): Block[] {
    return elements(parent).flatMap((element) => this.blocksOf(element, ground));
  }

  private blocksOf(element: Element, behind: Colour): Block[] {
    const { name, attributes } = element;
    if (LEFT_OUT.has(name) || attributes.display === "none" || isMarkedHidden(element)) return [];
    if (name === "p" || name === "h") return this.readParagraph(element, behind);
    if (name === "list") return this.readList(element, behind, 0);
    const isFloating = isAnchored(element) || isShape(element);
    const ground = isFloating ? this.fillOfShape(element) : this.groundIn(element, behind);
    return name === "table" ? table(this.readRows(element, ground)) : this.blocksIn(element, ground);
  }

  private fillOfShape(element: Element): Colour {
    const isGroup = element.name === "g";
    return isShape(element) && !isGroup ? fillOf(element, this.document)?.colour : undefined;
  }

  /** The family of the style of a section, table, row or cell is the element's own name. */
  private groundIn({ name, attributes }: Element, behind: Colour): Colour {
    return groundOf(this.document.styles.chain(name, attributes["style-name"]), behind);
  }

  private readParagraph(p: Element, behind: Colour): Block[] {
    if (find(p, "hidden-paragraph").some(isMarkedHidden)) return [];
    const { styles, onShapes, pageColour } = this.document;
    const isOnShape = onShapes.has(p) && behind === pageColour;
    const chain = styles.chain("paragraph", p.attributes["style-name"]);
    const format = formatOf(chain, { ground: groundOf(chain, isOnShape ? undefined : behind) });
    const paragraph: OpenParagraph = { runs: [], frames: [] };
    for (const node of p.children) this.visit(node, format, paragraph);
    return [{ spans: withoutUnseen(paragraph.runs), heading: headingOf(p, chain) }, ...paragraph.frames.flat()];
  }

  private visit(node: Element | string, format: Format, paragraph: OpenParagraph): void {
    if (typeof node === "string") {
      addText(node.replace(/[ \t\n]+/g, " "), format, paragraph);
      return;
    }
    const character = CHARACTERS.get(node.name);
    // A note or frame goes with the text that it is anchored in.
    const isWithdrawn = format.hidden || format.struck;
    if (character) {
      addText(character, format, paragraph);
    } else if (node.name === "note") {
      if (isWithdrawn) return;
      const note = this.blocksIn(child(node, "note-body"), this.document.pageColour);
      paragraph.runs.push(this.footnotes.mark(note));
    } else if (isAnchored(node) || node.name === "frame") {
      if (isWithdrawn) return;
      paragraph.frames.push(this.blocksIn(node, this.fillOfShape(node)));
    } else if (!LEFT_OUT.has(node.name)) {
      const chain = this.document.styles.chain("text", node.attributes["style-name"]);
      const inner = { ...formatOf(chain, format), href: node.attributes.href ?? format.href };
      for (const part of node.children) this.visit(part, inner, paragraph);
    }
  }

  private readList(list: Element, ground: Colour, depth: number, outerStyle?: string): Block[] {
    const styleName = list.attributes["style-name"] ?? outerStyle;
    const [style] = this.document.styles.chain("list", styleName);
    const level = elements(style).find(({ attributes }) => attributes.level === `${depth + 1}`);
    const isNumbered = Boolean(level?.attributes["num-format"]);
    const counter = `${styleName} ${depth}`;
    if (!continuesNumbering(list)) {
      const start = countOf(level?.attributes["start-value"], HIGHEST_ITEM_NUMBER);
      this.lastNumbers.set(counter, start - 1);
    }

    const readPart = (entry: Element, part: Element, isFirstPart: boolean): Block[] => {
      if (part.name === "list") return this.readList(part, ground, depth + 1, styleName);
      const blocks = this.blocksOf(part, ground);
      const [first, ...rest] = blocks;
      // Only the paragraph that starts an item has a bullet or number. A list's header has none.
      if (!isFirstPart || entry.name !== "list-item" || !first || "rows" in first) return blocks;
      const number = this.countItem(entry, counter);
      return [{ ...first, item: { depth, number: isNumbered ? number : undefined } }, ...rest];
    };
    return elements(list).flatMap((entry) =>
      elements(entry).flatMap((part, index) => readPart(entry, part, index === 0)),
    );
  }

  private countItem(item: Element, counter: string): number {
    const next = (this.lastNumbers.get(counter) ?? 0) + 1;
    const number = countOf(item.attributes["start-value"] ?? `${next}`, HIGHEST_ITEM_NUMBER);
    this.lastNumbers.set(counter, number);
    return number;
  }

  private readRows(element: Element, ground: Colour): Block[][][] {
    const rows = find(element, "table-row").filter(isVisibleRow);
    return rows.flatMap((row) => {
      const cells = this.readCells(row, this.groundIn(row, ground));
      return this.repeated(cells, row.attributes["number-rows-repeated"], cells.length);
    });
  }

  private readCells(row: Element, ground: Colour): Block[][] {
    return elements(row).flatMap((cell) => {
      // The others are the places that a merged cell covers.
      const isShown = cell.name === "table-cell";
      const blocks = isShown ? this.blocksIn(cell, this.groundIn(cell, ground)) : [];
      return this.repeated(blocks, cell.attributes["number-columns-repeated"], 1);
    });
  }

  /** Equal rows or cells are written once, with a count. All the cells that this makes count against the limit. */
  private repeated<T>(value: T, times: string | undefined, cellsInEach: number): T[] {
    const count = countOf(times, MAX_ELEMENTS);
    this.spend(count * cellsInEach);
    return Array(count).fill(value);
  }
}
