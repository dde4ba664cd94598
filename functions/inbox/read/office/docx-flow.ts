// A .docx as text that flows down pages, with the shapes that float over it. Text is known by its paragraph.

import { type Spend, textBudget } from "../layout/covers.js";
import {
  alignmentNamed,
  type Float,
  type FlowItem,
  type FlowParagraph,
  type FlowRow,
  originNamed,
  type Page,
  type Part,
  type Position,
  type Section,
  TWIPS_PER_POINT,
  USUAL_PAGE,
} from "../layout/flow.js";
import type { Font } from "../layout/fonts.js";
import { type ParagraphShape, stacked } from "../layout/typeset.js";
import { child, countOf, type Element, elements, find, nearest, textIn } from "../tree.js";
import { isTrue } from "./archive.js";
import { isOn, type Styles, settingOf } from "./docx-styles.js";
import { isPicture, penOf } from "./drawn-pictures.js";
import { type Drawn, drawnIn, inkIn, type Paints, points } from "./shapes.js";
import { isVmlShape, vmlFloatOf, vmlInlineOf } from "./vml.js";

export interface FlowContext extends Paints {
  styles: Styles;
  theme: Element | undefined;
  /** By the id of their relation. */
  headers: Map<string | undefined, Element>;
  /** Set to include ink, which counts as hiding a picture but not as hiding text. */
  withInk?: boolean;
}

const USUAL_SIZE = 10;
const SINGLE_SPACING = 240;
const TAKES_NO_ROOM = /^(del|moveFrom|Fallback|rt|pPr|rPr)$/;
const ALIGNMENTS = new Map(
  Object.entries({ center: "centre", right: "right", end: "right", both: "justify" } as const),
);

function fromTwips(value: string | undefined): number | undefined {
  const twips = Number(value);
  return Number.isFinite(twips) ? twips / TWIPS_PER_POINT : undefined;
}

function fontOf(chain: Element[], { theme }: FlowContext): Font {
  const fonts = chain.map((one) => child(one, "rPr", "rFonts")?.attributes);
  const { ascii, asciiTheme } = fonts.find((one) => one?.ascii ?? one?.asciiTheme) ?? {};
  const role = asciiTheme?.startsWith("major") ? "majorFont" : "minorFont";
  return {
    size: Number(nearest(chain, "rPr", "sz")?.attributes.val) / 2 || USUAL_SIZE,
    bold: isOn(nearest(chain, "rPr", "b")),
    face: asciiTheme ? child(theme, "themeElements", "fontScheme", role, "latin")?.attributes.typeface : ascii,
  };
}

function shapeOf(chain: Element[]): ParagraphShape {
  const setting = (name: string, key: string) =>
    chain.map((one) => child(one, "pPr", name)?.attributes[key]).find((value) => value !== undefined);
  const length = (name: string, key: string) => fromTwips(setting(name, key));
  const line = Number(setting("spacing", "line")) || SINGLE_SPACING;
  const rule = setting("spacing", "lineRule") ?? "auto";
  const isListItem = nearest(chain, "pPr", "numPr") !== undefined;
  const isTight = isOn(nearest(chain, "pPr", "contextualSpacing")) && isListItem;
  return {
    align: ALIGNMENTS.get(setting("jc", "val") ?? ""),
    left: length("ind", "left") ?? length("ind", "start") ?? (isListItem ? 36 : 0),
    right: length("ind", "right") ?? length("ind", "end"),
    firstLine: length("ind", "firstLine"),
    before: isTight ? 0 : length("spacing", "before"),
    after: isTight ? 0 : length("spacing", "after"),
    lineFactor: rule === "auto" ? line / SINGLE_SPACING : undefined,
    exactLine: rule === "exact" ? line / TWIPS_PER_POINT : undefined,
  };
}

function positionOf(position: Element | undefined): Position {
  return {
    from: originNamed(position?.attributes.relativeFrom),
    align: alignmentNamed(textIn(child(position, "align"))),
    offset: points(textIn(child(position, "posOffset"))) || 0,
  };
}

function sizeOf(drawing: Element): { width: number; height: number } {
  const [extent] = find(drawing, ({ name, attributes }) => name === "extent" || (name === "ext" && "cx" in attributes));
  return { width: points(extent?.attributes.cx) || 0, height: points(extent?.attributes.cy) || 0 };
}

const contentOf = (shape: Element, context: FlowContext) => itemsIn(find(shape, "txbxContent")[0], context);

const isHidden = (holder: Element) => isTrue(child(holder, "docPr")?.attributes.hidden);

/** The shapes that an <anchor> or an <inline> shows. */
export function drawnAt(holder: Element, paints: Paints): Drawn[] {
  return isHidden(holder) ? [] : drawnIn(holder, { ...paints, anchored: sizeOf(holder) });
}

function partsOf(holder: Element, context: FlowContext): Part<Element>[] {
  const ink = context.withInk && !isHidden(holder) ? inkIn(holder, { ...context, anchored: sizeOf(holder) }) : [];
  return [...drawnAt(holder, context), ...ink].map((shape) => {
    const source = shape.element;
    const figure = isPicture(source) ? { source, isPicture: true } : { source, isPicture: false, pen: penOf(source) };
    return { ...shape, figure, content: contentOf(source, context) };
  });
}

function floatOf(anchor: Element, context: FlowContext): Float<Element> {
  const size = sizeOf(anchor);
  const unwrapped = isTrue(anchor.attributes.behindDoc) ? "behind" : "front";
  return {
    ...size,
    across: positionOf(find(anchor, "positionH")[0]),
    down: positionOf(find(anchor, "positionV")[0]),
    layer: child(anchor, "wrapNone") ? unwrapped : child(anchor, "wrapTopAndBottom") ? "below" : "around",
    order: Number(anchor.attributes.relativeHeight) || 0,
    parts: partsOf(anchor, context),
  };
}

/** One paragraph, or more if there are page breaks in it. */
function paragraphsOf(p: Element, context: FlowContext): FlowParagraph<Element>[] {
  const chain = [...context.styles.chain(p), ...context.styles.defaults];
  const markFormat = elements(p, "pPr");
  const blank = { ...shapeOf(chain), font: fontOf([...markFormat, ...chain], context) };
  const isFramed = nearest(chain, "pPr", "framePr") !== undefined;
  const startsPage = isOn(nearest(chain, "pPr", "pageBreakBefore"));
  let paragraph: FlowParagraph<Element> = { ...blank, runs: [], floats: [], startsPage, isFramed };
  const paragraphs = [paragraph];

  const visit = (element: Element, font: Font): void => {
    const { name, attributes } = element;
    const write = (text: string) => paragraph.runs.push({ ...font, text, source: p });
    if (TAKES_NO_ROOM.test(name)) return;
    if (name === "t") write(textIn(element));
    else if (name === "tab") write("\t");
    else if (name === "br" && attributes.type !== "page") write("\n");
    else if (name === "br") {
      paragraph = { ...blank, runs: [], floats: [], startsPage: true };
      paragraphs.push(paragraph);
    } else if (name === "inline") paragraph.runs.push({ ...sizeOf(element), parts: () => partsOf(element, context) });
    else if (name === "anchor") paragraph.floats.push(floatOf(element, context));
    else if (isVmlShape(element)) {
      const textBoxOf = (shape: Element) => contentOf(shape, context);
      const float = vmlFloatOf(element, context, textBoxOf);
      if (float) paragraph.floats.push(float);
      else paragraph.runs.push(vmlInlineOf(element, context, textBoxOf));
    } else if (name === "r") {
      const format = [...context.styles.chain(element), ...chain];
      if (isOn(nearest(format, "rPr", "vanish"))) return;
      const own = fontOf(format, context);
      for (const inner of elements(element)) visit(inner, own);
    } else for (const inner of elements(element)) visit(inner, font);
  };
  for (const element of elements(p)) visit(element, blank.font);
  return paragraphs;
}

function rowsOf(tbl: Element, context: FlowContext): FlowRow<Element>[] {
  const grid = elements(child(tbl, "tblGrid")).map(({ attributes }) => fromTwips(attributes.w) ?? 0);
  return find(tbl, "tr").map((tr) => {
    let column = 0;
    const cells = find(tr, "tc").map((tc) => {
      const first = column;
      column += countOf(settingOf(tc, "tcPr", "gridSpan"));
      const width = grid.slice(first, column).reduce((sum, one) => sum + one, 0);
      // Some programs write a grid of token widths, and leave it to Word to fit the columns.
      return { width: width > 10 ? width : undefined, content: itemsIn(tc, context) };
    });
    return { cells, leastHeight: fromTwips(settingOf(tr, "trPr", "trHeight")) };
  });
}

const blocksIn = (parent: Element | undefined) => find(parent, ({ name }) => name === "p" || name === "tbl");
const itemsOf = (block: Element, context: FlowContext): FlowItem<Element>[] =>
  block.name === "p" ? paragraphsOf(block, context) : rowsOf(block, context);
const itemsIn = (parent: Element | undefined, context: FlowContext): FlowItem<Element>[] =>
  blocksIn(parent).flatMap((block) => itemsOf(block, context));

function heightOf(items: FlowItem<Element>[], width: number): number {
  const heightOfItem = (item: FlowItem<Element>): number => {
    if (!("cells" in item)) return (item.before ?? 0) + stacked([item], { width }, 0).height + (item.after ?? 0);
    const heights = item.cells.map((cell) => heightOf(cell.content, cell.width ?? width / item.cells.length));
    return heights.reduce((most, height) => Math.max(most, height), item.leastHeight ?? 0);
  };
  return items.reduce((sum, item) => sum + heightOfItem(item), 0);
}

/** A header that is higher than its margin, as a letterhead is, pushes the text down. */
function belowHeader(page: Page, settings: Element | undefined, context: FlowContext, spend: Spend): Page {
  const type = isOn(child(settings, "titlePg")) ? "first" : "default";
  const reference = elements(settings, "headerReference").find(({ attributes }) => attributes.type === type);
  const header = reference && context.headers.get(reference.attributes["r:id"]);
  if (!header) return page;
  spend(textIn(header).length + find(header, "p").length);
  const headerTop = fromTwips(child(settings, "pgMar")?.attributes.header) ?? 0;
  const height = heightOf(itemsIn(header, context), page.width - page.left - page.right);
  return { ...page, top: Math.max(page.top, headerTop + height) };
}

function pageOf(settings: Element | undefined): Page {
  const size = child(settings, "pgSz")?.attributes;
  const margin = (side: "left" | "right" | "top" | "bottom") =>
    Math.abs(fromTwips(child(settings, "pgMar")?.attributes[side]) ?? USUAL_PAGE[side]);
  return {
    width: fromTwips(size?.w) ?? USUAL_PAGE.width,
    height: fromTwips(size?.h) ?? USUAL_PAGE.height,
    left: margin("left"),
    right: margin("right"),
    top: margin("top"),
    bottom: margin("bottom"),
    columns: countOf(child(settings, "cols")?.attributes.num),
  };
}

export function sectionsOf(document: Element, context: FlowContext): Section<Element>[] {
  const spend = textBudget();
  const sections: Section<Element>[] = [];
  let items: FlowItem<Element>[][] = [];
  // A section's settings come at its end.
  const endSection = (settings: Element | undefined) => {
    const sharesPage = settingOf(settings, "type") === "continuous";
    sections.push({ page: belowHeader(pageOf(settings), settings, context, spend), content: items.flat(), sharesPage });
    items = [];
  };
  for (const block of blocksIn(document)) {
    items.push(itemsOf(block, context));
    const settings = child(block, "pPr", "sectPr");
    if (settings) endSection(settings);
  }
  endSection(child(document, "body", "sectPr"));
  return sections;
}
