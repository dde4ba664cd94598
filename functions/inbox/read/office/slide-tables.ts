// The colours that a slide's table gives each of its cells.
import { type Fill, SEE_THROUGH } from "../layout/covers.js";
import { child, type Element, elements, nearest, textIn } from "../tree.js";
import { isTrue } from "./archive.js";
import { fillIn, paintOf } from "./shapes.js";
import type { Design } from "./slide-design.js";
import { partsAt, type TablePart } from "./table-parts.js";

const NAMES: Record<Exclude<TablePart, "corner">, string> = {
  whole: "wholeTbl",
  oddColumn: "band1V",
  evenColumn: "band2V",
  oddRow: "band1H",
  evenRow: "band2H",
  firstColumn: "firstCol",
  lastColumn: "lastCol",
  firstRow: "firstRow",
  lastRow: "lastRow",
};

interface CellLook {
  /** An element that holds the colour of the cell's text. */
  ink: Element | undefined;
  /** Undefined if the slide shows through. */
  backing: Fill | undefined;
}

export function cellLookOf(table: Element, design: Design): (cell: Element, row: number, column: number) => CellLook {
  const settings = child(table, "tblPr");
  const styleId = textIn(child(settings, "tableStyleId")).trim();
  const style = design.tableStyles.get(styleId);
  // PowerPoint knows its own styles by id, so a file need not hold them.
  const isUnknown = styleId !== "" && !style;
  const hasBackground = child(style, "tblBg") !== undefined || fillIn(settings) !== undefined;
  const isOn = (name: string) => isTrue(settings?.attributes[name]);
  const look = {
    firstRow: isOn("firstRow"),
    lastRow: isOn("lastRow"),
    firstColumn: isOn("firstCol"),
    lastColumn: isOn("lastCol"),
    rowBands: isOn("bandRow"),
    columnBands: isOn("bandCol"),
  };
  const size = { rows: elements(table, "tr").length, columns: elements(child(table, "tblGrid")).length };

  return (cell, row, column) => {
    const corner = `${row === 0 ? "n" : "s"}${column === 0 ? "w" : "e"}Cell`;
    const parts = partsAt({ ...size, row, column }, look).flatMap(
      (part) => child(style, part === "corner" ? corner : NAMES[part]) ?? [],
    );
    const inks = parts.flatMap((part) => elements(child(part, "tcTxStyle")).filter(({ name }) => name.endsWith("Clr")));
    const ink = inks.length > 0 || isUnknown ? { name: "solidFill", attributes: {}, children: inks } : undefined;
    const own = fillIn(child(cell, "tcPr"));
    if (!own && (isUnknown || nearest(parts, "tcStyle", "fillRef"))) return { ink, backing: SEE_THROUGH };
    const backing = paintOf(own ?? fillIn(nearest(parts, "tcStyle", "fill")), design);
    return { ink, backing: backing ?? (hasBackground ? SEE_THROUGH : undefined) };
  };
}
