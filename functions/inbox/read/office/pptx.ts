import { type Block, hasText, type Paragraph, partsOf, type Source, type Span, table, textOf } from "../blocks.js";
import { alike, type Colour } from "../colours.js";
import { refusal } from "../limits.js";
import { render } from "../render.js";
import { child, countOf, type Element, elements, find, textIn } from "../tree.js";
import { type Archive, isTrue, targetsOf } from "./archive.js";
import { isBlackBar, type Palette, paletteOf } from "./drawings.js";

interface Slide {
  links: Map<string | undefined, string>;
  palette: Palette;
}

const TEXT_COLOUR: Element = {
  name: "",
  attributes: {},
  children: [{ name: "schemeClr", attributes: { val: "tx1" }, children: [] }],
};

const about = (shape: Element) => elements(shape).find(({ name }) => name.startsWith("nv"));
const placeholderOf = (shape: Element) => {
  const placeholder = child(about(shape), "nvPr", "ph");
  return placeholder && (placeholder.attributes.type ?? "body");
};
const isTitle = (shape: Element) => /^(title|ctrTitle)$/.test(placeholderOf(shape) ?? "");
const isEdge = (shape: Element) => /^(ftr|hdr|dt|sldNum)$/.test(placeholderOf(shape) ?? "");

function spansOf(paragraph: Element, { links, palette }: Slide, ground: Colour): Span[] {
  return elements(paragraph).flatMap((run): Span[] => {
    if (run.name === "br") return [{ text: "\n" }];
    const { baseline = "0", strike = "noStrike" } = child(run, "rPr")?.attributes ?? {};
    const raised = Number.parseInt(baseline, 10);
    const href = links.get(child(run, "rPr", "hlinkClick")?.attributes["r:id"]);
    const shift = raised > 0 ? "super" : raised < 0 ? "sub" : undefined;
    const fill = child(run, "rPr", "solidFill");
    const marker = palette(child(run, "rPr", "highlight"));
    const unseen = marker ? alike(palette(fill ?? TEXT_COLOUR), marker) : alike(palette(fill), ground);
    return strike === "noStrike" && !unseen ? [{ text: textIn(child(run, "t")), shift, href }] : [];
  });
}

function paragraphs(owner: Element, slide: Slide): Paragraph[] {
  const fill = child(owner, "spPr", "solidFill") ?? child(owner, "tcPr", "solidFill");
  const counts: number[] = [];
  return elements(child(owner, "txBody"), "p").map((p) => {
    const format = child(p, "pPr");
    const spans = spansOf(p, slide, slide.palette(fill));
    const depth = Math.min(Math.abs(Math.trunc(Number(format?.attributes.lvl)) || 0), 8);
    const numbering = child(format, "buAutoNum");
    if (!hasText(spans)) return { spans };
    const number = numbering && (counts[depth] ?? countOf(numbering.attributes.startAt, 1e6) - 1) + 1;
    counts.length = depth;
    if (number) counts[depth] = number;
    const listed =
      numbering || child(format, "buChar") || (placeholderOf(owner) === "body" && !child(format, "buNone"));
    return { spans, item: listed ? { depth, number } : undefined };
  });
}

function shapeBlocks(shape: Element, slide: Slide): Block[] {
  const rows = find(shape, "tr").map((tr) =>
    elements(tr, "tc").map((tc) =>
      isTrue(tc.attributes.hMerge) || isTrue(tc.attributes.vMerge) ? [] : paragraphs(tc, slide),
    ),
  );
  return [...paragraphs(shape, slide), ...table(rows)];
}

/** Where a shape starts and ends along an axis. Not a number if it takes its place from the layout. */
function extentOf(shape: Element, axis: string): [number, number] {
  const frame = child(shape, "spPr", "xfrm") ?? child(shape, "grpSpPr", "xfrm") ?? child(shape, "xfrm");
  const start = Number(child(frame, "off")?.attributes[axis]);
  return [start, start + Number(child(frame, "ext")?.attributes[`c${axis}`])];
}

/** Whether a shape is parked beside the slide, where the audience does not see it. */
const isOffSlide = (shape: Element, size: Element): boolean =>
  ["x", "y"].some(
    (axis) => extentOf(shape, axis)[1] < 0 || extentOf(shape, axis)[0] > Number(size.attributes[`c${axis}`]),
  );

const isApart = (a: Element, b: Element): boolean =>
  ["x", "y"].some(
    (axis) => extentOf(a, axis)[1] <= extentOf(b, axis)[0] || extentOf(b, axis)[1] <= extentOf(a, axis)[0],
  );

/** Whether a black bar is drawn over a shape with text. Which words it hides depends on how the text is laid out. */
function hasBlackBar(shapes: Element[], palette: Palette): boolean {
  const written: Element[] = [];
  return shapes.some((shape) => {
    if (find(shape, "t").some((text) => textIn(text).trim())) written.push(shape);
    return isBlackBar(shape, palette) && written.slice(-200).some((below) => !isApart(shape, below));
  });
}

/** The shapes shown, with groups opened. Places inside a group are not the slide's, so `size` stops there. */
function shapesOf(parent: Element, size?: Element): Element[] {
  return find(parent, ({ name }) => /^(sp|grpSp|graphicFrame|Fallback)$/.test(name))
    .filter((shape) => shape.name !== "Fallback" && !isTrue(child(about(shape), "cNvPr")?.attributes.hidden))
    .filter((shape) => !size || !isOffSlide(shape, size))
    .flatMap((shape) => (shape.name === "grpSp" ? shapesOf(shape) : [shape]));
}

export async function readPptx(archive: Archive, path: string, root: Element): Promise<Source> {
  const targets = await targetsOf(archive, path);
  const palette = paletteOf(
    (await archive.related(path, "theme"))[0],
    find((await archive.related(path, "slideMaster"))[0], "clrMap")[0],
  );
  const blocks: Block[][] = [];
  const edges: Element[][] = [];
  const templates = new Set<string>();
  const noteTemplates = async (part: string, type: string) => {
    for (const relation of await archive.relations(part)) if (relation.type === type) templates.add(relation.target);
  };

  for (const { attributes } of elements(child(root, "sldIdLst"))) {
    const slidePath = targets.get(attributes["r:id"]) ?? "";
    const slide = await archive.xml(slidePath);
    if (!isTrue(slide.attributes.show ?? "1")) continue;
    const context = { links: await targetsOf(archive, slidePath), palette };
    const shapes = shapesOf(slide, child(root, "sldSz"));
    if (hasBlackBar(shapes, palette)) throw refusal("blackBar");
    const title = shapes.filter(isTitle).flatMap((shape) => paragraphs(shape, context));
    blocks.push(
      [{ spans: title.flatMap(({ spans }) => [...spans, { text: " " }]), heading: blocks.length === 0 ? 1 : 2 }],
      shapes.filter((shape) => !isTitle(shape) && !isEdge(shape)).flatMap((shape) => shapeBlocks(shape, context)),
    );
    edges.push(shapes.filter(isEdge));
    await noteTemplates(slidePath, "slideLayout");
  }
  // Layouts and masters show their own shapes on each slide, but not their placeholders.
  for (const template of templates) {
    edges.push(shapesOf(await archive.xml(template)).filter((shape) => !placeholderOf(shape)));
    await noteTemplates(template, "slideMaster");
  }
  const margins = edges.flat().flatMap((shape) => shapeBlocks(shape, { links: new Map(), palette }).flatMap(partsOf));
  return render(blocks.flat(), margins.map(textOf));
}
