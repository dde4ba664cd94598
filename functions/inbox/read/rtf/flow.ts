// An .rtf as text that flows down pages, with the shapes that float over it. Text is known by its token's number.
import { type Colour, WHITE } from "../colours.js";
import { checkFloats } from "../layout/floats.js";
import {
  FlowBuilder,
  type FlowParagraph,
  type Page,
  type Section,
  TWIPS_PER_POINT,
  USUAL_PAGE,
} from "../layout/flow.js";
import type { Font } from "../layout/fonts.js";
import { type ArtAnchor, type ArtShape, artFillOf, artFloatOf, WRAP } from "../layout/office-art.js";
import { pictureFills } from "../layout/pictures.js";
import type { InlinePicture, ParagraphShape } from "../layout/typeset.js";
import { budget, MAX_CHARACTERS, MAX_ELEMENTS } from "../limits.js";
import { tokens } from "./tokens.js";
import { CHARACTERS, DESTINATIONS } from "./words.js";

/** The body, or a text box. */
interface Text {
  builder: FlowBuilder<number>;
  runs: FlowParagraph<number>["runs"];
  floats: FlowParagraph<number>["floats"];
  startsPage?: boolean;
  cellEdges: number[];
  rowHeight?: number;
}

interface Shape extends ArtShape<number> {
  anchor: ArtAnchor;
  /** The property whose value comes next. */
  property: string;
}

/** The state that a group inherits, and that ends with it. */
interface Group {
  to: "text" | "skip" | "fonts" | "shape" | "name" | "value" | "picture";
  text: Text;
  font: Font & { hidden?: boolean };
  paragraph: ParagraphShape & {
    inTable?: boolean;
    line?: number;
    isMultiple?: boolean;
    isFramed?: boolean;
    startsPage?: boolean;
  };
  shape?: Shape;
  picture?: InlinePicture & { hex: string[]; scale: [number, number] };
  onClose?: () => void;
}

interface RtfFlow {
  section: Section<number>;
  /** The text of each text box, with the shape that it is in. */
  boxed: Map<number, ArtShape<number>>;
  background: ArtShape<number> | undefined;
}

const USUAL_SIZE = 12;
const SINGLE_SPACING = 240;
const lookUp = <const T>(table: Record<string, T>) => new Map(Object.entries(table));
const PAGE_WORDS = lookUp({
  paperw: "width",
  paperh: "height",
  margl: "left",
  margr: "right",
  margt: "top",
  margb: "bottom",
});
const LENGTH_WORDS = lookUp({ li: "left", ri: "right", fi: "firstLine", sb: "before", sa: "after" });
const ALIGNMENTS = lookUp({ ql: undefined, qc: "centre", qr: "right", qj: "justify" });
const SIDES = ["shpleft", "shptop", "shpright", "shpbottom"];
const ORIGINS = lookUp({ page: "page", margin: "margin", column: "text", para: "text" });
/** Groups marked \* that are not skipped. */
const ENTERED = /^(shpinst|shppict|background|cs)$/;

const newText = (): Text => ({ builder: new FlowBuilder(), runs: [], floats: [], cellEdges: [] });

class FlowReader {
  readonly page: Page = { ...USUAL_PAGE };
  readonly body = newText();
  readonly boxed: RtfFlow["boxed"] = new Map();
  background: ArtShape<number> | undefined;
  group: Group = { to: "text", text: this.body, font: { size: USUAL_SIZE }, paragraph: {} };
  private readonly faces = new Map<number, string>();
  private fontNumber = 0;
  private inBackground = false;
  private readonly fills = pictureFills();
  private readonly spend = budget(5 * MAX_CHARACTERS, "tooLong");

  write(text: string, source: number): void {
    const { to, shape, font, picture } = this.group;
    if (to === "fonts" && !this.faces.has(this.fontNumber)) this.faces.set(this.fontNumber, text.split(";")[0] ?? "");
    else if (to === "name" && shape) shape.property = text.trim();
    else if (to === "value" && shape && /^-?\d+$/.test(text.trim())) shape.properties.set(shape.property, Number(text));
    else if (to === "picture") picture?.hex.push(text);
    else if (to === "text" && !font.hidden) {
      this.spend(text.length);
      this.group.text.runs.push({ ...font, text, source });
      if (shape) this.boxed.set(source, shape);
    }
  }

  endParagraph({ text, paragraph, font }: Group): void {
    const { line = 0, isMultiple, inTable = false } = paragraph;
    const lineFactor = isMultiple && line > 0 ? line / SINGLE_SPACING : undefined;
    const exactLine = line < 0 ? -line / TWIPS_PER_POINT : undefined;
    const startsPage = text.startsPage || paragraph.startsPage;
    const { runs, floats } = text;
    this.spend();
    text.builder.addParagraph({ ...paragraph, font, lineFactor, exactLine, startsPage, runs, floats }, inTable);
    Object.assign(text, { runs: [], floats: [], startsPage: false });
  }

  private openShape(): void {
    const { shape: outer, text, to } = this.group;
    const anchor: ArtAnchor = {
      box: [0, 0, 0, 0],
      across: "text",
      down: "text",
      wrap: WRAP.none,
      isBehind: false,
      order: 0,
    };
    const shape: Shape = { properties: new Map(), content: [], members: [], anchor, property: "" };
    const { inBackground } = this;
    this.inBackground = false;
    Object.assign(this.group, { to: "shape", shape });
    this.group.onClose = () => {
      if (inBackground) this.background = shape;
      else if (outer && to === "shape") outer.members.push(shape);
      else text.floats.push(artFloatOf(shape, anchor));
    };
  }

  private openTextBox(shape: Shape): void {
    const { group } = this;
    Object.assign(group, { to: "text", text: newText(), paragraph: {} });
    shape.content = group.text.builder.content;
    group.onClose = () => this.endParagraph(group);
  }

  private openPicture(): void {
    const { shape, text, to } = this.group;
    const picture: Group["picture"] = { width: 0, height: 0, scale: [1, 1], hex: [] };
    Object.assign(this.group, { to: "picture", picture });
    this.group.onClose = () => {
      if (to === "text")
        text.runs.push({ width: picture.width * picture.scale[0], height: picture.height * picture.scale[1] });
      else if (shape?.property === "pib")
        shape.picture = this.fills(picture, () => Buffer.from(picture.hex.join("").replace(/\s/g, ""), "hex"));
    };
  }

  /** Returns whether the word opens a group of another kind. */
  private opens(word: string, starred: boolean): boolean {
    const { group } = this;
    if (word === "shp" || word === "shpgrp") this.openShape();
    else if (word === "shptxt" && group.shape) this.openTextBox(group.shape);
    else if (word === "pict") this.openPicture();
    else if (word === "sn") group.to = "name";
    else if (word === "sv") group.to = "value";
    else if (word === "fonttbl") group.to = "fonts";
    else if (ENTERED.test(word)) this.inBackground ||= word === "background";
    else if (starred || DESTINATIONS.has(word)) group.to = "skip";
    else return false;
    return true;
  }

  private placeShape(word: string, value: number, anchor: ArtAnchor): void {
    const [, axis, origin = ""] = /^shpb([xy])(.*)/.exec(word) ?? [];
    const from = ORIGINS.get(origin);
    if (SIDES.includes(word)) anchor.box[SIDES.indexOf(word)] = value;
    else if (from) anchor[axis === "x" ? "across" : "down"] = from;
    else if (word === "shpwr") anchor.wrap = value;
    else if (word === "shpfblwtxt") anchor.isBehind = value === 1;
    else if (word === "shpz") anchor.order = value;
  }

  private format(word: string, value: number): void {
    const { group } = this;
    const { font, paragraph } = group;
    const length = LENGTH_WORDS.get(word);
    const side = PAGE_WORDS.get(word);
    if (length) group.paragraph = { ...paragraph, [length]: value / TWIPS_PER_POINT };
    else if (side) this.page[side] = Math.abs(value) / TWIPS_PER_POINT;
    else if (ALIGNMENTS.has(word)) group.paragraph = { ...paragraph, align: ALIGNMENTS.get(word) };
    else if (word === "sl") group.paragraph = { ...paragraph, line: value };
    else if (word === "slmult") group.paragraph = { ...paragraph, isMultiple: value === 1 };
    else if (word === "intbl") group.paragraph = { ...paragraph, inTable: true };
    else if (word === "pagebb") group.paragraph = { ...paragraph, startsPage: value !== 0 };
    else if (/^(absw|ph(pg|mrg|col)|pv(pg|mrg|para))$/.test(word)) group.paragraph = { ...paragraph, isFramed: true };
    else if (word === "pard") group.paragraph = {};
    else if (word === "plain") group.font = { size: USUAL_SIZE, face: this.faces.get(0) };
    else if (word === "fs") group.font = { ...font, size: value / 2 };
    else if (word === "f") group.font = { ...font, face: this.faces.get(value) };
    else if (word === "b") group.font = { ...font, bold: value !== 0 };
    else if (word === "v" || word === "deleted") group.font = { ...font, hidden: value !== 0 };
  }

  private divide(word: string, value: number): void {
    const { text } = this.group;
    const isPageBreak = word === "page" || word === "sect";
    if (/^(par|cell|nestcell)$/.test(word) || isPageBreak) this.endParagraph(this.group);
    if (isPageBreak) text.startsPage = true;
    else if (word === "cell") text.builder.endCell();
    else if (word === "row") text.builder.endRow(text.cellEdges, text.rowHeight);
    else if (word === "trowd") Object.assign(text, { cellEdges: [], rowHeight: undefined });
    else if (word === "cellx") text.cellEdges.push(value);
    else if (word === "trrh") text.rowHeight = Math.abs(value) / TWIPS_PER_POINT;
  }

  control(word: string, value: number, starred: boolean, source: number): void {
    if (this.opens(word, starred)) return;
    const { to, shape, picture } = this.group;
    if (to === "fonts" && word === "f") this.fontNumber = value;
    else if (to === "shape" && shape) this.placeShape(word, value, shape.anchor);
    else if (to === "picture" && picture) {
      if (word === "picwgoal") picture.width = value / TWIPS_PER_POINT;
      else if (word === "pichgoal") picture.height = value / TWIPS_PER_POINT;
      else if (word === "picscalex") picture.scale[0] = value / 100;
      else if (word === "picscaley") picture.scale[1] = value / 100;
    } else if (to === "text") {
      // The stand-in that follows a \u takes the character's room, so the character itself takes none.
      const character = word === "u" ? "\u200b" : CHARACTERS.get(word);
      if (character) this.write(character, source);
      this.format(word, value);
      this.divide(word, value);
    }
  }
}

function flowOf(rtf: string): RtfFlow {
  const reader = new FlowReader();
  const spend = budget(MAX_ELEMENTS, "tooManyParts");
  const outer: Group[] = [];
  let starred = false;
  let source = 0;
  for (const token of tokens(rtf)) {
    source++;
    const isSkipped = reader.group.to === "skip";
    if (token.kind === "open") {
      spend();
      outer.push(reader.group);
      reader.group = { ...reader.group, onClose: undefined };
    } else if (token.kind === "bytes") {
      if (token.bytes) reader.write(token.bytes, source);
    } else if (token.kind !== "word") {
      reader.group.onClose?.();
      reader.group = outer.pop() ?? reader.group;
    } else if (!isSkipped && token.word !== "*") reader.control(token.word, token.value ?? 1, starred, source);
    starred = token.kind === "word" && token.word === "*";
  }
  reader.endParagraph(reader.group);
  const { page, body, boxed, background } = reader;
  return { section: { page, content: body.builder.content }, boxed, background };
}

/** Refuses a file with text under a shape. Returns a function that gives the colour behind a token's text. */
export async function groundsIn(rtf: string): Promise<(token: number, inBody: boolean) => Colour> {
  if (!rtf.includes("\\shp")) return (_, inBody) => (inBody ? WHITE : undefined);
  const { section, boxed, background } = flowOf(rtf);
  const onShapes = await checkFloats([section]);
  const backgroundFill = background && artFillOf(background);
  const paper = backgroundFill ? backgroundFill.colour : WHITE;
  return (token, inBody) => {
    const box = boxed.get(token);
    if (box) return artFillOf(box)?.colour;
    return inBody && !onShapes.has(token) ? paper : undefined;
  };
}
