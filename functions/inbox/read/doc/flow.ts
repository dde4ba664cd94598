// A .doc as text that flows down pages, with the shapes that float over it. Text is known by its place in the file's text.
import { type Colour, WHITE } from "../colours.js";
import { checkFloats } from "../layout/floats.js";
import {
  type Float,
  FlowBuilder,
  type FlowItem,
  type FlowParagraph,
  type Page,
  TWIPS_PER_POINT,
} from "../layout/flow.js";
import type { Font } from "../layout/fonts.js";
import { artFillOf, artFloatOf } from "../layout/office-art.js";
import type { InlinePicture, ParagraphShape } from "../layout/typeset.js";
import { budget, MAX_CHARACTERS } from "../limits.js";
import { afterWordLength, ranges, type Streams, structure } from "./binary.js";
import { CharacterFormat } from "./character.js";
import { facesIn } from "./fonts.js";
import { type Properties, properties, STYLE, signed } from "./properties.js";
import { anchorsIn, type DocShape, shapesIn } from "./shapes.js";
import type { StyleSheet } from "./styles.js";
import { MARK } from "./text.js";

export interface DocText {
  text: string;
  characterAt(at: number): Properties;
  paragraphAt(at: number): Properties;
  styles: StyleSheet;
  bodyEnd: number;
  textBoxesStart: number;
}

type Property = (code: number) => number | undefined;

const TABLES = { sections: 0xca, textBoxes: 0x25a };
const CHARACTER = { size: 0x4a43, font: 0x4a4f, picture: 0x6a03 };
const PARAGRAPH = { before: 0xa413, after: 0xa414, line: 0x6412, startsPage: 0x2407, inTable: 0x2416, rowEnd: 0x2417 };
/** Each of these has a newer code and an older one. */
const INDENTS = { left: [0x845e, 0x840f], right: [0x845d, 0x840e], firstLine: [0x8460, 0x8411] };
const ALIGNMENT = [0x2461, 0x2403];
const ALIGNMENTS = [undefined, "centre", "right", "justify"] as const;
const FRAME_POSITION = 0x261b;
const ROW_HEIGHT = 0x9407;
const SECTION = { width: 0xb01f, height: 0xb020, left: 0xb021, right: 0xb022, top: 0x9023, bottom: 0x9024 };
/** What a section is like where it does not say, in twips. */
const USUAL_SECTION = { width: 12_240, height: 15_840, left: 1800, right: 1800, top: 1440, bottom: 1440 };
const SINGLE_SPACING = 240;

const fromTwips = (value?: number) => signed(value) / TWIPS_PER_POINT;

function pageOf(streams: Streams): Page {
  const place = ranges(structure(streams, TABLES.sections), 12)[0]?.record.readInt32LE(2) ?? -1;
  const bytes = place < 0 ? Buffer.alloc(0) : afterWordLength(streams.word, place);
  const set = properties(bytes);
  const length = (name: keyof typeof SECTION) => Math.abs(fromTwips(set.get(SECTION[name]) ?? USUAL_SECTION[name]));
  return {
    width: length("width"),
    height: length("height"),
    left: length("left"),
    right: length("right"),
    top: length("top"),
    bottom: length("bottom"),
  };
}

function shapeOf(property: Property): ParagraphShape {
  const either = (codes: number[]) => codes.map(property).find((value) => value !== undefined);
  // The lower half is the height of a line. The upper half says whether that is a multiple of the usual one.
  const line = signed(property(PARAGRAPH.line));
  const isMultiple = (property(PARAGRAPH.line) ?? 0) >>> 16 === 1;
  return {
    align: ALIGNMENTS[either(ALIGNMENT) ?? 0],
    left: fromTwips(either(INDENTS.left)),
    right: fromTwips(either(INDENTS.right)),
    firstLine: fromTwips(either(INDENTS.firstLine)),
    before: fromTwips(property(PARAGRAPH.before)),
    after: fromTwips(property(PARAGRAPH.after)),
    lineFactor: isMultiple && line > 0 ? line / SINGLE_SPACING : undefined,
    exactLine: line < 0 ? -line / TWIPS_PER_POINT : undefined,
  };
}

/** The size of a picture in a line, from its header (a PICF): twips, and then thousandths to scale them by. */
function pictureAt(place: number | undefined, { data }: Streams): InlinePicture {
  if (place === undefined || !data || place + 36 > data.length) return { width: 0, height: 0 };
  const scaled = (at: number) => (fromTwips(data.readUInt16LE(place + at)) * data.readUInt16LE(place + at + 4)) / 1000;
  return { width: scaled(28), height: scaled(30) };
}

/** Returns a function that gives the paragraphs and rows of a stretch of the text. */
function itemReader(streams: Streams, doc: DocText) {
  const faces = facesIn(streams);
  // Several shapes may name the same text box.
  const spend = budget(5 * MAX_CHARACTERS, "tooLong");

  function paragraphOf(start: number, end: number, floats: Map<number, Float<number>>): FlowParagraph<number> {
    const own = doc.paragraphAt(end);
    const property: Property = (code) => own.get(code) ?? doc.styles.property(own.get(STYLE), code);
    const formatAt = (at: number, code: number) => doc.characterAt(at).get(code) ?? property(code);
    const characterFormatAt = (at: number) => new CharacterFormat(doc.characterAt(at), own, doc.styles);
    const fontAt = (at: number): Font => ({
      size: (formatAt(at, CHARACTER.size) ?? 20) / 2,
      face: faces[formatAt(at, CHARACTER.font) ?? 0],
      bold: characterFormatAt(at).isBold(),
    });
    const paragraph: FlowParagraph<number> = { ...shapeOf(property), font: fontAt(end), runs: [], floats: [] };
    paragraph.startsPage = property(PARAGRAPH.startsPage) === 1;
    paragraph.isFramed = property(FRAME_POSITION) !== undefined;
    paragraph.endsPage = doc.text[end] === MARK.pageBreak;

    let inInstruction = false;
    for (let at = start; at < end; at++) {
      const character = doc.text.charAt(at);
      const float = floats.get(at);
      const takesNoRoom = characterFormatAt(at).isRemoved();
      if (character === MARK.fieldStart) inInstruction = true;
      else if (character === MARK.fieldResult || character === MARK.fieldEnd) inInstruction = false;
      else if (float) paragraph.floats.push(float);
      else if (inInstruction || takesNoRoom) continue;
      else if (character === MARK.picture) paragraph.runs.push(pictureAt(formatAt(at, CHARACTER.picture), streams));
      else if (character === MARK.lineBreak) paragraph.runs.push({ ...fontAt(at), text: "\n", source: at });
      else if (character >= " " || character === "\t")
        paragraph.runs.push({ ...fontAt(at), text: character, source: at });
    }
    return paragraph;
  }

  return (from: number, to: number, floats = new Map<number, Float<number>>()): FlowItem<number>[] => {
    const builder = new FlowBuilder<number>();
    let start = from;
    for (let end = from; end < Math.min(to, doc.text.length); end++) {
      spend();
      const mark = doc.text[end];
      if (mark !== MARK.paragraphEnd && mark !== MARK.cellEnd && mark !== MARK.pageBreak) continue;
      const own = doc.paragraphAt(end);
      if (own.get(PARAGRAPH.rowEnd)) builder.endRow(own.cellEdges ?? [], Math.abs(fromTwips(own.get(ROW_HEIGHT))));
      else {
        builder.addParagraph(paragraphOf(start, end, floats), Boolean(own.get(PARAGRAPH.inTable)));
        if (mark === MARK.cellEnd) builder.endCell();
      }
      start = end + 1;
    }
    return builder.content;
  };
}

const withMembers = (shape: DocShape): DocShape[] => [shape, ...shape.members.flatMap(withMembers)];

/** Refuses a file with text under a shape. Returns a function that gives the colour behind a place in the text. */
export async function groundsIn(streams: Streams, doc: DocText): Promise<(at: number) => Colour> {
  const itemsBetween = itemReader(streams, doc);
  const textBoxes = ranges(structure(streams, TABLES.textBoxes), 22);
  const stretchOf = (textBox: number) => {
    const { start = 0, end = 0 } = textBoxes[textBox - 1] ?? {};
    return [doc.textBoxesStart + start, Math.min(doc.textBoxesStart + end, doc.text.length)] as const;
  };
  const anchors = anchorsIn(streams);
  const { shapes, background } = shapesIn(streams, (textBox) => itemsBetween(...stretchOf(textBox)));
  const byId = new Map(shapes.map((shape, order) => [shape.id, { shape, order }]));

  const floats = new Map<number, Float<number>>();
  const inBoxes = new Map<number, Colour>();
  for (const [at, anchor] of anchors) {
    const { shape, order = 0 } = byId.get(anchor.id) ?? {};
    if (!shape) continue;
    byId.delete(anchor.id);
    floats.set(at, artFloatOf(shape, { ...anchor, order }));
    for (const box of withMembers(shape)) {
      const [start, end] = stretchOf(box.textBox);
      const colour = artFillOf(box)?.colour;
      for (let inside = start; inside < end; inside++) inBoxes.set(inside, colour);
    }
  }
  const sections = floats.size > 0 ? [{ page: pageOf(streams), content: itemsBetween(0, doc.bodyEnd, floats) }] : [];
  const onShapes = await checkFloats(sections);
  const backgroundFill = background && artFillOf(background);
  const paper = backgroundFill ? backgroundFill.colour : WHITE;
  return (at) => {
    if (at >= doc.bodyEnd) return inBoxes.get(at);
    return onShapes.has(at) ? undefined : paper;
  };
}
