import { type Block, Footnotes, fieldLink, partsOf, type Source, type Span, table, textOf } from "../blocks.js";
import { refusal } from "../limits.js";
import { render } from "../render.js";
import { inSymbolFont } from "../symbols.js";
import { child, countOf, type Element, elements, find, textIn } from "../tree.js";
import { type Archive, targetsOf } from "./archive.js";
import { indexBy, isOn, nearest, Styles, settingOf } from "./docx-styles.js";
import { equation } from "./math.js";

const CHARACTERS = new Map(Object.entries({ tab: "\t", ptab: "\t", br: "\n", cr: "\n", noBreakHyphen: "-" }));

/** Deleted text, the second rendering of a shape, reading aids, unfilled form fields and tables of contents. */
const isLeftOut = (element: Element) =>
  /^(del|moveFrom|Fallback|rt|pPr|rPr)$/.test(element.name) ||
  child(element, "trPr", "del") !== undefined ||
  isOn(child(element, "sdtPr", "showingPlcHdr")) ||
  settingOf(element, "sdtPr", "docPartObj", "docPartGallery") === "Table of Contents";

const within = (parent: Element, names: RegExp) =>
  find(parent, (element) => names.test(element.name) || isLeftOut(element)).filter((element) => !isLeftOut(element));

function isHidden(chain: Element[], onWhite: boolean): boolean {
  if (["vanish", "strike", "dstrike"].some((flag) => isOn(nearest(chain, "rPr", flag)))) return true;
  if (!onWhite || nearest(chain, "rPr", "color")?.attributes.val?.toUpperCase() !== "FFFFFF") return false;
  const fill = (nearest(chain, "rPr", "shd") ?? nearest(chain, "pPr", "shd"))?.attributes.fill ?? "auto";
  return /^(auto|ffffff)$/i.test(fill) && !nearest(chain, "rPr", "highlight");
}

export async function readDocx(archive: Archive, path: string, root: Element): Promise<Source> {
  const part = async (type: string) => (await archive.related(path, type))[0];
  const styles = new Styles(await part("styles"), await part("numbering"));
  const links = await targetsOf(archive, path);
  const notes = new Map([
    ["footnoteReference", indexBy(elements(await part("footnotes")), "id")],
    ["endnoteReference", indexBy(elements(await part("endnotes")), "id")],
  ]);
  const footnotes = new Footnotes();
  const fields: { instruction: string; shown: boolean }[] = [];

  function paragraph(p: Element, onWhite: boolean): Block[] {
    const chain = styles.chain(p);
    const spans: Span[] = [];
    const boxes: Block[][] = [];
    const visit = (element: Element, format: Omit<Span, "text">): void => {
      const { name, attributes } = element;
      const field = fields.at(-1);
      const add = (text: string) => {
        if (!field || field.shown)
          spans.push({ ...format, text, href: format.href ?? fieldLink(field?.instruction ?? "") });
      };
      if (isLeftOut(element)) return;
      if (name === "r") {
        const run = [...styles.chain(element), ...chain];
        const position = nearest(run, "rPr", "vertAlign")?.attributes.val;
        const shift = position === "superscript" ? "super" : position === "subscript" ? "sub" : undefined;
        const hidden = isHidden(run, onWhite);
        const symbols = nearest(run, "rPr", "rFonts")?.attributes.ascii === "Symbol";
        for (const inner of elements(element)) {
          if (symbols && inner.name === "t") inner.children = [inSymbolFont(textIn(inner))];
          if (!hidden || inner.name === "fldChar") visit(inner, { ...format, shift });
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
      else if (name === "txbxContent") boxes.push(blocks(element, false));
      else if (notes.has(name)) {
        const note = notes.get(name)?.get(attributes.id);
        notes.get(name)?.delete(attributes.id);
        if (note) spans.push(footnotes.mark(blocks(note, onWhite)));
      } else {
        const target = name === "hyperlink" ? links.get(attributes["r:id"]) : fieldLink(attributes.instr ?? "");
        const href = target && (attributes.anchor ? `${target}#${attributes.anchor}` : target);
        for (const inner of elements(element)) visit(inner, { ...format, href: href ?? format.href });
      }
    };
    for (const element of elements(p)) visit(element, {});
    const removed = spans.length === 0 && child(p, "pPr", "rPr", "del");
    return [...(removed ? [] : [{ spans, ...styles.role(chain) }]), ...boxes.flat()];
  }

  function rows(tbl: Element): Block[][][] {
    let above: Block[][] = [];
    return within(tbl, /^tr$/).map((tr) => {
      const skipped = settingOf(tr, "trPr", "gridBefore");
      const row: Block[][] = Array(Number(skipped) > 0 ? countOf(skipped) : 0).fill([]);
      for (const tc of within(tr, /^tc$/)) {
        const merge = child(tc, "tcPr", "vMerge");
        row.push(merge && merge.attributes.val !== "restart" ? (above[row.length] ?? []) : blocks(tc, false));
        row.push(...Array(countOf(settingOf(tc, "tcPr", "gridSpan")) - 1).fill([]));
      }
      above = row;
      return row;
    });
  }

  function blocks(parent: Element, onWhite: boolean): Block[] {
    return within(parent, /^(p|tbl|altChunk)$/).flatMap((element) => {
      if (element.name === "altChunk") throw refusal("embedded");
      return element.name === "p" ? paragraph(element, onWhite) : table(rows(element));
    });
  }

  const body = [...blocks(root, !child(root, "background")), ...footnotes.blocks];
  if (fields.some(({ shown }) => !shown)) throw refusal("damaged");
  const edges = [...(await archive.related(path, "header")), ...(await archive.related(path, "footer"))];
  const margins = edges.flatMap((edge) => blocks(edge, false).flatMap(partsOf).map(textOf));
  const watermarks = [root, ...edges].flatMap((one) =>
    find(one, "textpath").map((mark) => mark.attributes.string ?? ""),
  );
  return render(body, [...margins, ...watermarks]);
}
