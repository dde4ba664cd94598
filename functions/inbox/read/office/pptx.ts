import { type Block, hasText, type Paragraph, partsOf, type Reading, type Span, table, textOf } from "../blocks.js";
import { layoutBudget, SEE_THROUGH, textBudget } from "../layout/covers.js";
import { areaOf } from "../layout/outlines.js";
import { render } from "../render.js";
import { child, countOf, type Element, elements, find, textIn } from "../tree.js";
import { type Run, withoutUnseen } from "../unseen.js";
import { type Archive, isTrue, targetsOf } from "./archive.js";
import { paletteOf } from "./palette.js";
import { type Drawn, drawnIn, points } from "./shapes.js";
import { Designs, placeholderOf } from "./slide-design.js";
import { hiddenOn } from "./slide-hidden.js";

interface Slide {
  links: Map<string | undefined, string>;
  /** The paragraphs and runs that cannot be read. */
  hidden: Set<Element>;
}

const isTitle = (shape: Element) => /^(title|ctrTitle)$/.test(placeholderOf(shape) ?? "");
const isEdge = (shape: Element) => /^(ftr|hdr|dt|sldNum)$/.test(placeholderOf(shape) ?? "");

function spansOf(paragraph: Element, { links, hidden }: Slide): Span[] {
  if (hidden.has(paragraph)) return [];
  const runs = elements(paragraph).map((run): Run => {
    if (run.name === "br") return { text: "\n" };
    const { baseline = "0", strike = "noStrike" } = child(run, "rPr")?.attributes ?? {};
    const raised = Number.parseInt(baseline, 10);
    const href = links.get(child(run, "rPr", "hlinkClick")?.attributes["r:id"]);
    const shift = raised > 0 ? "super" : raised < 0 ? "sub" : undefined;
    return { text: textIn(child(run, "t")), shift, href, unseen: strike !== "noStrike" || hidden.has(run) };
  });
  return withoutUnseen(runs);
}

function paragraphs(owner: Element, slide: Slide): Paragraph[] {
  const counts: number[] = [];
  return elements(child(owner, "txBody"), "p").map((p) => {
    const format = child(p, "pPr");
    const spans = spansOf(p, slide);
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
  const blocks: Block[][] = [];
  const edges: Element[][] = [];

  for (const { attributes } of elements(child(root, "sldIdLst"))) {
    const slidePath = targets.get(attributes["r:id"]) ?? "";
    const slide = await archive.xml(slidePath);
    if (!isTrue(slide.attributes.show ?? "1")) continue;
    for (const text of find(slide, "t")) spendText(textIn(text).length);
    const design = await designs.of(slidePath, slide);
    const drawn = drawnIn(slide, design).filter((shape) => !isOffSlide(shape, child(root, "sldSz")));
    const context = { links: design.links, hidden: await hiddenOn(slide, drawn, design, spendWork) };
    const shapes = drawn.map(({ element }) => element);
    const title = shapes.filter(isTitle).flatMap((shape) => paragraphs(shape, context));
    blocks.push(
      [{ spans: title.flatMap(({ spans }) => [...spans, { text: " " }]), heading: blocks.length === 0 ? 1 : 2 }],
      shapes.filter((shape) => !isTitle(shape) && !isEdge(shape)).flatMap((shape) => shapeBlocks(shape, context)),
    );
    edges.push(shapes.filter(isEdge));
  }
  // Layouts and masters show their own shapes on each slide, but not their placeholders.
  for (const template of designs.templates.values()) {
    const drawn = drawnIn(template.root, { palette: paletteOf(undefined), picture: () => SEE_THROUGH });
    edges.push(drawn.map(({ element }) => element).filter((shape) => !placeholderOf(shape)));
  }
  const plain: Slide = { links: new Map(), hidden: new Set() };
  const margins = edges.flat().flatMap((shape) => shapeBlocks(shape, plain).flatMap(partsOf));
  return render(blocks.flat(), margins.map(textOf));
}
