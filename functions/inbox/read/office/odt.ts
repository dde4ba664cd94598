import { type Block, Footnotes, type Paragraph, partsOf, type Reading, type Span, table, textOf } from "../blocks.js";
import { blendsIn, type Colour, WHITE } from "../colours.js";
import { labelProperty } from "../label-property.js";
import { checkFloats } from "../layout/floats.js";
import { pictureFills } from "../layout/pictures.js";
import { budget, MAX_ELEMENTS, refusal } from "../limits.js";
import { render } from "../render.js";
import { child, countOf, type Element, elements, find, textIn } from "../tree.js";
import { type Run, withoutUnseen } from "../unseen.js";
import type { Archive } from "./archive.js";
import { sectionOf } from "./odt-flow.js";
import { fillOf, isShape } from "./odt-shapes.js";
import { OdtStyles } from "./odt-styles.js";

const LEFT_OUT =
  /^(annotation|tracked-changes|table-of-content|ruby-text|desc|title|script|image|object|forms|hidden-text|placeholder|number)$/;

interface Format extends Omit<Span, "text"> {
  hidden?: boolean;
  struck?: boolean;
  ink?: Colour;
  marker?: Colour;
  ground?: Colour;
}

/** The background that styles give, or else what is `behind` it. */
function groundOf(styles: Element[], behind: Colour): Colour {
  for (const part of styles.flatMap((style) => elements(style)).filter(({ name }) => name !== "text-properties")) {
    const { fill = "none", "fill-color": filling, "background-color": colour = "" } = part.attributes;
    if (child(part, "background-image")?.attributes.href || !/^(none|solid)$/.test(fill)) return undefined;
    if (fill === "solid" || colour.startsWith("#")) return fill === "solid" ? filling : colour;
  }
  return behind;
}

function formatOf(chain: Element[], outer: Format): Format {
  const get = (key: string) => chain.map((style) => child(style, "text-properties")?.attributes[key]).find(Boolean);
  const position = get("text-position") ?? "";
  const shift = /^(super|[1-9])/.test(position) ? "super" : /^(sub|-)/.test(position) ? "sub" : outer.shift;
  const hidden = outer.hidden || get("display") === "none";
  const struck = outer.struck || (get("text-line-through-style") ?? "none") !== "none";
  const ink =
    get("use-window-font-color") === "true" && !child(chain[0], "text-properties")?.attributes.color
      ? undefined
      : (get("color") ?? outer.ink);
  const marker = get("background-color") === "transparent" ? undefined : (get("background-color") ?? outer.marker);
  return { ...outer, shift, hidden, struck, ink, marker };
}

export async function readOdt(archive: Archive): Promise<Reading> {
  const optional = async (path: string) => (archive.has(path) ? [await archive.xml(path)] : []);
  const [manifest] = await optional("META-INF/manifest.xml");
  if (find(manifest, "encryption-data").length > 0) throw refusal("encrypted");
  const content = await archive.xml("content.xml");
  const body = child(content, "body", "text");
  if (!body) throw refusal("unsupported");
  const shared = await optional("styles.xml");
  const styles = new OdtStyles([...shared, content]);
  const page = groundOf(find(shared[0], "page-layout"), WHITE);
  const fills = pictureFills();
  const context = { styles, picture: (path: string) => fills(path, () => archive.picture(path)) };
  const onShapes = await checkFloats(find(body, isShape).length > 0 ? [sectionOf(body, shared[0], context)] : []);
  const fillIn = (shape: Element) =>
    isShape(shape) && shape.name !== "g" ? fillOf(shape, context)?.colour : undefined;
  const footnotes = new Footnotes();
  const spend = budget(MAX_ELEMENTS, "tooManyParts");
  const lastNumbers = new Map<string | undefined, number>();

  function paragraph(p: Element, around: Colour): Block[] {
    const ground = onShapes.has(p) && around === page ? undefined : around;
    const runs: Run[] = [];
    const frames: Block[][] = [];
    const visit = (node: Element | string, outer: Format): void => {
      const isWithdrawn = outer.hidden || outer.struck;
      const add = (text: string) => {
        const unseen = outer.struck || blendsIn(outer.ink, outer.marker, outer.ground);
        if (!outer.hidden) runs.push({ text, shift: outer.shift, href: outer.href, unseen });
      };
      if (typeof node === "string") add(node.replace(/[ \t\n]+/g, " "));
      else if (node.name === "s" || node.name === "tab" || node.name === "line-break")
        add({ s: " ", tab: "\t", "line-break": "\n" }[node.name]);
      else if (node.name === "note") isWithdrawn || runs.push(footnotes.mark(blocks(child(node, "note-body"), page)));
      else if (node.attributes["anchor-type"] || node.name === "frame")
        isWithdrawn || frames.push(blocks(node, fillIn(node)));
      else if (!LEFT_OUT.test(node.name)) {
        const format = formatOf(styles.chain("text", node.attributes["style-name"]), outer);
        for (const inner of node.children) visit(inner, { ...format, href: node.attributes.href ?? outer.href });
      }
    };
    if (find(p, "hidden-paragraph").some(({ attributes }) => attributes["is-hidden"] === "true")) return [];
    const chain = styles.chain("paragraph", p.attributes["style-name"]);
    const format = formatOf(chain, { ground: groundOf(chain, ground) });
    for (const node of p.children) visit(node, format);
    const title = chain.slice(0, 2).some(({ attributes }) => attributes.name === "Title");
    const heading = p.name === "h" ? countOf(p.attributes["outline-level"]) : title ? 1 : undefined;
    return [{ spans: withoutUnseen(runs), heading }, ...frames.flat()];
  }

  function list(element: Element, ground: Colour, depth: number, inherited?: string): Block[] {
    const {
      "style-name": style = inherited,
      "continue-numbering": continues,
      "continue-list": other,
    } = element.attributes;
    const level = elements(styles.chain("list", style)[0]).find(
      ({ attributes }) => attributes.level === `${depth + 1}`,
    );
    const key = `${style} ${depth}`;
    if (continues !== "true" && !other) lastNumbers.set(key, countOf(level?.attributes["start-value"], 1e6) - 1);
    return elements(element).flatMap((entry) =>
      elements(entry).flatMap((inner, index) => {
        if (inner.name === "list") return list(inner, ground, depth + 1, style);
        const [first, ...rest] = blocks({ ...entry, children: [inner] }, ground);
        if (!first || "rows" in first || index > 0 || entry.name !== "list-item") return first ? [first, ...rest] : [];
        const number = countOf(entry.attributes["start-value"] ?? `${(lastNumbers.get(key) ?? 0) + 1}`, 1e6);
        lastNumbers.set(key, number);
        const item: Paragraph["item"] = { depth, number: level?.attributes["num-format"] ? number : undefined };
        return [{ ...first, item }, ...rest];
      }),
    );
  }

  function repeated<T>(value: T, times: string | undefined, size = 1): T[] {
    const count = countOf(times, MAX_ELEMENTS);
    spend(count * size);
    return Array(count).fill(value);
  }

  const behind = ({ name, attributes }: Element, outer: Colour) =>
    groundOf(styles.chain(name, attributes["style-name"]), outer);
  const rows = (element: Element, ground: Colour) =>
    find(element, "table-row")
      .filter(({ attributes }) => (attributes.visibility ?? "visible") === "visible")
      .flatMap((row) => {
        const cells = elements(row).flatMap((cell) =>
          repeated(
            cell.name === "table-cell" ? blocks(cell, behind(cell, behind(row, ground))) : [],
            cell.attributes["number-columns-repeated"],
          ),
        );
        return repeated(cells, row.attributes["number-rows-repeated"], cells.length);
      });

  function blocks(parent: Element | undefined, ground?: Colour): Block[] {
    return elements(parent).flatMap((element) => {
      const { name, attributes } = element;
      if (LEFT_OUT.test(name) || attributes.display === "none" || attributes["is-hidden"] === "true") return [];
      if (name === "p" || name === "h") return paragraph(element, ground);
      if (name === "list") return list(element, ground, 0);
      const inner = attributes["anchor-type"] || isShape(element) ? fillIn(element) : behind(element, ground);
      return name === "table" ? table(rows(element, inner)) : blocks(element, inner);
    });
  }

  const text = [...blocks(body, page), ...footnotes.blocks];
  const edges = blocks(child(shared[0], "master-styles")).flatMap(partsOf).map(textOf);
  const labels = elements(child((await optional("meta.xml"))[0], "meta")).flatMap((property) =>
    labelProperty(property.attributes.name ?? property.name, textIn(property)),
  );
  return render(text, [...edges, ...labels]);
}
