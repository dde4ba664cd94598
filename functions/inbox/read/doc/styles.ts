// The styles of a .doc, which are known by their number.
import { afterWordLength, type Streams, structure } from "./binary.js";
import { type Properties, properties } from "./properties.js";

interface Style {
  heading?: number;
  /** The number of the style that it is based on. */
  base: number;
  own: Properties;
}

/** Offset in the file's header. */
const STYLE_SHEET = 0xa2;
/** Offsets in the style sheet's own header. */
const SHEET = { styleCount: 2, fixedSizeOfStyle: 4 };
/** Offsets in a style (STD). The second field has the kind in its low four bits and the base in the others. */
const STYLE = { builtInId: 0, kindAndBase: 2 };
const BUILT_IN_ID_BITS = 0xfff;
const TITLE_ID = 62;
const PARAGRAPH_STYLE = 1;
const CHARACTER_STYLE = 2;
const LENGTH_SIZE = 2;
const STYLE_NUMBER_SIZE = 2;
const LONGEST_CHAIN = 16;

/** The built-in styles 1 to 9 are the headings. */
function headingOf(builtInId: number): number | undefined {
  if (builtInId === TITLE_ID) return 1;
  return builtInId >= 1 && builtInId <= 9 ? builtInId : undefined;
}

/** A style has a part of fixed size, then its name, then its sets of properties. */
function parseStyle(bytes: Buffer, fixedSize: number): Style {
  const builtInId = bytes.readUInt16LE(STYLE.builtInId) & BUILT_IN_ID_BITS;
  const kindAndBase = bytes.readUInt16LE(STYLE.kindAndBase);
  const kind = kindAndBase & 0xf;
  // The name is its length, and then UTF-16 that ends in a zero.
  const nameSize = LENGTH_SIZE + 2 * (bytes.readUInt16LE(fixedSize) + 1);

  const own: Properties = new Map();
  let at = fixedSize + nameSize;
  // A paragraph style has a set for paragraphs and then one for characters. A character style has only the latter.
  for (let set = kind; set <= CHARACTER_STYLE && at + LENGTH_SIZE <= bytes.length; set++) {
    const size = bytes.readUInt16LE(at);
    const list = afterWordLength(bytes, at).subarray(set === PARAGRAPH_STYLE ? STYLE_NUMBER_SIZE : 0);
    for (const [code, value] of properties(list)) own.set(code, value);
    const padding = size % 2;
    at += LENGTH_SIZE + size + padding;
  }
  return { heading: headingOf(builtInId), base: kindAndBase >> 4, own };
}

export class StyleSheet {
  /** An unused number has no style. */
  private readonly styles: (Style | undefined)[] = [];

  constructor(streams: Streams) {
    const sheet = structure(streams, STYLE_SHEET);
    const count = sheet.readUInt16LE(SHEET.styleCount);
    // The sheet's header and each style start with their length.
    const skip = (at: number) => at + LENGTH_SIZE + sheet.readUInt16LE(at);
    for (let at = skip(0); this.styles.length < count; at = skip(at)) {
      const bytes = afterWordLength(sheet, at);
      this.styles.push(bytes.length > 0 ? parseStyle(bytes, sheet.readUInt16LE(SHEET.fixedSizeOfStyle)) : undefined);
    }
  }

  /** The values that a style and those that it is based on give a property, nearest first. */
  values(number: number | undefined, code: number): number[] {
    const values: number[] = [];
    let style = number === undefined ? undefined : this.styles[number];
    for (let depth = 0; style && depth < LONGEST_CHAIN; depth++) {
      const value = style.own.get(code);
      if (value !== undefined) values.push(value);
      style = this.styles[style.base];
    }
    return values;
  }

  property(number: number | undefined, code: number): number | undefined {
    return this.values(number, code)[0];
  }

  heading(number = 0): number | undefined {
    return this.styles[number]?.heading;
  }
}
