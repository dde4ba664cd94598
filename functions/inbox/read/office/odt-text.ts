// Turns the paragraphs, lists and tables of an .odt into blocks.
import { type AnchoredPicture, isPicture, pictureBlock, pictureBlocks } from "../anchored-pictures.js";
import { type Block, Footnotes, labelled, table } from "../blocks.js";
import { blendsIn, type Colour } from "../colours.js";
import { budget, MAX_ELEMENTS } from "../limits.js";
import { inSymbolFont } from "../symbols.js";
import { child, countOf, type Element, elements, find } from "../tree.js";
import { type Run, withoutUnseen } from "../unseen.js";
import { startIn } from "./list-numbers.js";
import { type Format, formatOf, groundOf } from "./odt-format.js";
import { continuesNumbering, OdtLists, type OpenList } from "./odt-lists.js";
import { type OdtPictureContext, odtPictureOf } from "./odt-pictures.js";
import { fillOf, isShape, type OdtContext } from "./odt-shapes.js";

interface Document extends OdtContext, OdtPictureContext {
  pageColour: Colour;
  /** The paragraphs that lie on a shape. */
  onShapes: Set<Element>;
}

/** A paragraph while it is being read. */
interface OpenParagraph {
  runs: Run[];
  pictures: AnchoredPicture[];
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

const isAnchored = (element: Element) => Boolean(element.attributes["anchor-type"]);
const isMarkedHidden = ({ attributes }: Element) => attributes["is-hidden"] === "true";
const isVisibleRow = ({ attributes }: Element) => (attributes.visibility ?? "visible") === "visible";

function headingOf(p: Element, chain: Element[]): number | undefined {
  if (p.name === "h") return countOf(p.attributes["outline-level"]);
  // A paragraph with formatting of its own has an automatic style, which is based on the named one.
  const isTitle = chain.slice(0, 2).some(({ attributes }) => attributes.name === "Title");
  return isTitle ? 1 : undefined;
}

function addText(text: string, format: Format, paragraph: OpenParagraph): void {
  if (format.hidden) return;
  const unseen = format.struck || blendsIn(format.ink, format.marker, format.ground);
  const shown = format.isSymbolFont ? inSymbolFont(text) : text;
  paragraph.runs.push({ text: shown, shift: format.shift, href: format.href, unseen });
}

export class OdtText {
  readonly footnotes = new Footnotes();
  private readonly document: Document;
  private readonly spend = budget(MAX_ELEMENTS, "tooManyParts");
  private readonly lists: OdtLists;

  constructor(document: Document) {
    this.document = document;
    this.lists = new OdtLists(document.styles);
  }

  blocksIn(parent: Element | undefined, ground: Colour): Block[] {
    return elements(parent).flatMap((element) => this.blocksOf(element, ground));
  }

  private blocksOf(element: Element, behind: Colour): Block[] {
    const { name, attributes } = element;
    if (LEFT_OUT.has(name) || attributes.display === "none" || isMarkedHidden(element)) return [];
    if (name === "p" || name === "h") return this.readParagraph(element, behind);
    if (name === "list") return this.readList(element, this.lists.open(element), behind);
    const isFloating = isAnchored(element) || isShape(element);
    const ground = isFloating ? this.fillOfShape(element) : this.groundIn(element, behind);
    if (name === "table") return table(this.readRows(element, ground));
    const picture = odtPictureOf(element, this.document);
    const inner = this.blocksIn(element, ground);
    return picture ? [pictureBlock(picture), ...inner] : inner;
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
    const paragraph: OpenParagraph = { runs: [], pictures: [], frames: [] };
    for (const node of p.children) this.visit(node, format, paragraph);
    const anchored = [...pictureBlocks(paragraph.pictures, paragraph.runs), ...paragraph.frames.flat()];
    return [{ spans: withoutUnseen(paragraph.runs), heading: headingOf(p, chain) }, ...anchored];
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
      const picture = odtPictureOf(node, this.document);
      if (picture) paragraph.pictures.push({ picture, runsBefore: paragraph.runs.length });
      paragraph.frames.push(this.blocksIn(node, this.fillOfShape(node)));
    } else if (!LEFT_OUT.has(node.name)) {
      const chain = this.document.styles.chain("text", node.attributes["style-name"]);
      const inner = { ...formatOf(chain, format), href: node.attributes.href ?? format.href };
      for (const part of node.children) this.visit(part, inner, paragraph);
    }
  }

  /** `restart` is the number of the first item, if that does not count on. */
  private readList(element: Element, list: OpenList, ground: Colour, restart?: number): Block[] {
    return elements(element).flatMap((entry, index) => {
      const ownStart = startIn(entry.attributes["start-value"]);
      return this.readEntry(entry, list, ground, ownStart ?? (index === 0 ? restart : undefined));
    });
  }

  private readEntry(entry: Element, list: OpenList, ground: Colour, restart: number | undefined): Block[] {
    const parts = elements(entry).filter(({ name }) => name !== "number" && name !== "soft-page-break");
    const firstInnerList = parts.find(({ name }) => name === "list");
    return parts.flatMap((part, index) => {
      if (part.name === "list") {
        const inner = this.lists.openInside(list, part);
        const startsAgain = part !== firstInnerList && !continuesNumbering(part);
        return this.readList(part, inner, ground, startsAgain ? inner.levels[inner.depth]?.start : undefined);
      }
      const blocks = this.blocksOf(part, ground);
      const first = blocks.find((block) => !isPicture(block));
      // Only the paragraph that starts an item has a bullet or number. A list's header has none.
      if (index > 0 || entry.name !== "list-item" || !first || "rows" in first) return blocks;
      const label = list.count.next(list.depth, list.levels, restart);
      return first.heading ? blocks : blocks.with(blocks.indexOf(first), labelled(first.spans, label));
    });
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
