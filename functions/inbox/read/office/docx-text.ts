// Turns the paragraphs and tables of a .docx into blocks.
import { type AnchoredPicture, pictureBlocks } from "../anchored-pictures.js";
import { type Block, Footnotes, labelled, table } from "../blocks.js";
import { blendsIn, type Colour } from "../colours.js";
import { refusal } from "../limits.js";
import { inSymbolFont } from "../symbols.js";
import { child, countOf, type Element, elements, find, nearest, textIn } from "../tree.js";
import { withoutUnseen } from "../unseen.js";
import { type Field, fieldLink, halfPointsIn, shiftNamed, type WordRun, withRisesAsShifts } from "../word.js";
import type { Numbering } from "./docx-numbering.js";
import { type PictureContext, picturesAt } from "./docx-pictures.js";
import { highlightNamed, shade, tableShading, unlessAuto } from "./docx-shading.js";
import { headingOf, isOn, nearestSetting, type Styles, settingOf } from "./docx-styles.js";
import { equation } from "./math.js";
import { fillOf } from "./shapes.js";
import { isVmlShape, vmlFillOf } from "./vml.js";

interface Document extends PictureContext {
  styles: Styles;
  numbering: Numbering;
  /** Addresses by the id of their relation. */
  links: Map<string | undefined, string>;
  /** By the name of the element that refers to them, and then by id. */
  notes: Record<"footnoteReference" | "endnoteReference", Map<string | undefined, Element>>;
  pageColour: Colour;
  /** The paragraphs that lie on a shape. */
  onShapes: Set<Element>;
}

/** A paragraph while it is being read. */
interface OpenParagraph {
  /** The paragraph and its styles. */
  chain: Element[];
  ground: Colour;
  runs: WordRun[];
  pictures: AnchoredPicture[];
  /** The text boxes that are anchored in it, which follow it in the result. */
  textBoxes: Block[][];
  /** The fill of the latest shape, which is the ground of a text box inside that. */
  shapeFill: Colour;
}

type Format = Omit<WordRun, "text">;

const CHARACTERS = new Map(Object.entries({ tab: "\t", ptab: "\t", br: "\n", cr: "\n", noBreakHyphen: "-" }));

const LEFT_OUT = new Set([
  "del", // a tracked deletion
  "moveFrom", // the old place of moved text
  "Fallback", // a second rendering of a shape, for older programs
  "rt", // a reading aid above Japanese text
  "pPr", // a paragraph's format
  "rPr", // a run's format
]);
/** These go with their run if that is struck out or coloured like its ground. */
const ANCHORED = new Set(["drawing", "pict", "AlternateContent", "footnoteReference", "endnoteReference"]);

const isDeletedRow = (element: Element) => child(element, "trPr", "del") !== undefined;
const isUnfilledFormField = (element: Element) => isOn(child(element, "sdtPr", "showingPlcHdr"));
const isTableOfContents = (element: Element) =>
  settingOf(element, "sdtPr", "docPartObj", "docPartGallery") === "Table of Contents";
const isLeftOut = (element: Element) =>
  LEFT_OUT.has(element.name) || isDeletedRow(element) || isUnfilledFormField(element) || isTableOfContents(element);

/** The outermost elements with one of `names`, apart from those in anything that is left out. */
function findKept(parent: Element, ...names: string[]): Element[] {
  const found = find(parent, (element) => names.includes(element.name) || isLeftOut(element));
  return found.filter((element) => !isLeftOut(element));
}

function isUnreadable(chain: Element[], behindParagraph: Colour): boolean {
  const isStruck = isOn(nearest(chain, "rPr", "strike")) || isOn(nearest(chain, "rPr", "dstrike"));
  if (isStruck) return true;
  const ink = unlessAuto(nearestSetting(chain, "rPr", "color"));
  const marker = highlightNamed(nearestSetting(chain, "rPr", "highlight")) ?? shade(nearest(chain, "rPr", "shd"));
  const ground = shade(nearest(chain, "pPr", "shd"), behindParagraph);
  return blendsIn(ink, marker, ground);
}

function symbolOf({ attributes }: Element): string {
  const character = attributes.char === undefined ? " " : String.fromCharCode(Number.parseInt(attributes.char, 16));
  return attributes.font === "Symbol" ? inSymbolFont(character) : character;
}

/** The text that an element stands for, if it holds text and no further structure. */
function literalText(element: Element): string | undefined {
  if (element.name === "t") return textIn(element);
  if (element.name === "oMath") return equation(element);
  if (element.name === "sym") return symbolOf(element);
  return CHARACTERS.get(element.name);
}

const emptyCells = (count: number): Block[][] => Array(count).fill([]);

function continuesCellAbove(tc: Element): boolean {
  const merge = child(tc, "tcPr", "vMerge");
  return merge !== undefined && merge.attributes.val !== "restart";
}

function colourOfCell(tc: Element, tr: Element, fromStyle: Colour, behindTable: Colour): Colour {
  const own = child(tc, "tcPr", "shd") ?? child(tr, "tblPrEx", "shd");
  if (!own) return fromStyle;
  // A shading of no colour may or may not undo the style's, so the colour is only known if the style adds none.
  return shade(own, fromStyle === behindTable ? behindTable : undefined);
}

export class DocxText {
  readonly footnotes = new Footnotes();
  private readonly document: Document;
  /** The open fields, outermost first. One may run over several paragraphs. */
  private readonly fields: Field[] = [];

  constructor(document: Document) {
    this.document = document;
  }

  isInFieldInstruction(): boolean {
    return this.fields.some((field) => !field.inResult);
  }

  blocksIn(parent: Element, ground: Colour): Block[] {
    return findKept(parent, "p", "tbl", "altChunk").flatMap((element) => {
      if (element.name === "altChunk") throw refusal("embedded");
      return element.name === "p" ? this.readParagraph(element, ground) : table(this.readRows(element, ground));
    });
  }

  /** A cell that spans rows is repeated in each, and one that spans columns is followed by empty ones. */
  private readRows(tbl: Element, behindTable: Colour): Block[][][] {
    const styleColourAt = tableShading(this.document.styles.chain(tbl), behindTable);
    const trs = findKept(tbl, "tr");
    let rowAbove: Block[][] = [];
    return trs.map((tr, rowIndex) => {
      const skippedColumns = settingOf(tr, "trPr", "gridBefore");
      const row = emptyCells(Number(skippedColumns) > 0 ? countOf(skippedColumns) : 0);
      const tcs = findKept(tr, "tc");
      for (const [column, tc] of tcs.entries()) {
        const fromStyle = styleColourAt({ row: rowIndex, rows: trs.length, column, columns: tcs.length });
        if (continuesCellAbove(tc)) row.push(rowAbove[row.length] ?? []);
        else row.push(this.blocksIn(tc, colourOfCell(tc, tr, fromStyle, behindTable)));
        const spannedColumns = countOf(settingOf(tc, "tcPr", "gridSpan"));
        row.push(...emptyCells(spannedColumns - 1));
      }
      rowAbove = row;
      return row;
    });
  }

  private readParagraph(p: Element, behind: Colour): Block[] {
    const { styles, onShapes, pageColour } = this.document;
    const isOnShape = onShapes.has(p) && behind === pageColour;
    const paragraph: OpenParagraph = {
      chain: styles.chain(p),
      ground: isOnShape ? undefined : behind,
      runs: [],
      pictures: [],
      textBoxes: [],
      shapeFill: undefined,
    };
    for (const element of elements(p)) this.visit(element, {}, paragraph);

    const spans = withoutUnseen(withRisesAsShifts(paragraph.runs));
    const anchored = [...pictureBlocks(paragraph.pictures, paragraph.runs), ...paragraph.textBoxes.flat()];
    // A deleted paragraph must not take a number in its list.
    const isDeleted = spans.length === 0 && child(p, "pPr", "rPr", "del");
    if (isDeleted) return anchored;
    // A heading's number is not shown, but the "2.1" of the paragraph below it goes on from there.
    const label = this.document.numbering.nextLabel(paragraph.chain);
    const heading = headingOf(paragraph.chain);
    return [heading ? { spans, heading } : labelled(spans, label), ...anchored];
  }

  private visit(element: Element, format: Format, paragraph: OpenParagraph): void {
    const { name } = element;
    if (isLeftOut(element) || (format.unseen && ANCHORED.has(name))) return;
    if (name === "wsp") paragraph.shapeFill = fillOf([element], this.document.paints)?.colour;
    else if (isVmlShape(element)) paragraph.shapeFill = vmlFillOf(element, this.document.paints)?.colour;
    this.addPictures(element, format, paragraph);

    const text = literalText(element);
    if (text !== undefined) this.addText(text, format, paragraph);
    else if (name === "r") this.visitRun(element, format, paragraph);
    else if (this.takeFieldPart(element)) return;
    else if (name === "txbxContent") paragraph.textBoxes.push(this.blocksIn(element, paragraph.shapeFill));
    else if (name === "footnoteReference" || name === "endnoteReference") {
      this.addNote(this.document.notes[name], element.attributes.id, paragraph);
    } else {
      const inner = { ...format, href: this.linkOf(element) ?? format.href };
      for (const part of elements(element)) this.visit(part, inner, paragraph);
    }
  }

  private visitRun(run: Element, outer: Format, paragraph: OpenParagraph): void {
    const chain = [...this.document.styles.chain(run), ...paragraph.chain];
    const shift = shiftNamed(nearestSetting(chain, "rPr", "vertAlign"));
    const rise = halfPointsIn(nearestSetting(chain, "rPr", "position"));
    const format = { ...outer, shift, rise, unseen: isUnreadable(chain, paragraph.ground) };
    const isHidden = isOn(nearest(chain, "rPr", "vanish"));
    const isSymbolFont = nearest(chain, "rPr", "rFonts")?.attributes.ascii === "Symbol";
    for (const part of elements(run)) {
      if (isSymbolFont && part.name === "t") part.children = [inSymbolFont(textIn(part))];
      // A field may start or end in a hidden run.
      if (!isHidden || part.name === "fldChar") this.visit(part, format, paragraph);
    }
  }

  private addText(text: string, format: Format, paragraph: OpenParagraph): void {
    const field = this.fields.at(-1);
    if (field && !field.inResult) return;
    paragraph.runs.push({ ...format, text, href: format.href ?? fieldLink(field?.instruction) });
  }

  private addPictures(element: Element, format: Format, paragraph: OpenParagraph): void {
    if (format.unseen || this.fields.at(-1)?.inResult === false) return;
    for (const picture of picturesAt(element, this.document)) {
      paragraph.pictures.push({ picture, runsBefore: paragraph.runs.length });
    }
  }

  /** Keeps track of the open fields. Returns whether the element is a field's mark or part of its instruction. */
  private takeFieldPart(element: Element): boolean {
    const field = this.fields.at(-1);
    const mark = element.attributes.fldCharType;
    if (element.name === "instrText" && field) field.instruction += textIn(element);
    else if (mark === "begin") this.fields.push({ instruction: "", inResult: false });
    else if (mark === "separate" && field) field.inResult = true;
    else if (mark === "end") this.fields.pop();
    else return false;
    return true;
  }

  private addNote(notes: Map<string | undefined, Element>, id: string | undefined, paragraph: OpenParagraph): void {
    const note = notes.get(id);
    if (!note) return;
    // Each note is read once, so that one that refers to itself does not go on for ever.
    notes.delete(id);
    paragraph.runs.push(this.footnotes.mark(this.blocksIn(note, this.document.pageColour)));
  }

  /** The address of a <hyperlink>, or of a field that is written as one element. */
  private linkOf({ name, attributes }: Element): string | undefined {
    const target = name === "hyperlink" ? this.document.links.get(attributes["r:id"]) : fieldLink(attributes.instr);
    return target && attributes.anchor ? `${target}#${attributes.anchor}` : target;
  }
}
