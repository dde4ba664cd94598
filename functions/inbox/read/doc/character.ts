// How one character of a .doc looks, from its own properties, its paragraph's and their styles'.
import type { Span } from "../blocks.js";
import { BLACK, blendsIn, type Colour, WHITE, windowsColour } from "../colours.js";
import { inSymbolFont } from "../symbols.js";
import { type Properties, SHADING, STYLE, signed } from "./properties.js";
import type { StyleSheet } from "./styles.js";
import { MARK } from "./text.js";

const CODE = {
  deleted: 0x0800,
  bold: 0x0835,
  strike: 0x0837,
  hidden: 0x083c,
  highlight: 0x2a0c,
  shift: 0x2a48,
  doubleStrike: 0x2a53,
  rise: 0x4845,
  characterStyle: 0x4a30,
  font: 0x4a4f,
  colour: 0x6870,
  symbol: 0x6a09,
};
/** The shading of characters and of paragraphs as Word 97 wrote it. Its colour is not worked out. */
const OLD_SHADINGS = [0x4866, 0x442d];

/** The values of a property that can be switched on and off. */
const TOGGLE = { off: 0, on: 1, asStyle: 0x80, oppositeOfStyle: 0x81 };
const TOGGLE_BITS = 0x81;

/** By the number of a highlighter. Those after white are darker shades. */
const HIGHLIGHTS = [undefined, BLACK, "0000ff", "00ffff", "00ff00", "ff00ff", "ff0000", "ffff00", WHITE];
const OTHER_HIGHLIGHT = "another colour";
const SHIFTS = [undefined, "super", "sub"] as const;

function toggled(isOnInStyle: boolean, toggle: number): boolean {
  switch (toggle & TOGGLE_BITS) {
    case TOGGLE.on:
      return true;
    case TOGGLE.asStyle:
      return isOnInStyle;
    case TOGGLE.oppositeOfStyle:
      return !isOnInStyle;
    default:
      return false;
  }
}

export class CharacterFormat {
  private readonly own: Properties;
  private readonly paragraph: Properties;
  private readonly styles: StyleSheet;

  constructor(own: Properties, paragraph: Properties, styles: StyleSheet) {
    this.own = own;
    this.paragraph = paragraph;
    this.styles = styles;
  }

  private fromStyles(code: number): number | undefined {
    const fromCharacterStyle = this.styles.property(this.own.get(CODE.characterStyle), code);
    return fromCharacterStyle ?? this.styles.property(this.paragraph.get(STYLE), code);
  }

  private value(code: number): number | undefined {
    return this.own.get(code) ?? this.paragraph.get(code) ?? this.fromStyles(code);
  }

  /** Each setting acts on what is below it: first the paragraph's styles, then the character's, then its own. */
  private isOn(code: number): boolean {
    const nearestFirst = [
      this.own.get(code) ?? TOGGLE.asStyle,
      ...this.styles.values(this.own.get(CODE.characterStyle), code),
      ...this.styles.values(this.paragraph.get(STYLE), code),
    ];
    return nearestFirst.reduceRight(toggled, false);
  }

  /** The highlighter, or else the character's own shading. */
  private marker(): Colour {
    const highlight = this.value(CODE.highlight);
    if (highlight) return HIGHLIGHTS[highlight] ?? OTHER_HIGHLIGHT;
    return windowsColour(this.value(SHADING.character));
  }

  private ground(behindParagraph: Colour): Colour {
    const shading = windowsColour(this.value(SHADING.paragraph));
    if (shading) return shading;
    return OLD_SHADINGS.some((code) => this.value(code)) ? undefined : behindParagraph;
  }

  isBold(): boolean {
    return this.isOn(CODE.bold);
  }

  /** Whether it takes no room on the page: it is hidden, or a tracked deletion. */
  isRemoved(): boolean {
    return this.isOn(CODE.deleted) || this.isOn(CODE.hidden);
  }

  /** Whether it is struck out, or coloured like what is behind it. */
  isUnreadable(behindParagraph: Colour): boolean {
    if (this.isOn(CODE.strike) || this.isOn(CODE.doubleStrike)) return true;
    const ink = windowsColour(this.value(CODE.colour));
    return blendsIn(ink, this.marker(), this.ground(behindParagraph));
  }

  shift(): Span["shift"] {
    return SHIFTS[this.own.get(CODE.shift) ?? this.fromStyles(CODE.shift) ?? 0];
  }

  /** In half points. */
  rise(): number {
    return signed(this.own.get(CODE.rise) ?? this.fromStyles(CODE.rise));
  }

  /** What is shown for a character of the text. `faces` are the names of the file's fonts. */
  shown(character: string, faces: string[]): string {
    if (character === MARK.hardHyphen) return "-";
    // An inserted symbol is a property, with its font in the lower half and its character in the upper.
    const symbol = this.own.get(CODE.symbol);
    const font = symbol ? symbol & 0xffff : (this.own.get(CODE.font) ?? this.fromStyles(CODE.font));
    const stored = symbol ? String.fromCharCode(symbol >>> 16) : character;
    const face = font === undefined ? undefined : faces[font];
    const isSymbolFont = face === undefined ? Boolean(symbol) : face === "Symbol";
    return isSymbolFont ? inSymbolFont(stored) : stored;
  }
}
