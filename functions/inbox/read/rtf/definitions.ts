// The fonts, colours and styles that an .rtf defines at its start. Its text refers to them by number.
import { type Colour, hexOf } from "../colours.js";
import { decodeAs } from "../legacy-encoding.js";
import { inSymbolFont } from "../symbols.js";
import { headingOfStyle } from "../word.js";

/** The code page of each \fcharset. */
const CODE_PAGES: Record<number, string | undefined> = {
  2: "symbol",
  77: "macintosh",
  128: "cp932", // Japanese
  129: "cp949", // Korean
  134: "cp936", // Simplified Chinese
  136: "cp950", // Traditional Chinese
  161: "cp1253", // Greek
  162: "cp1254", // Turkish
  163: "cp1258", // Vietnamese
  177: "cp1255", // Hebrew
  178: "cp1256", // Arabic
  186: "cp1257", // Baltic
  204: "cp1251", // Cyrillic
  222: "cp874", // Thai
  238: "cp1250", // Central European
  254: "cp437", // DOS, United States
  255: "cp850", // DOS, Western European
};
const UTF8_CODE_PAGE = 65001;
/** Word gives the Symbol font's characters Unicode numbers from here on. */
const FIRST_SYMBOL = "\uf000";
const CHANNEL_WEIGHTS = { red: 0x10000, green: 0x100, blue: 1 };

export class Definitions {
  private codePage = "cp1252";
  private defaultFont = 0;
  private readonly codePagesByFont = new Map<number | undefined, string | undefined>();
  private readonly styleNames = new Map<number | undefined, string>();
  /** The last one is still being defined. An entry without a value is the automatic colour. */
  private readonly colours: (number | undefined)[] = [undefined];

  /** Takes in a control word if it defines something. In the table of fonts, `font` is the one being defined. */
  define(word: string, value: number | undefined, font: number | undefined): void {
    switch (word) {
      case "ansicpg":
        if (value) this.codePage = value === UTF8_CODE_PAGE ? "utf8" : `cp${value}`;
        break;
      case "mac":
        this.codePage = "macintosh";
        break;
      case "deff":
        this.defaultFont = value ?? 0;
        break;
      case "fcharset":
        this.codePagesByFont.set(font, CODE_PAGES[value ?? 0]);
        break;
      case "red":
      case "green":
      case "blue": {
        const soFar = this.colours.pop() ?? 0;
        this.colours.push(soFar + (value ?? 0) * CHANNEL_WEIGHTS[word]);
        break;
      }
    }
  }

  /** In the table of colours, each semicolon ends one. */
  endColours(text: string): void {
    for (const character of text) {
      if (character === ";") this.colours.push(undefined);
    }
  }

  /** In the style sheet, a semicolon ends a style's name. */
  nameStyle(style: number | undefined, text: string): void {
    this.styleNames.set(style, text.replace(/;.*/, ""));
  }

  colour(number: number | undefined): Colour {
    const value = number === undefined ? undefined : this.colours[number];
    return value === undefined ? undefined : hexOf(value);
  }

  headingOf(style: number | undefined): number | undefined {
    return headingOfStyle(this.styleNames.get(style));
  }

  decodeBytes(bytes: string, font = this.defaultFont): string {
    const codePage = this.codePagesByFont.get(font) ?? this.codePage;
    return codePage === "symbol" ? inSymbolFont(bytes) : decodeAs(Buffer.from(bytes, "latin1"), codePage);
  }

  /** The character of a \u. Its number is a signed one of 16 bits. */
  decodeUnicode(number: number, font: number | undefined): string {
    const character = String.fromCharCode(number & 0xffff);
    const isSymbol = this.codePagesByFont.get(font) === "symbol" && character >= FIRST_SYMBOL;
    return isSymbol ? inSymbolFont(character) : character;
  }
}
