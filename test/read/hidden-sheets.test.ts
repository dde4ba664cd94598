import { expect, test } from "vitest";
import { png, relations, textOf, zip } from "./documents.js";
import { emu, picture, solid, TINT } from "./drawings.js";

const text = (reference, words, style = 0) => `<c r="${reference}" s="${style}" t="str"><v>${words}</v></c>`;
const CELLS = `<row>${text("A1", "Name")}${text("B1", "Pay")}</row><row>${text("A2", "Anna")}<c r="B2"><v>1200</v></c></row>`;

const read = (drawing, cells = CELLS, rest = "") =>
  textOf(
    "a.xlsx",
    zip({
      "_rels/.rels": relations([["a", "officeDocument", "book.xml"]]),
      "book.xml": '<workbook><sheets><sheet name="Sheet1" r:id="s"/></sheets></workbook>',
      "_rels/book.xml.rels": relations([
        ["s", "worksheet", "sheet.xml"],
        ["t", "styles", "styles.xml"],
      ]),
      "styles.xml":
        '<styleSheet><fonts><font/><font><color rgb="FFFFFFFF"/></font></fonts><cellXfs><xf fontId="0"/><xf fontId="1"/></cellXfs></styleSheet>',
      "sheet.xml": `<worksheet><sheetData>${cells}</sheetData>${rest}</worksheet>`,
      "_rels/sheet.xml.rels": relations([["d", "drawing", "drawing.xml"]]),
      "drawing.xml": `<xdr:wsDr>${drawing}</xdr:wsDr>`,
      "_rels/drawing.xml.rels": relations([
        ["photo", "image", "photo.png"],
        ["logo", "image", "logo.png"],
        ["plain", "chart", "plain.xml"],
        ["clear", "chart", "clear.xml"],
      ]),
      "photo.png": png(255),
      "logo.png": png(0),
      "plain.xml": "<c:chartSpace/>",
      "clear.xml": "<c:chartSpace><c:spPr><a:noFill/></c:spPr></c:chartSpace>",
    }),
  );

const corner = (name, column, row, offset = 0) =>
  `<${name}><col>${column}</col><colOff>${emu(offset)}</colOff><row>${row}</row><rowOff>0</rowOff></${name}>`;
/** Over B2, or the part of it that is `offset` points and more from its left. */
const overPay = (inner, offset = 0) =>
  `<xdr:twoCellAnchor>${corner("from", 1, 1, offset)}${corner("to", 2, 2)}${inner}</xdr:twoCellAnchor>`;
const shape = (fill) => `<xdr:sp><xdr:spPr>${fill}</xdr:spPr></xdr:sp>`;
const chart = (id) => `<xdr:graphicFrame><c:chart r:id="${id}"/></xdr:graphicFrame>`;
const table = (pay) => `| Name | Pay |\n| --- | --- |\n| Anna | ${pay} |`;

test.each([
  ["a box", overPay(shape(solid("FFFFFF")))],
  ["a box on its last digits", overPay(shape(solid("000000")), 34)],
  ["a picture", overPay(picture("photo"))],
  ["a chart", overPay(chart("plain"))],
])("a cell under %s is left out", async (_, drawing) => expect(await read(drawing)).toBe(table("")));

test.each([
  ["a tint", overPay(shape(TINT))],
  ["a logo with a clear background", overPay(picture("logo"))],
  ["a chart with no background", overPay(chart("clear"))],
  [
    "an icon in its empty part",
    `<xdr:oneCellAnchor>${corner("from", 1, 1)}<ext cx="${emu(14)}" cy="${emu(14)}"/>${picture("photo")}</xdr:oneCellAnchor>`,
  ],
])("a cell with %s is kept", async (_, drawing) => expect(await read(drawing)).toBe(table("1200")));

test("white text is kept only where a conditional format may colour its cell", async () => {
  const cells = `<row>${text("A1", "yes", 1)}</row><row>${text("A2", "no", 1)}</row>`;
  expect(await read("", cells, '<conditionalFormatting sqref="A1:C1"/>')).toBe("yes");
});
