// The colours that text in a .docx stands on.
import { BLACK, type Colour } from "../colours.js";
import { child, type Element, elements, nearest } from "../tree.js";
import { isTrue } from "./archive.js";
import { type CellPlace, partsAt, type TableLook, type TablePart } from "./table-parts.js";

/** The highlighters whose names mean another colour in CSS, or none. */
const HIGHLIGHTS = new Map(
  Object.entries({
    green: "00ff00",
    darkGreen: "008000",
    darkYellow: "808000",
    darkGray: "808080",
    lightGray: "c0c0c0",
  }),
);

const NAMES: Record<Exclude<TablePart, "corner">, string> = {
  whole: "wholeTable",
  oddColumn: "band1Vert",
  evenColumn: "band2Vert",
  oddRow: "band1Horz",
  evenRow: "band2Horz",
  firstColumn: "firstCol",
  lastColumn: "lastCol",
  firstRow: "firstRow",
  lastRow: "lastRow",
};
/** Word 2007 gives a table's look only as these bits. */
const LOOK_BITS = {
  firstRow: 0x20,
  lastRow: 0x40,
  firstColumn: 0x80,
  lastColumn: 0x100,
  noHBand: 0x200,
  noVBand: 0x400,
};
const USUAL_LOOK = "04a0";

export const unlessAuto = (colour: Colour): Colour => (colour === "auto" || colour === "none" ? undefined : colour);

export const highlightNamed = (name = "none"): Colour => HIGHLIGHTS.get(name) ?? unlessAuto(name);

/** The colour of a shading, or else of what is `behind` it. */
export function shade(shading: Element | undefined, behind?: Colour): Colour {
  const { val = "clear", fill, color } = shading?.attributes ?? {};
  if (val === "solid") return unlessAuto(color) ?? BLACK;
  return /^(clear|nil)$/.test(val) ? (unlessAuto(fill) ?? behind) : "a pattern";
}

function lookOf(chain: Element[]): TableLook {
  const given = nearest(chain, "tblPr", "tblLook")?.attributes ?? {};
  const bits = Number.parseInt(given.val ?? USUAL_LOOK, 16);
  const has = (name: keyof typeof LOOK_BITS) => (given[name] ? isTrue(given[name]) : (bits & LOOK_BITS[name]) !== 0);
  return {
    firstRow: has("firstRow"),
    lastRow: has("lastRow"),
    firstColumn: has("firstColumn"),
    lastColumn: has("lastColumn"),
    rowBands: !has("noHBand"),
    columnBands: !has("noVBand"),
  };
}

/** Returns a function that gives the colour of a cell with no shading of its own. `chain` is a table and its styles. */
export function tableShading(chain: Element[], behind: Colour): (place: CellPlace) => Colour {
  const look = lookOf(chain);
  const styles = chain.slice(1);
  const shadedParts = styles
    .flatMap((style) => elements(style, "tblStylePr"))
    .filter((part) => child(part, "tcPr", "shd"));
  const byName = new Map(shadedParts.toReversed().map((part) => [part.attributes.type, part]));
  const whole = shade(nearest(styles, "tcPr", "shd") ?? nearest(chain, "tblPr", "shd"), behind);
  // Bands of several rows or columns are not worked out.
  const hasBroadBands = ["tblStyleRowBandSize", "tblStyleColBandSize"].some(
    (name) => Number(nearest(chain, "tblPr", name)?.attributes.val) > 1,
  );
  return (place) => {
    if (hasBroadBands && byName.size > 0) return undefined;
    const corner = `${place.row === 0 ? "n" : "s"}${place.column === 0 ? "w" : "e"}Cell`;
    const parts = partsAt(place, look).flatMap((part) => byName.get(part === "corner" ? corner : NAMES[part]) ?? []);
    return parts.length > 0 ? shade(nearest(parts, "tcPr", "shd"), behind) : whole;
  };
}
