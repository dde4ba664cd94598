// Reads the slides of a presentation that are shown, each below its title.
import {
  type Block,
  hasText,
  labelled,
  type Paragraph,
  partsOf,
  type Reading,
  type Span,
  table,
  textOf,
} from "../blocks.js";
import { layoutBudget, SEE_THROUGH, textBudget } from "../layout/covers.js";
import { areaOf } from "../layout/outlines.js";
import { render } from "../render.js";
import { inSymbolFont } from "../symbols.js";
import { child, type Element, elements, find, textIn } from "../tree.js";
import { type Run, withoutUnseen } from "../unseen.js";
import { type Archive, isTrue, targetsOf } from "./archive.js";
import { paletteOf } from "./palette.js";
import { pictureFilesIn } from "./picture-files.js";
import { type Drawn, drawnIn, holdsText, points } from "./shapes.js";
import { type Design, Designs, placeholderOf } from "./slide-design.js";
import { hiddenOn } from "./slide-hidden.js";
import { listLabeller } from "./slide-lists.js";
import { inSlideOrder } from "./slide-order.js";
import { SlidePictures, withPictures } from "./slide-pictures.js";

interface Slide extends Pick<Design, "links" | "textStylesOf"> {
  /** The paragraphs and runs that cannot be read. */
  hidden: Set<Element>;
}

const INSERTED_SYMBOLS = /[\uf020-\uf0ff]+/g;

const isTitle = (shape: Element) => /^(title|ctrTitle)$/.test(placeholderOf(shape) ?? "");
/** The footer, the header, the date or the slide's number. */
const isMargin = (shape: Element) => /^(ftr|hdr|dt|sldNum)$/.test(placeholderOf(shape) ?? "");
const isMergedAway = ({ attributes }: Element) => isTrue(attributes.hMerge) || isTrue(attributes.vMerge);

function shiftOf(baseline: string): Span["shift"] {
  const rise = Number.parseInt(baseline, 10);
  if (rise > 0) return "super";
  return rise < 0 ? "sub" : undefined;
}

/** A run has one font for its letters, and another for the characters that were inserted as symbols. */
function shownText(text: string, format: Element | undefined): string {
  const isSymbolFont = (role: string) => child(format, role)?.attributes.typeface === "Symbol";
  if (isSymbolFont("latin")) return inSymbolFont(text);
  return isSymbolFont("sym") ? text.replace(INSERTED_SYMBOLS, inSymbolFont) : text;
}

function runOf(run: Element, { links, hidden }: Slide): Run {
  if (run.name === "br") return { text: "\n" };
  const format = child(run, "rPr");
  const { baseline = "0", strike = "noStrike" } = format?.attributes ?? {};
  return {
    text: shownText(textIn(child(run, "t")), format),
    shift: shiftOf(baseline),
    href: links.get(child(format, "hlinkClick")?.attributes["r:id"]),
    unseen: strike !== "noStrike" || hidden.has(run),
  };
}

function spansOf(paragraph: Element, slide: Slide): Span[] {
  if (slide.hidden.has(paragraph)) return [];
  return withoutUnseen(elements(paragraph).map((run) => runOf(run, slide)));
}

/** The paragraphs of a shape or of a table's cell. */
function paragraphs(owner: Element, slide: Slide): Paragraph[] {
  const labelOf = listLabeller(owner, slide.textStylesOf(owner));
  return elements(child(owner, "txBody"), "p").map((p) => {
    const spans = spansOf(p, slide);
    // An empty paragraph takes no number, but one that is covered or struck out does.
    return labelled(spans, holdsText(p) ? labelOf(p) : undefined);
  });
}

function shapeBlocks(shape: Element, slide: Slide): Block[] {
  const cellBlocks = (cell: Element) => (isMergedAway(cell) ? [] : paragraphs(cell, slide));
  const rows = find(shape, "tr").map((row) => elements(row, "tc").map(cellBlocks));
  return [...paragraphs(shape, slide), ...table(rows)];
}

function titleOf(shapes: Element[], slide: Slide): Span[] {
  const lines = shapes.filter(isTitle).flatMap((shape) => elements(child(shape, "txBody"), "p"));
  return lines.flatMap((p) => [...spansOf(p, slide), { text: " " }]);
}

/** A shape with nothing to read has no say in the order of the others. */
function contentOf(drawn: Drawn[], slide: Slide): Map<Drawn, Block[]> {
  const content = new Map<Drawn, Block[]>();
  for (const shape of drawn) {
    if (isTitle(shape.element) || isMargin(shape.element)) continue;
    const blocks = shapeBlocks(shape.element, slide);
    if (blocks.flatMap(partsOf).some(hasText)) content.set(shape, blocks);
  }
  return content;
}

/** Whether a shape is parked beside the slide, where the audience does not see it. */
function isOffSlide({ frame }: Drawn, size: Element | undefined): boolean {
  const [left, top, right, bottom] = areaOf(frame, "box").box;
  return right < 0 || bottom < 0 || left > points(size?.attributes.cx) || top > points(size?.attributes.cy);
}

export async function readPptx(archive: Archive, path: string, root: Element): Promise<Reading> {
  const targets = await targetsOf(archive, path);
  const designs = new Designs(archive, path, root);
  const spendWork = layoutBudget();
  const spendText = textBudget();
  const { cx, cy } = child(root, "sldSz")?.attributes ?? {};
  const pictures = new SlidePictures(pictureFilesIn(archive), { width: points(cx), height: points(cy) });
  const blocks: Block[][] = [];
  const marginShapes: Element[][] = [];

  for (const { attributes } of elements(child(root, "sldIdLst"))) {
    const slidePath = targets.get(attributes["r:id"]) ?? "";
    const slide = await archive.xml(slidePath);
    if (!isTrue(slide.attributes.show ?? "1")) continue;
    for (const text of find(slide, "t")) spendText(textIn(text).length);
    const design = await designs.of(slidePath, slide);
    const drawn = drawnIn(slide, design).filter((shape) => !isOffSlide(shape, child(root, "sldSz")));
    const context = { ...design, hidden: await hiddenOn(slide, drawn, design, spendWork) };
    const shapes = drawn.map(({ element }) => element);
    const isFirstSlide = blocks.length === 0;
    blocks.push([{ spans: titleOf(shapes, context), heading: isFirstSlide ? 1 : 2 }]);
    const content = contentOf(drawn, context);
    const ordered = inSlideOrder([...content.keys()], design, spendWork);
    blocks.push(withPictures(ordered, content, pictures.on(slide, drawn, design)));
    marginShapes.push(shapes.filter(isMargin));
  }
  // Layouts and masters show their own shapes on each slide, but not their placeholders.
  for (const template of designs.templates.values()) {
    const drawn = drawnIn(template.root, { palette: paletteOf(undefined), picture: () => SEE_THROUGH });
    marginShapes.push(drawn.map(({ element }) => element).filter((shape) => !placeholderOf(shape)));
  }
  const plain: Slide = { links: new Map(), textStylesOf: () => [], hidden: new Set() };
  const margins = marginShapes.flat().flatMap((shape) => shapeBlocks(shape, plain).flatMap(partsOf));
  return render(blocks.flat(), margins.map(textOf), pictures.finish());
}
