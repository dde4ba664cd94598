// What a glyph shows, going by its name or its font's, where the font's own table of letters does not say.
import { inSymbolFont } from "../symbols.js";

/** The part of PDF.js's description of a font that names its glyphs. */
export interface NamedGlyphs {
  name?: string;
  /** The names that the file gives to codes. */
  differences?: Map<number, string>;
  defaultEncoding?: string[];
  /** The font is not in the file, so a viewer goes by the standard names. */
  missingFile?: boolean;
  composite?: boolean;
}

/** A font that names no letter for a glyph gives a control character, U+FFFD or one for private use. */
export const UNMAPPED_GLYPH = /[^\P{Cc}\t\n\r]|[\ufffd\p{Co}]/u;
/** These usually stand for a space. */
const TAB_OR_LINE_END = /^[\t\n\r]$/;
/** Many fonts have one glyph for both hyphens, and name this one. PDF.js leaves it out of the text. */
const SOFT_HYPHEN = "\u00ad";

const DIGIT_NAMES = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
const SIGNS = new Map(
  Object.entries({
    ...Object.fromEntries(DIGIT_NAMES.map((name, digit) => [name, `${digit}`])),
    minus: "−",
    hyphen: "-",
    endash: "–",
    emdash: "—",
    plus: "+",
    plusminus: "±",
    multiply: "×",
    divide: "÷",
    equal: "=",
    notequal: "≠",
    approxequal: "≈",
    similar: "∼",
    less: "<",
    greater: ">",
    lessequal: "≤",
    greaterequal: "≥",
    period: ".",
    comma: ",",
    colon: ":",
    slash: "/",
    percent: "%",
    perthousand: "‰",
    degree: "°",
    mu: "μ",
    dollar: "$",
    sterling: "£",
    yen: "¥",
    Euro: "€",
    bullet: "•",
    periodcentered: "·",
    space: " ",
    parenleft: "(",
    parenright: ")",
    bracketleft: "[",
    bracketright: "]",
    braceleft: "{",
    braceright: "}",
    floorleft: "⌊",
    floorright: "⌋",
    ceilingleft: "⌈",
    ceilingright: "⌉",
    radical: "√",
    summation: "∑",
    product: "∏",
    integral: "∫",
  }),
);
/** Another form or size of the same sign, as in "one.oldstyle" or TeX's "parenleftbig". */
const VARIANT = /(\.(alt\d*|case|oldstyle|fitted|[lot]f|t?osf|[lopt]num)|oldstyle|[bB]igg?|text|display)$/;
/** "a", "fi" or "f_f_l" */
const LETTERS = /^([a-zA-Z](_[a-zA-Z])*|f?f[fil])$/;
/** "uni2212" */
const CODE_POINT = /^uni([\dA-F]{4})$/;

/** Word processors add U+F000 to the codes of these two fonts. These are the codes that `inSymbolFont` knows. */
const KNOWN_SYMBOL = /^[\uf020-\uf07e\uf0a3\uf0a5\uf0ac\uf0ae\uf0b0\uf0b1\uf0b3\uf0b4\uf0b7-\uf0b9\uf0bb]$/;
const SYMBOL_FONT = /(^|\+)Symbol(MT)?\b/;
const WINGDINGS_FONT = /Wingdings(-Regular)?$/;
const WINGDINGS = new Map([
  ["\uf0df", "←"],
  ["\uf0e0", "→"],
  ["\uf0fb", "✗"],
  ["\uf0fc", "✓"],
]);

function textOfName(fullName: string): string | undefined {
  const name = fullName.replace(VARIANT, "");
  if (LETTERS.test(name)) return name.replaceAll("_", "");
  const hex = CODE_POINT.exec(name)?.[1];
  return hex ? String.fromCharCode(Number.parseInt(hex, 16)) : SIGNS.get(name);
}

function nameOf(code: number, font: NamedGlyphs): string | undefined {
  if (font.composite) return undefined;
  // A font that is in the file may have any glyph at any code, so the standard names say nothing about it.
  const standardName = font.missingFile ? font.defaultEncoding?.[code] : undefined;
  return font.differences?.get(code) ?? standardName;
}

/** The text to put in place of `mapped`, which is what the font gives for `code`. None if that is to stay. */
export function recoveredText(mapped: string, code: number, font: NamedGlyphs): string | undefined {
  if (mapped === SOFT_HYPHEN) return "-";
  const isUnmapped = UNMAPPED_GLYPH.test(mapped);
  if (!isUnmapped && !TAB_OR_LINE_END.test(mapped)) return undefined;
  if (SYMBOL_FONT.test(font.name ?? "") && KNOWN_SYMBOL.test(mapped)) return inSymbolFont(mapped);
  if (WINGDINGS_FONT.test(font.name ?? "")) return WINGDINGS.get(mapped);

  const named = textOfName(nameOf(code, font) ?? "");
  if (named) return named;
  // PDF.js takes a form feed for a space. Another control character keeps the glyph in the text, to be judged there.
  const passesForSpace = isUnmapped && !mapped.trim();
  return passesForSpace ? "\0" : undefined;
}
