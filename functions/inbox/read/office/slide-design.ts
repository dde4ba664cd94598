// What a slide takes from its layout, master and theme.
import { type Colour, WHITE } from "../colours.js";
import { pictureFills } from "../layout/pictures.js";
import { child, type Element, elements, find } from "../tree.js";
import { type Archive, isTrue } from "./archive.js";
import { paletteOf } from "./palette.js";
import { about, type Drawing, type Drawn, drawnIn, fillIn, paintOf, picturesOf, themePaintOf } from "./shapes.js";

export interface Design extends Drawing {
  templatesOf(shape: Element): Element[];
  /** The lists of styles by level that a shape's text falls back on, nearest first. */
  textStylesOf(shape: Element): Element[];
  /** The name of a font, which a slide may give only as the theme's "+mn-lt". */
  faceOf(typeface: string): string | undefined;
  tableStyles: Map<string | undefined, Element>;
  background: Colour;
  /** The shapes that the master and layout put behind the slide's own. */
  backdrop: Drawn[];
  links: Map<string | undefined, string>;
}

/** A layout or master, with what is looked up in it for each slide. */
interface Template {
  path: string;
  root: Element;
  byIndex: Map<string | undefined, Element>;
  byKind: Map<string | undefined, Element>;
}

const placeholderIn = (shape: Element) => child(about(shape), "nvPr", "ph")?.attributes;

export function placeholderOf(shape: Element): string | undefined {
  const placeholder = placeholderIn(shape);
  return placeholder && (placeholder.type ?? "body");
}

/** A master has one placeholder for titles, one for each part of the footer, and one for all the rest. */
function kindOf(shape: Element): string | undefined {
  const type = placeholderOf(shape);
  if (type === "ctrTitle") return "title";
  return type && (/^(title|ftr|hdr|dt|sldNum)$/.test(type) ? type : "body");
}

function backgroundOf(parts: (Element | undefined)[], drawing: Drawing): Colour {
  const background = parts.map((part) => child(part, "cSld", "bg")).find(Boolean);
  if (!background) return WHITE;
  const fill = paintOf(fillIn(child(background, "bgPr")), drawing) ?? themePaintOf(child(background, "bgRef"), drawing);
  return fill?.colour;
}

const showsTemplate = (part: Element | undefined) => isTrue(part?.attributes.showMasterSp ?? "1");

export class Designs {
  /** The layouts and masters of the slides so far. */
  readonly templates = new Map<string, Template>();
  private readonly themes = new Map<string, Element | undefined>();
  private readonly masterPaths = new Map<string, string | undefined>();
  private readonly fills = pictureFills();
  private readonly archive: Archive;
  private readonly path: string;
  private readonly presentation: Element;
  private tableStyles: Design["tableStyles"] | undefined;

  constructor(archive: Archive, path: string, presentation: Element) {
    this.archive = archive;
    this.path = path;
    this.presentation = presentation;
  }

  private async template(path: string | undefined): Promise<Template | undefined> {
    if (!path) return undefined;
    if (!this.templates.has(path)) {
      const root = await this.archive.xml(path);
      // Of two that match, the first counts.
      const placeholders = find(root, "sp").filter(placeholderIn).reverse();
      const byIndex = new Map(placeholders.map((shape) => [placeholderIn(shape)?.idx ?? "0", shape]));
      const byKind = new Map(placeholders.map((shape) => [kindOf(shape), shape]));
      this.templates.set(path, { path, root, byIndex, byKind });
    }
    return this.templates.get(path);
  }

  private async masterOf(layout: Template | undefined): Promise<Template | undefined> {
    if (!layout) return undefined;
    if (!this.masterPaths.has(layout.path)) {
      const relations = await this.archive.relations(layout.path);
      this.masterPaths.set(layout.path, relations.find(({ type }) => type === "slideMaster")?.target);
    }
    return this.template(this.masterPaths.get(layout.path));
  }

  private async themeOf(path: string): Promise<Element | undefined> {
    if (!this.themes.has(path)) this.themes.set(path, (await this.archive.related(path, "theme"))[0]);
    return this.themes.get(path);
  }

  async of(slidePath: string, slide: Element): Promise<Design> {
    const relations = await this.archive.relations(slidePath);
    const links = new Map(relations.map(({ id, target }) => [id, target]));
    const layout = await this.template(relations.find(({ type }) => type === "slideLayout")?.target);
    const master = await this.masterOf(layout);
    const theme = await this.themeOf(master?.path ?? this.path);
    this.tableStyles ??= new Map(
      elements((await this.archive.related(this.path, "tableStyles"))[0]).map((one) => [one.attributes.styleId, one]),
    );

    const overridden = [slide, layout?.root].map((part) => child(part, "clrMapOvr", "overrideClrMapping"));
    const palette = paletteOf(theme, overridden.find(Boolean) ?? child(master?.root, "clrMap"));
    const paints = { palette, picture: picturesOf(this.archive, links, this.fills) };
    const shownTemplates = showsTemplate(slide) ? [showsTemplate(layout?.root) ? master : undefined, layout] : [];

    const templatesOf = (shape: Element) => {
      const kind = kindOf(shape);
      if (!kind) return [];
      const sameIndex = layout?.byIndex.get(placeholderIn(shape)?.idx ?? "0");
      const inLayout = sameIndex && kindOf(sameIndex) === kind ? sameIndex : layout?.byKind.get(kind);
      return [inLayout, master?.byKind.get(kind)].filter((one) => one !== undefined);
    };
    const textStylesOf = (shape: Element) =>
      [
        ...templatesOf(shape).map((template) => child(template, "txBody", "lstStyle")),
        child(master?.root, "txStyles", `${kindOf(shape)}Style`),
        child(this.presentation, "defaultTextStyle"),
      ].filter((one) => one !== undefined);
    const faceOf = (typeface: string) => {
      if (!typeface.startsWith("+")) return typeface;
      const role = typeface.startsWith("+mj") ? "majorFont" : "minorFont";
      return child(theme, "themeElements", "fontScheme", role, "latin")?.attributes.typeface;
    };

    return {
      ...paints,
      links,
      templatesOf,
      textStylesOf,
      faceOf,
      tableStyles: this.tableStyles,
      background: backgroundOf([slide, layout?.root, master?.root], paints),
      backdrop: shownTemplates
        .flatMap((one) => drawnIn(one?.root, paints))
        .filter((one) => !placeholderOf(one.element)),
    };
  }
}
