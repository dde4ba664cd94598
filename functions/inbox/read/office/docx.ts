import { type Block, Footnotes, partsOf, type Reading, table, textOf } from "../blocks.js";
import { blendsIn, type Colour, WHITE } from "../colours.js";
import { checkFloats } from "../layout/floats.js";
import { pictureFills } from "../layout/pictures.js";
import { refusal } from "../limits.js";
import { render } from "../render.js";
import { inSymbolFont } from "../symbols.js";
import { child, countOf, type Element, elements, find, nearest, textIn } from "../tree.js";
import { type Run, withoutUnseen } from "../unseen.js";
import { fieldLink } from "../word.js";
import { type Archive, targetsOf } from "./archive.js";
import { sectionsOf } from "./docx-flow.js";
import { highlightNamed, shade, tableShading, unlessAuto } from "./docx-shading.js";
import { indexBy, isOn, Styles, settingOf } from "./docx-styles.js";
import { equation } from "./math.js";
import { paletteOf } from "./palette.js";
import { fillOf, picturesOf } from "./shapes.js";
import { isVmlShape, vmlFillOf } from "./vml.js";

const CHARACTERS = new Map(Object.entries({ tab: "\t", ptab: "\t", br: "\n", cr: "\n", noBreakHyphen: "-" }));

/** Deleted text, the second rendering of a shape, reading aids, unfilled form fields and tables of contents. */
const isLeftOut = (element: Element) =>
  /^(del|moveFrom|Fallback|rt|pPr|rPr)$/.test(element.name) ||
  child(element, "trPr", "del") !== undefined ||
  isOn(child(element, "sdtPr", "showingPlcHdr")) ||
  settingOf(element, "sdtPr", "docPartObj", "docPartGallery") === "Table of Contents";

const within = (parent: Element, names: RegExp) =>
  find(parent, (element) => names.test(element.name) || isLeftOut(element)).filter((element) => !isLeftOut(element));

function isUnreadable(chain: Element[], ground: Colour): boolean {
  if (["strike", "dstrike"].some((flag) => isOn(nearest(chain, "rPr", flag)))) return true;
  const ink = unlessAuto(nearest(chain, "rPr", "color")?.attributes.val);
  const highlight = highlightNamed(nearest(chain, "rPr", "highlight")?.attributes.val);
  return blendsIn(ink, highlight ?? shade(nearest(chain, "rPr", "shd")), shade(nearest(chain, "pPr", "shd"), ground));
}

export async function readDocx(archive: Archive, path: string, root: Element): Promise<Reading> {
  const part = async (type: string) => (await archive.related(path, type))[0];
  const styles = new Styles(await part("styles"), await part("numbering"));
  const links = await targetsOf(archive, path);
  const notes = new Map([
    ["footnoteReference", indexBy(elements(await part("footnotes")), "id")],
    ["endnoteReference", indexBy(elements(await part("endnotes")), "id")],
  ]);
  const page = child(root, "background", "background")
    ? undefined
    : (child(root, "background")?.attributes.color ?? WHITE);
  const theme = await part("theme");
  const paints = { palette: paletteOf(theme), picture: picturesOf(archive, links, pictureFills()) };
  const headers = new Map<string | undefined, Element>();
  for (const { id, type, target } of await archive.relations(path)) {
    if (type === "header") headers.set(id, await archive.xml(target));
  }
  const hasShapes = find(root, ({ name }) => name === "anchor" || name === "pict").length > 0;
  const onShapes = await checkFloats(hasShapes ? sectionsOf(root, { ...paints, styles, theme, headers }) : []);
  const footnotes = new Footnotes();
  const fields: { instruction: string; shown: boolean }[] = [];

  function paragraph(p: Element, behind: Colour): Block[] {
    const ground = onShapes.has(p) && behind === page ? undefined : behind;
    const chain = styles.chain(p);
    const runs: Run[] = [];
    const boxes: Block[][] = [];
    let boxFill: Colour;
    const visit = (element: Element, format: Omit<Run, "text">): void => {
      const { name, attributes } = element;
      const field = fields.at(-1);
      const add = (text: string) => {
        if (!field || field.shown)
          runs.push({ ...format, text, href: format.href ?? fieldLink(field?.instruction ?? "") });
      };
      if (isLeftOut(element)) return;
      if (format.unseen && /^(drawing|pict|AlternateContent|(foot|end)noteReference)$/.test(name)) return;
      if (name === "wsp") boxFill = fillOf([element], paints)?.colour;
      else if (isVmlShape(element)) boxFill = vmlFillOf(element, paints)?.colour;
      if (name === "r") {
        const run = [...styles.chain(element), ...chain];
        const position = nearest(run, "rPr", "vertAlign")?.attributes.val;
        const shift = position === "superscript" ? "super" : position === "subscript" ? "sub" : undefined;
        const hidden = isOn(nearest(run, "rPr", "vanish"));
        const unseen = isUnreadable(run, ground);
        const symbols = nearest(run, "rPr", "rFonts")?.attributes.ascii === "Symbol";
        for (const inner of elements(element)) {
          if (symbols && inner.name === "t") inner.children = [inSymbolFont(textIn(inner))];
          if (!hidden || inner.name === "fldChar") visit(inner, { ...format, shift, unseen });
        }
      } else if (name === "t") add(textIn(element));
      else if (name === "oMath") add(equation(element));
      else if (CHARACTERS.has(name)) add(CHARACTERS.get(name) ?? "");
      else if (name === "sym") {
        const character = String.fromCharCode(Number.parseInt(attributes.char ?? "20", 16));
        add(attributes.font === "Symbol" ? inSymbolFont(character) : character);
      } else if (name === "instrText" && field) field.instruction += textIn(element);
      else if (attributes.fldCharType === "begin") fields.push({ instruction: "", shown: false });
      else if (attributes.fldCharType === "separate" && field) field.shown = true;
      else if (attributes.fldCharType === "end") fields.pop();
      else if (name === "txbxContent") boxes.push(blocks(element, boxFill));
      else if (notes.has(name)) {
        const note = notes.get(name)?.get(attributes.id);
        notes.get(name)?.delete(attributes.id);
        if (note) runs.push(footnotes.mark(blocks(note, page)));
      } else {
        const target = name === "hyperlink" ? links.get(attributes["r:id"]) : fieldLink(attributes.instr ?? "");
        const href = target && (attributes.anchor ? `${target}#${attributes.anchor}` : target);
        for (const inner of elements(element)) visit(inner, { ...format, href: href ?? format.href });
      }
    };
    for (const element of elements(p)) visit(element, {});
    const spans = withoutUnseen(runs);
    const removed = spans.length === 0 && child(p, "pPr", "rPr", "del");
    return [...(removed ? [] : [{ spans, ...styles.role(chain) }]), ...boxes.flat()];
  }

  function rows(tbl: Element, behind: Colour): Block[][][] {
    const styledFill = tableShading(styles.chain(tbl), behind);
    let above: Block[][] = [];
    return within(tbl, /^tr$/).map((tr, rowIndex, all) => {
      const skipped = settingOf(tr, "trPr", "gridBefore");
      const row: Block[][] = Array(Number(skipped) > 0 ? countOf(skipped) : 0).fill([]);
      const cells = within(tr, /^tc$/);
      for (const [column, tc] of cells.entries()) {
        const merge = child(tc, "tcPr", "vMerge");
        const ground = styledFill({ row: rowIndex, rows: all.length, column, columns: cells.length });
        const own = child(tc, "tcPr", "shd") ?? child(tr, "tblPrEx", "shd");
        // A shading of no colour may or may not undo the style's.
        const fill = own ? shade(own, ground === behind ? behind : undefined) : ground;
        row.push(merge && merge.attributes.val !== "restart" ? (above[row.length] ?? []) : blocks(tc, fill));
        row.push(...Array(countOf(settingOf(tc, "tcPr", "gridSpan")) - 1).fill([]));
      }
      above = row;
      return row;
    });
  }

  function blocks(parent: Element, ground?: Colour): Block[] {
    return within(parent, /^(p|tbl|altChunk)$/).flatMap((element) => {
      if (element.name === "altChunk") throw refusal("embedded");
      return element.name === "p" ? paragraph(element, ground) : table(rows(element, ground));
    });
  }

  const body = [...blocks(root, page), ...footnotes.blocks];
  if (fields.some(({ shown }) => !shown)) throw refusal("damaged");
  const edges = [...headers.values(), ...(await archive.related(path, "footer"))];
  const margins = edges.flatMap((edge) => blocks(edge).flatMap(partsOf).map(textOf));
  const watermarks = [root, ...edges].flatMap((one) =>
    find(one, "textpath").map((mark) => mark.attributes.string ?? ""),
  );
  return render(body, [...margins, ...watermarks]);
}
