import { type Block, hasText, type Paragraph, partsOf, type Source, type Span, table, textOf } from "../blocks.js";
import { render } from "../render.js";
import { child, countOf, type Element, elements, find, textIn } from "../tree.js";
import { type Archive, isTrue, targetsOf } from "./archive.js";

type Links = Map<string | undefined, string>;

const about = (shape: Element) => elements(shape).find(({ name }) => name.startsWith("nv"));
const placeholderOf = (shape: Element) => {
  const placeholder = child(about(shape), "nvPr", "ph");
  return placeholder && (placeholder.attributes.type ?? "body");
};
const isTitle = (shape: Element) => /^(title|ctrTitle)$/.test(placeholderOf(shape) ?? "");
const isEdge = (shape: Element) => /^(ftr|hdr|dt|sldNum)$/.test(placeholderOf(shape) ?? "");

function spansOf(paragraph: Element, links: Links): Span[] {
  return elements(paragraph).flatMap((run): Span[] => {
    if (run.name === "br") return [{ text: "\n" }];
    const { baseline = "0", strike = "noStrike" } = child(run, "rPr")?.attributes ?? {};
    const raised = Number.parseInt(baseline, 10);
    const href = links.get(child(run, "rPr", "hlinkClick")?.attributes["r:id"]);
    const shift = raised > 0 ? "super" : raised < 0 ? "sub" : undefined;
    return strike === "noStrike" ? [{ text: textIn(child(run, "t")), shift, href }] : [];
  });
}

function paragraphs(owner: Element, links: Links): Paragraph[] {
  const counts: number[] = [];
  return elements(child(owner, "txBody"), "p").map((p) => {
    const format = child(p, "pPr");
    const spans = spansOf(p, links);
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

function shapeBlocks(shape: Element, links: Links): Block[] {
  const rows = find(shape, "tr").map((tr) =>
    elements(tr, "tc").map((tc) =>
      isTrue(tc.attributes.hMerge) || isTrue(tc.attributes.vMerge) ? [] : paragraphs(tc, links),
    ),
  );
  return [...paragraphs(shape, links), ...table(rows)];
}

/** Whether a shape is parked beside the slide, where the audience does not see it. */
function isOffSlide(shape: Element, size: Element | undefined): boolean {
  const frame = child(shape, "spPr", "xfrm") ?? child(shape, "grpSpPr", "xfrm") ?? child(shape, "xfrm");
  return ["x", "y"].some((axis) => {
    const start = Number(child(frame, "off")?.attributes[axis]);
    const end = start + Number(child(frame, "ext")?.attributes[`c${axis}`]);
    return end < 0 || start > Number(size?.attributes[`c${axis}`]);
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
    const links = await targetsOf(archive, slidePath);
    const shapes = shapesOf(slide, child(root, "sldSz"));
    const title = shapes.filter(isTitle).flatMap((shape) => paragraphs(shape, links));
    blocks.push(
      [{ spans: title.flatMap(({ spans }) => [...spans, { text: " " }]), heading: blocks.length === 0 ? 1 : 2 }],
      shapes.filter((shape) => !isTitle(shape) && !isEdge(shape)).flatMap((shape) => shapeBlocks(shape, links)),
    );
    edges.push(shapes.filter(isEdge));
    await noteTemplates(slidePath, "slideLayout");
  }
  // Layouts and masters show their own shapes on each slide, but not their placeholders.
  for (const template of templates) {
    edges.push(shapesOf(await archive.xml(template)).filter((shape) => !placeholderOf(shape)));
    await noteTemplates(template, "slideMaster");
  }
  const margins = edges.flat().flatMap((shape) => shapeBlocks(shape, new Map()).flatMap(partsOf));
  return render(blocks.flat(), margins.map(textOf));
}
