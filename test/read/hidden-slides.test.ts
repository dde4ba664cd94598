import { expect, test } from "vitest";
import { png, relations, textOf, zip } from "./documents.js";
import { emu, picture, place, solid, TINT } from "./drawings.js";

const run = (text, format = "") => `<a:r><a:rPr>${format}</a:rPr><a:t>${text}</a:t></a:r>`;
const lines = (...paragraphs) => `<p:txBody>${paragraphs.map((runs) => `<a:p>${runs}</a:p>`).join("")}</p:txBody>`;
const shape = (box, format = "", text = "", turn = "") =>
  `<p:sp><p:nvSpPr><p:cNvPr id="7"/></p:nvSpPr><p:spPr>${place(box, "", turn)}${format}</p:spPr>${text}</p:sp>`;
const placeholder = (inner) => `<p:sp><p:nvSpPr><p:nvPr><p:ph idx="1"/></p:nvPr></p:nvSpPr>${inner}</p:sp>`;
const background = (fill) => `<p:bg><p:bgPr>${fill}</p:bgPr></p:bg>`;

/** The layout puts the body at the top left, where its first line is from 4 to 25 points down, and its second to 47. */
const deck = (shapes, { master = "", timing = "", tableStyles = "" } = {}) =>
  zip({
    "_rels/.rels": relations([["a", "officeDocument", "show.xml"]]),
    "show.xml": '<p:presentation><p:sldIdLst><p:sldId r:id="s"/></p:sldIdLst></p:presentation>',
    "_rels/show.xml.rels": relations([
      ["s", "slide", "slide.xml"],
      ["t", "tableStyles", "tables.xml"],
    ]),
    "tables.xml": `<a:tblStyleLst>${tableStyles}</a:tblStyleLst>`,
    "slide.xml": `<p:sld><p:cSld>${shapes}</p:cSld><p:timing>${timing}</p:timing></p:sld>`,
    "_rels/slide.xml.rels": relations([
      ["l", "slideLayout", "layout.xml"],
      ["photo", "image", "photo.png"],
      ["logo", "image", "logo.png"],
    ]),
    "layout.xml": `<p:sldLayout>${placeholder(`<p:spPr>${place([0, 0, 600, 400])}</p:spPr>`)}</p:sldLayout>`,
    "_rels/layout.xml.rels": relations([["m", "slideMaster", "master.xml"]]),
    "master.xml": `<p:sldMaster><p:cSld>${master}</p:cSld></p:sldMaster>`,
    "photo.png": png(255),
    "logo.png": png(0),
  });
const read = (...parts) => textOf("a.pptx", deck(...parts));

const body = placeholder(lines(run("Pears kept"), run("Anna earns 1200")));
const SECOND_LINE = [0, 28, 200, 17];
const WHITE = solid("FFFFFF");
const NAVY = solid("003366");

test.each([
  ["a black bar", shape(SECOND_LINE, solid("000000"))],
  ["a white box", shape([0, 28, 300, 200], WHITE)],
  ["a bar over part of a figure", shape([100, 28, 22, 17], WHITE)],
  ["a picture", picture("photo", [0, 28, 300, 200])],
  ["a box with text of its own", shape(SECOND_LINE, NAVY, lines(run("-", NAVY)))],
  ["a turned bar", shape([91, -64, 17, 200], WHITE, "", 'rot="5400000"')],
  [
    "a bar in a scaled group",
    `<p:grpSp><p:grpSpPr>${place(SECOND_LINE, `<a:chOff x="${emu(500)}" y="0"/><a:chExt cx="${emu(5)}" cy="${emu(5)}"/>`)}</p:grpSpPr>${shape([500, 0, 5, 5], WHITE)}</p:grpSp>`,
  ],
])("a paragraph under %s is left out", async (_, cover) => expect(await read(body + cover)).toBe("- Pears kept"));

test.each([
  ["a shape behind it", shape(SECOND_LINE, solid("CCCCCC")) + body],
  ["a picture in the empty part of its box", body + picture("photo", [200, 0, 300, 300])],
  ["a logo with a clear background", body + picture("logo", [0, 0, 300, 300])],
  ["a tint", body + shape(SECOND_LINE, TINT)],
  ["a ring around it", body + shape(SECOND_LINE, "<a:noFill/>")],
  ["a bracket", body + shape(SECOND_LINE, `<a:prstGeom prst="bracketPair"/>${NAVY}`)],
  ["a rule", body + shape([0, 40, 200, 2], NAVY)],
])("text with %s is kept", async (_, shapes) => expect(await read(shapes)).toBe("- Pears kept\n- Anna earns 1200"));

test("text that an animation uncovers is kept", async () => {
  const timing = '<p:cTn presetClass="exit"><p:spTgt spid="7"/></p:cTn>';
  expect(await read(body + shape(SECOND_LINE, WHITE), { timing })).toContain("Anna");
});

const inked = (hidden, shown) => placeholder(lines(run("no ", hidden) + run("yes", shown)));

test.each([
  ["a plain slide", inked(WHITE, NAVY)],
  ["the slide's background", background(NAVY) + inked(NAVY, WHITE)],
  ["the master's background", inked("", WHITE), { master: background(solid("000000")) }],
  ["the master's band", inked(NAVY, WHITE), { master: shape([0, 0, 600, 80], NAVY) }],
  ["a shape behind it", shape([0, 0, 600, 80], NAVY) + inked(NAVY, WHITE)],
  ["a darkened colour", background(solid("FFFFFF", '<a:lumMod val="50000"/>')) + inked(solid("808080"), WHITE)],
  ["a picture, if it has no paint", picture("photo", [0, 0, 600, 400]) + inked("<a:noFill/>", WHITE)],
])("text that cannot be read on %s is left out", async (_, shapes, design = {}) => {
  expect(await read(shapes, design)).toBe("- yes");
});

test("a table's style gives its cells their colours", async () => {
  const tableStyles = `<a:tblStyle styleId="T"><a:firstRow><a:tcStyle><a:fill>${NAVY}</a:fill></a:tcStyle></a:firstRow></a:tblStyle>`;
  const row = (hidden, shown) => `<a:tr><a:tc>${lines(run("no ", hidden) + run("yes", shown))}</a:tc></a:tr>`;
  const table = `<a:tbl><a:tblPr firstRow="1"><a:tableStyleId>T</a:tableStyleId></a:tblPr><a:tblGrid><a:gridCol w="${emu(200)}"/></a:tblGrid>${row(NAVY, WHITE)}${row(WHITE, NAVY)}</a:tbl>`;
  const frame = `<p:graphicFrame>${place([0, 0, 200, 60])}${table}</p:graphicFrame>`;
  expect(await read(frame, { tableStyles })).toBe("yes\n\nyes");
  expect(await read(frame + shape([0, 33, 200, 20], WHITE), { tableStyles })).toBe("yes");
});

test("a figure with a digit in the colour of the slide goes whole", async () => {
  expect(await read(placeholder(lines(run("Pay ") + run("1", WHITE) + run("200 now"))))).toBe("- Pay now");
});
