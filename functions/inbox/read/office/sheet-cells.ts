// What one cell of a workbook shows.
import type { Span } from "../blocks.js";
import { alike, BLACK, type Colour, WHITE } from "../colours.js";
import { budget, MAX_ELEMENTS, refusal } from "../limits.js";
import { child, type Element, elements, textIn } from "../tree.js";
import { type Run, withoutUnseen } from "../unseen.js";
import { shiftNamed } from "../word.js";
import { isTrue } from "./archive.js";
import { formatCodesIn, shownNumber } from "./number-formats.js";
import type { ShownCell } from "./sheet-covers.js";

/** The values of a cell's attribute `t`. */
const TYPE = { number: "n", boolean: "b", sharedString: "s", inlineString: "inlineStr", textOfFormula: "str" };
const SHOW_NOTHING = ";;;";
const USUAL_SIZE = 11;
/** _x000D_ */
const ESCAPED_CHARACTER = /_x([\dA-F]{4})_/g;

// Of a theme and of the old palette, only white and black are worked out. The other colours get a name.
const THEME_COLOURS = [WHITE, BLACK];
const PALETTE_COLOURS: Record<string, string> = { 0: BLACK, 1: WHITE, 8: BLACK, 9: WHITE, 64: BLACK };
const FAINTEST_TINT = 0.06;

function colourOf(colour: Element | undefined): Colour {
  const { rgb, theme, indexed, tint = "0" } = colour?.attributes ?? {};
  // Two digits of opacity may come first.
  if (rgb) return rgb.slice(-6);
  if (indexed) return PALETTE_COLOURS[indexed] ?? `palette ${indexed}`;
  if (!theme) return rgb;
  const isUntinted = Math.abs(Number(tint)) < FAINTEST_TINT;
  const known = isUntinted ? THEME_COLOURS[Number(theme)] : undefined;
  return known ?? `theme ${theme} ${tint}`;
}

/** The colour of a cell with a <fill>. That of a gradient or a pattern is not known. */
function groundOf(fill: Element | undefined, paper: Colour): Colour {
  const [paint] = elements(fill);
  if (paint?.name === "gradientFill") return undefined;
  const pattern = paint?.attributes.patternType ?? "none";
  if (pattern === "none") return paper;
  return pattern === "solid" ? colourOf(child(paint, "fgColor")) : undefined;
}

function isUnreadable(font: Element | undefined, ground: Colour): boolean {
  const strike = child(font, "strike");
  if (strike && isTrue(strike.attributes.val ?? "1")) return true;
  return alike(colourOf(child(font, "color")) ?? BLACK, ground);
}

const unescaped = (text: string) =>
  text.replace(ESCAPED_CHARACTER, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));

/** A string holds its text directly, or in runs that may have a font of their own. */
function spansOfString(string: Element | undefined, cellFont: Element | undefined, ground: Colour): Span[] {
  if (!string) return [];
  const holders = [string, ...elements(string, "r")].filter((holder) => child(holder, "t"));
  const runs = holders.map((holder): Run => {
    const ownFont = child(holder, "rPr");
    return {
      text: unescaped(textIn(child(holder, "t"))),
      shift: shiftNamed(child(ownFont, "vertAlign")?.attributes.val),
      unseen: isUnreadable(ownFont ?? cellFont, ground),
    };
  });
  return withoutUnseen(runs);
}

const typeOf = (cell: Element) => cell.attributes.t ?? TYPE.number;

export class CellReader {
  private readonly sharedStrings: Element[];
  private readonly formats: Element[];
  private readonly fonts: Element[];
  private readonly fills: Element[];
  private readonly formatCodes: Map<number, string | undefined>;
  private readonly countsFrom1904: boolean;
  /** One shared string may stand in many cells, so its runs count each time. */
  private readonly spend = budget(MAX_ELEMENTS, "tooLong");

  constructor(workbook: Element, styles: Element | undefined, sharedStrings: Element | undefined) {
    this.sharedStrings = elements(sharedStrings, "si");
    this.formats = elements(child(styles, "cellXfs"));
    this.fonts = elements(child(styles, "fonts"));
    this.fills = elements(child(styles, "fills"));
    this.formatCodes = formatCodesIn(styles);
    this.countsFrom1904 = isTrue(child(workbook, "workbookPr")?.attributes.date1904);
  }

  private formatOf(cell: Element): Element | undefined {
    return this.formats[Number(cell.attributes.s ?? 0)];
  }

  /** What decides where in its cell the text lies. */
  layoutOf(cell: Element): Pick<ShownCell, "font" | "alignment" | "isNumber"> {
    const format = this.formatOf(cell);
    const font = this.fonts[Number(format?.attributes.fontId)];
    const size = Number(child(font, "sz")?.attributes.val) || USUAL_SIZE;
    return {
      font: { size, face: child(font, "name")?.attributes.val },
      alignment: child(format, "alignment")?.attributes ?? {},
      isNumber: typeOf(cell) === TYPE.number,
    };
  }

  /** The text that can be read in a cell. `paper` is its colour unless it has a fill. */
  spansOf(cell: Element, paper: Colour): Span[] {
    const { numFmtId, fontId, fillId } = this.formatOf(cell)?.attributes ?? {};
    const code = this.formatCodes.get(Number(numFmtId)) || "General";
    if (code === SHOW_NOTHING) return [];
    const font = this.fonts[Number(fontId)];
    const ground = groundOf(this.fills[Number(fillId)], paper);
    const type = typeOf(cell);
    const value = textIn(child(cell, "v"));

    if (type === TYPE.inlineString) return spansOfString(child(cell, "is"), font, ground);
    if (type === TYPE.sharedString) {
      const string = this.sharedStrings[Number(value)];
      this.spend(string?.children.length);
      if (value) return spansOfString(string, font, ground);
    }
    if (isUnreadable(font, ground)) return [];
    if (value) return [{ text: this.shownValue(value, type, code) }];
    // Only a formula that gives text may have an empty result.
    if (child(cell, "f") && type !== TYPE.textOfFormula) throw refusal("uncalculated");
    return [];
  }

  private shownValue(value: string, type: string, code: string): string {
    if (type === TYPE.boolean) return isTrue(value) ? "TRUE" : "FALSE";
    return type === TYPE.number ? shownNumber(Number(value), code, this.countsFrom1904) : value;
  }
}
