// An .odt as text that flows down pages, with the shapes that float over it. Text is known by its paragraph.
import {
  type Float,
  type FlowItem,
  type FlowParagraph,
  type FlowRow,
  type Page,
  type Section,
  USUAL_PAGE,
} from "../layout/flow.js";
import type { Font } from "../layout/fonts.js";
import { lengthOf } from "../layout/lengths.js";
import type { ParagraphShape } from "../layout/typeset.js";
import { child, countOf, type Element, elements, find } from "../tree.js";
import { floatOf, isDrawn, type OdtContext } from "./odt-shapes.js";

type Property = (name: string) => string | undefined;

const USUAL_FONT: Font = { size: 12 };
const LIST_INDENT = 36;
const MOST_COLUMNS = 64;
const TAKES_NO_ROOM = /^(annotation|tracked-changes|note-body|ruby-text|desc|title|script|forms|image|.*-source)$/;
const ALIGNMENTS = new Map(
  Object.entries({ center: "centre", right: "right", end: "right", justify: "justify" } as const),
);

function fontOf(property: Property, outer: Font): Font {
  const size = property("font-size");
  const weight = property("font-weight");
  return {
    size: size?.endsWith("%") ? (outer.size * Number.parseFloat(size)) / 100 : (lengthOf(size) ?? outer.size),
    face: property("font-name") ?? outer.face,
    bold: weight ? weight === "bold" : outer.bold,
  };
}

function shapeOf(property: Property, indent: number): ParagraphShape {
  const line = property("line-height");
  return {
    align: ALIGNMENTS.get(property("text-align") ?? ""),
    left: lengthOf(property("margin-left")) ?? indent,
    right: lengthOf(property("margin-right")),
    firstLine: lengthOf(property("text-indent")),
    before: lengthOf(property("margin-top")),
    after: lengthOf(property("margin-bottom")),
    lineFactor: line?.endsWith("%") ? Number.parseFloat(line) / 100 : undefined,
    exactLine: lengthOf(line),
  };
}

const floatIn = (shape: Element, context: OdtContext): Float<Element> =>
  floatOf(shape, context, (parent) => itemsIn(parent, context));

function paragraphOf(p: Element, context: OdtContext, indent: number): FlowParagraph<Element> {
  const { styles } = context;
  const property = styles.propertiesOf(p, "paragraph");
  const [own] = styles.chain("paragraph", p.attributes["style-name"]);
  const paragraph: FlowParagraph<Element> = {
    ...shapeOf(property, indent),
    font: fontOf(styles.propertiesOf(p, "paragraph", "text"), USUAL_FONT),
    runs: [],
    floats: [],
    startsPage: property("break-before") === "page" || Boolean(own?.attributes["master-page-name"]),
    endsPage: property("break-after") === "page",
  };
  const visit = (node: Element | string, font: Font): void => {
    const write = (text: string) => paragraph.runs.push({ ...font, text, source: p });
    if (typeof node === "string") write(node.replace(/[ \t\n]+/g, " "));
    else if (node.name === "s") write(" ".repeat(countOf(node.attributes.c)));
    else if (node.name === "tab") write("\t");
    else if (node.name === "line-break") write("\n");
    else if (isDrawn(node, context)) {
      const float = floatIn(node, context);
      if (node.attributes["anchor-type"] === "as-char")
        paragraph.runs.push({ width: float.width, height: float.height, parts: () => float.parts });
      else paragraph.floats.push(float);
    } else if (!TAKES_NO_ROOM.test(node.name)) {
      const format = styles.propertiesOf(node, "text");
      if (format("display") === "none") return;
      const inner = fontOf(format, font);
      for (const next of node.children) visit(next, inner);
    }
  };
  for (const node of p.children) visit(node, paragraph.font);
  return paragraph;
}

function rowsOf(table: Element, context: OdtContext): FlowRow<Element>[] {
  const parts = find(table, ({ name }) => name === "table-column" || name === "table-row");
  const widths = parts
    .filter(({ name }) => name === "table-column")
    .slice(0, MOST_COLUMNS)
    .flatMap((column) => {
      const width = lengthOf(context.styles.propertiesOf(column, "table-column")("column-width")) ?? 0;
      return Array<number>(countOf(column.attributes["number-columns-repeated"])).fill(width);
    });
  return parts
    .filter(({ name }) => name === "table-row")
    .map((row) => {
      const property = context.styles.propertiesOf(row, "table-row");
      const cells = elements(row).flatMap((cell, column) => {
        if (cell.name !== "table-cell") return [];
        const spanned = widths.slice(column, column + countOf(cell.attributes["number-columns-spanned"]));
        return [{ width: spanned.reduce((sum, one) => sum + one, 0) || undefined, content: itemsIn(cell, context) }];
      });
      return { cells, leastHeight: lengthOf(property("row-height") ?? property("min-row-height")) };
    });
}

function itemsIn(parent: Element, context: OdtContext, indent = 0): FlowItem<Element>[] {
  return elements(parent).flatMap((element): FlowItem<Element>[] => {
    const { name, attributes } = element;
    if (TAKES_NO_ROOM.test(name) || attributes.display === "none") return [];
    if (name === "p" || name === "h") return [paragraphOf(element, context, indent)];
    if (name === "table") return rowsOf(element, context);
    if (!isDrawn(element, context)) return itemsIn(element, context, name === "list" ? indent + LIST_INDENT : indent);
    // A shape that is anchored to a page stands outside the paragraphs, and takes no line.
    const float = { ...floatIn(element, context), page: countOf(attributes["anchor-page-number"], 10_000) };
    return [{ font: USUAL_FONT, exactLine: 0, runs: [], floats: [float] }];
  });
}

/** The page that the document starts with. */
function pageOf(body: Element, shared: Element | undefined, { styles }: OdtContext): Page {
  const [first] = find(body, ({ name }) => name === "p" || name === "h");
  const chain = styles.chain("paragraph", first?.attributes["style-name"]);
  const name = chain.map(({ attributes }) => attributes["master-page-name"]).find(Boolean);
  const masters = find(shared, "master-page");
  const master = masters.find(({ attributes }) => attributes.name === name) ?? masters[0];
  const layout = find(shared, "page-layout").find(
    ({ attributes }) => attributes.name === master?.attributes["page-layout-name"],
  );
  const properties = child(layout, "page-layout-properties");
  const length = (key: string) => lengthOf(properties?.attributes[key]);
  // A header takes its room from the text, not from the margin.
  const header = child(layout, "header-style", "header-footer-properties")?.attributes;
  const headerHeight = child(master, "header") ? (lengthOf(header?.height ?? header?.["min-height"]) ?? 0) : 0;
  return {
    width: length("page-width") ?? USUAL_PAGE.width,
    height: length("page-height") ?? USUAL_PAGE.height,
    left: length("margin-left") ?? USUAL_PAGE.left,
    right: length("margin-right") ?? USUAL_PAGE.right,
    top: (length("margin-top") ?? USUAL_PAGE.top) + headerHeight,
    bottom: length("margin-bottom") ?? USUAL_PAGE.bottom,
    columns: countOf(child(properties, "columns")?.attributes["column-count"]),
  };
}

export const sectionOf = (body: Element, shared: Element | undefined, context: OdtContext): Section<Element> => ({
  page: pageOf(body, shared, context),
  content: itemsIn(body, context),
});
