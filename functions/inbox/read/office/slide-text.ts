// The look of the text in a slide's shape, and an estimate of where its letters are.
import { type Matrix, placed, times } from "../areas.js";
import { type Colour, FAINTEST } from "../colours.js";
import { type Fill, opaqueFill } from "../layout/covers.js";
import { type Font, GUESSES, type Guess } from "../layout/fonts.js";
import { frameAround } from "../layout/outlines.js";
import { type Letter, shifted, stacked, type TextLine, type TextParagraph } from "../layout/typeset.js";
import { child, countOf, type Element, elements, find, nearest, textIn } from "../tree.js";
import { isTrue } from "./archive.js";
import { alphaOf, shareOf, themeColour } from "./palette.js";
import { type Drawn, fillIn, holdsText, points } from "./shapes.js";
import type { Design } from "./slide-design.js";
import { cellLookOf } from "./slide-tables.js";

export interface SlideRun {
  element: Element;
  paragraph: Element;
  /** Undefined where the letters are not of one colour, or have an outline or a shadow. */
  ink: Colour;
  /** Transparent, or too small to read. */
  faint: boolean;
  /** Its highlight, or the fill of its table cell. */
  backing: Fill | undefined;
}

/** What the text of a shape or cell falls back on. */
interface Defaults {
  lists: Element[];
  ink: Element | undefined;
  backing?: Fill;
}

const USUAL_SIZE = 18;
const SMALLEST_LEGIBLE = 2;
const PADDING = { across: "91440", down: "45720" };
const ALIGNMENTS = new Map(Object.entries({ ctr: "centre", r: "right", just: "justify", dist: "justify" } as const));
const TURNS = new Map(Object.entries({ vert: 90, eaVert: 90, vert270: 270 }));
/** The steps by which text that is set to fit its shape is made smaller. */
const SHRINKING = [1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.25];

const attributeOf = (chain: Element[], name: string) =>
  chain.find(({ attributes }) => attributes[name] !== undefined)?.attributes[name];
const present = (list: (Element | undefined)[]) => list.filter((one) => one !== undefined);

function inkOf(own: Element[], inherited: Element[], defaults: Defaults, design: Design) {
  const formats = [...own, ...inherited];
  const set = own.map(fillIn).find(Boolean) ?? defaults.ink ?? inherited.map(fillIn).find(Boolean);
  const fill = nearest(own, "hlinkClick") ? themeColour("hlink") : (set ?? themeColour("tx1"));
  const outline = fillIn(nearest(formats, "ln"));
  const standsOut = (outline && outline.name !== "noFill") || elements(nearest(formats, "effectLst")).length > 0;
  if (standsOut || /^(grad|blip|patt)Fill$/.test(fill.name)) return { ink: undefined, clear: false };
  return { ink: design.palette(fill), clear: fill.name === "noFill" || alphaOf(fill) < FAINTEST };
}

function paragraphOf(p: Element, body: Element | undefined, defaults: Defaults, design: Design, scale: number) {
  const level = `lvl${countOf(`${Number(child(p, "pPr")?.attributes.lvl ?? 0) + 1}`, 9)}pPr`;
  const ownLevel = child(body, "lstStyle", level);
  const inheritedLevels = present(defaults.lists.map((list) => child(list, level)));
  const formats = present([child(p, "pPr"), ownLevel, ...inheritedLevels]);
  const inherited = present(inheritedLevels.map((one) => child(one, "defRPr")));
  const levelFormat = child(ownLevel, "defRPr");

  const fontOf = (own: Element[]): Font => ({
    size: (Number(attributeOf([...own, ...inherited], "sz")) / 100 || USUAL_SIZE) * scale,
    bold: isTrue(attributeOf([...own, ...inherited], "b")),
    face: design.faceOf(nearest([...own, ...inherited], "latin")?.attributes.typeface ?? "+mn-lt"),
  });
  const runs = elements(p)
    .filter(({ name }) => /^(r|fld|br)$/.test(name))
    .map((element) => {
      const own = present([child(element, "rPr"), levelFormat]);
      const font = fontOf(own);
      const { ink, clear } = inkOf(own, inherited, defaults, design);
      const highlight = nearest(own, "highlight");
      const backing = highlight ? opaqueFill(design.palette(highlight)) : defaults.backing;
      const source: SlideRun = {
        element,
        paragraph: p,
        ink,
        faint: clear || font.size / scale < SMALLEST_LEGIBLE,
        backing,
      };
      return { ...font, source, text: element.name === "br" ? "\n" : textIn(child(element, "t")) };
    });

  const font = runs[0] ?? fontOf(present([child(p, "endParaRPr"), levelFormat]));
  const spacing = (name: string) => {
    const setting = nearest(formats, name);
    const exact = Number(child(setting, "spcPts")?.attributes.val) / 100;
    return { exact: Number.isNaN(exact) ? undefined : exact, share: shareOf(child(setting, "spcPct")?.attributes.val) };
  };
  const gap = (name: string) => spacing(name).exact ?? (spacing(name).share ?? 0) * font.size;
  const hasBullet = formats
    .flatMap((one) => elements(one))
    .find(({ name }) => /^bu(None|Char|AutoNum|Blip)$/.test(name));
  const indent = points(attributeOf(formats, "indent") ?? "0");
  const paragraph: TextParagraph<SlideRun> = {
    runs,
    font,
    align: ALIGNMENTS.get(attributeOf(formats, "algn") ?? ""),
    left: points(attributeOf(formats, "marL") ?? "0"),
    // A bullet takes up the room that the first line hangs out by.
    firstLine: hasBullet && hasBullet.name !== "buNone" ? Math.max(indent, 0) : indent,
    before: gap("spcBef"),
    after: gap("spcAft"),
    lineFactor: spacing("lnSpc").share,
    exactLine: spacing("lnSpc").exact,
  };
  return paragraph;
}

/** The font that a shape's text starts in, before any shrinking. A table has none. */
export function firstFontOf({ element }: Drawn, design: Design): Font | undefined {
  const body = child(element, "txBody");
  const first = elements(body, "p").find(holdsText);
  return first && paragraphOf(first, body, { lists: design.textStylesOf(element), ink: undefined }, design, 1).font;
}

/** Moves text to the top, middle or bottom of the room that it has. */
function anchored(text: TextLine<SlideRun>, anchor: string | undefined, left: number, top: number, room: number) {
  const share = anchor === "ctr" ? 0.5 : anchor === "b" ? 1 : 0;
  return shifted(text.letters, left, top + share * (room - text.height));
}

const onSlide = (letters: Letter<SlideRun>[], matrix: Matrix) =>
  letters.map(({ foot, size, source }) => ({ foot: placed(matrix, ...foot), size, source }));

function lettersInShape({ element, frame: outer }: Drawn, design: Design): Letter<SlideRun>[][] {
  const body = child(element, "txBody");
  const chain = [element, ...design.templatesOf(element)];
  const settings = present(chain.map((one) => child(one, "txBody", "bodyPr")));
  const setting = (name: string) => attributeOf(settings, name);
  const fitting = settings.flatMap((one) => elements(one)).find(({ name }) => /^(no|norm|sp)Autofit$/i.test(name));
  const savedScale = shareOf(fitting?.attributes.fontScale);
  const lineShare = 1 - (shareOf(fitting?.attributes.lnSpcReduction) ?? 0);
  const fontReference = child(element, "style", "fontRef");
  const defaults = { lists: design.textStylesOf(element), ink: elements(fontReference)[0] && fontReference };

  const turn = TURNS.get(setting("vert") ?? "");
  const frame = turn ? frameAround([outer.width / 2, outer.height / 2], outer.height, outer.width, turn) : outer;
  const matrix = turn ? times(outer.matrix, frame.matrix) : outer.matrix;
  const left = points(setting("lIns") ?? PADDING.across);
  const top = points(setting("tIns") ?? PADDING.down);
  const columns = countOf(setting("numCol"), 16);
  const width = (frame.width - left - points(setting("rIns") ?? PADDING.across)) / columns;
  const height = frame.height - top - points(setting("bIns") ?? PADDING.down);

  const set = (scale: number, guess: Guess) => {
    const paragraphs = elements(body, "p").map((p) => paragraphOf(p, body, defaults, design, scale));
    for (const paragraph of paragraphs) paragraph.lineFactor = (paragraph.lineFactor ?? 1) * lineShare;
    return stacked(paragraphs, { width, wraps: setting("wrap") !== "none" }, guess);
  };
  const shrinks = fitting?.name === "normAutofit" && savedScale === undefined;
  const fits = (scale: number) => set(scale, -1).height <= height * columns;
  const scale = savedScale ?? (shrinks ? SHRINKING.find(fits) : undefined) ?? 1;
  const inColumn = (letter: Letter<SlideRun>) => {
    const column = Math.min(Math.floor(letter.foot[1] / height), columns - 1);
    return shifted([letter], left + column * width, top - column * height);
  };
  return GUESSES.map((guess) => {
    const text = set(scale, guess);
    const letters = columns > 1 ? text.letters.flatMap(inColumn) : anchored(text, setting("anchor"), left, top, height);
    return onSlide(letters, matrix);
  });
}

function lettersInTable(table: Element, { element, frame }: Drawn, design: Design, guess: Guess): Letter<SlideRun>[] {
  const edges = [0];
  for (const column of elements(child(table, "tblGrid"))) edges.push((edges.at(-1) ?? 0) + points(column.attributes.w));
  const lookAt = cellLookOf(table, design);
  const lists = design.textStylesOf(element);
  let y = 0;
  return elements(table, "tr").flatMap((tr, row) => {
    const cells = elements(tr, "tc").map((tc, column) => {
      const {
        marL = PADDING.across,
        marR = PADDING.across,
        marT = PADDING.down,
        marB = PADDING.down,
        anchor,
      } = child(tc, "tcPr")?.attributes ?? {};
      const left = (edges[column] ?? Number.NaN) + points(marL);
      const right = (edges[column + countOf(tc.attributes.gridSpan)] ?? Number.NaN) - points(marR);
      const body = child(tc, "txBody");
      const defaults = { lists, ...lookAt(tc, row, column) };
      const paragraphs = elements(body, "p").map((p) => paragraphOf(p, body, defaults, design, 1));
      const text = stacked(paragraphs, { width: right - left }, guess);
      return {
        text,
        anchor,
        left,
        top: points(marT),
        padding: points(marT) + points(marB),
        spans: tc.attributes.rowSpan,
      };
    });
    // A row grows with its text.
    const height = cells.reduce(
      (most, { text, padding, spans }) => (spans ? most : Math.max(most, text.height + padding)),
      points(tr.attributes.h ?? "0"),
    );
    const rowTop = y;
    y += height;
    return cells.flatMap(({ text, anchor, left, top, padding }) =>
      onSlide(anchored(text, anchor, left, rowTop + top, height - padding), frame.matrix),
    );
  });
}

/** The letters of a shape or table, once for each guess at their size. */
export function lettersOf(shape: Drawn, design: Design): Letter<SlideRun>[][] {
  const [table] = find(shape.element, "tbl");
  return table ? GUESSES.map((guess) => lettersInTable(table, shape, design, guess)) : lettersInShape(shape, design);
}
