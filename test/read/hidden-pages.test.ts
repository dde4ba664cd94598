// Shapes, pictures and shading in the word processors' formats.
import { describe, expect, test } from "vitest";
import { doc, docx, odt, p, png, read, run, textOf } from "./documents.js";
import { emu, picture, solid, TINT } from "./drawings.js";

const LINE = "Anna earns 1200 a month";
/** A shape in front of the first line of a paragraph. Lengths are in points. */
const OVER = { x: 0, width: 90, height: 14, colour: "ffffff", alpha: 1, layer: "front", white: false };
const twips = (points) => points * 20;
const asWindows = (colour) => Buffer.from(colour, "hex").readUIntLE(0, 3);

const anchor = (inner, { x, width, height, layer } = OVER) =>
  `<w:r><wp:anchor behindDoc="${Number(layer === "behind")}"><wp:positionH relativeFrom="column"><wp:posOffset>${emu(x)}</wp:posOffset></wp:positionH><wp:extent cx="${emu(width)}" cy="${emu(height)}"/><wp:${layer === "around" ? "wrapSquare" : "wrapNone"}/>${inner}</wp:anchor></w:r>`;
const wordShape = (fill, content = "") =>
  `<wps:wsp><wps:spPr>${fill}</wps:spPr><w:txbxContent>${content}</w:txbxContent></wps:wsp>`;
const ink = (colour) => `<w:color w:val="${colour}"/>`;
const wordLine = (white) => run(LINE, white ? ink("FFFFFF") : "");

const odtStyle = (name, family, properties) =>
  `<style:style style:name="${name}" style:family="${family}"><style:${family}-properties ${properties}/></style:style>`;

const rtfShape = ({ x, width, height, colour, alpha, layer }, inner = "") =>
  String.raw`{\shp{\*\shpinst\shpleft${twips(x)}\shpright${twips(x + width)}\shpbottom${twips(height)}\shpwr${layer === "around" ? 2 : 3}\shpfblwtxt${Number(layer === "behind")}{\sp{\sn fillColor}{\sv ${asWindows(colour)}}}{\sp{\sn fillOpacity}{\sv ${alpha * 65_536}}}${inner}}}`;
const rtf = (body) => String.raw`{\rtf1{\colortbl;\red255\green255\blue255;\red0\green51\blue102;}${body}\par}`;

function docWithShape({ x, width, height, colour, alpha, layer, white }) {
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const record = (type, instance, ...parts) => {
    const data = Buffer.concat(parts);
    return Buffer.concat([words(type * 65_536 + instance * 16, data.length), data]);
  };
  const option = (id, value) => Buffer.concat([words(id).subarray(0, 2), words(value)]);
  const options = record(0xf00b, 2, option(0x181, asWindows(colour)), option(0x182, alpha * 65_536));
  const shapes = record(0xf003, 0, record(0xf004, 0), record(0xf004, 0, record(0xf00a, 1, words(7, 0)), options));
  const drawings = Buffer.concat([record(0xf000, 0), Buffer.alloc(1), record(0xf002, 0, shapes)]);
  const FROM_TEXT = 0x14;
  const flags = FROM_TEXT + ((layer === "around" ? 2 : 3) << 5) + (Number(layer === "behind") << 14);
  const anchors = Buffer.concat([words(0, 1, 7, twips(x), 0, twips(x + width), twips(height), flags), Buffer.alloc(2)]);
  return doc([["\b"], [`${LINE}\r`, white ? "7068ffffff00" : ""]], 0, [
    [0x22a, drawings],
    [0x1da, anchors],
  ]);
}

describe.each([
  ["docx", "a.docx", (s) => docx(p(anchor(wordShape(s.alpha < 1 ? TINT : solid(s.colour)), s) + wordLine(s.white)))],
  [
    "docx of Word 2007",
    "a.docx",
    ({ x, width, height, colour, alpha, layer, white }) =>
      docx(
        p(
          `<w:r><w:pict><v:rect fillcolor="#${colour}" style="position:absolute;margin-left:${x}pt;width:${width}pt;height:${height}pt;z-index:${layer === "behind" ? -1 : 1}"><v:fill opacity="${alpha}"/>${layer === "around" ? '<w10:wrap type="square"/>' : ""}</v:rect></w:pict></w:r>${wordLine(white)}`,
        ),
      ),
  ],
  [
    "odt",
    "a.odt",
    ({ x, width, height, colour, alpha, layer, white }) =>
      odt(
        `<text:p><draw:rect text:anchor-type="paragraph" draw:style-name="G" svg:x="${x}pt" svg:width="${width}pt" svg:height="${height}pt"/><text:span text:style-name="T">${LINE}</text:span></text:p>`,
        odtStyle("T", "text", white ? 'fo:color="#ffffff"' : "") +
          odtStyle(
            "G",
            "graphic",
            `draw:fill-color="#${colour}" draw:opacity="${alpha * 100}%" style:wrap="${layer === "around" ? "parallel" : "run-through"}" style:run-through="${layer === "behind" ? "background" : "foreground"}"`,
          ),
      ),
  ],
  ["rtf", "a.rtf", (s) => rtf(`${rtfShape(s)}{${s.white ? "\\cf1 " : ""}${LINE}}`)],
  ["doc", "a.doc", docWithShape],
])("%s", (_, name, make) => {
  test.each([
    ["a white bar", {}],
    ["a large coloured box", { height: 200, colour: "003366" }],
    ["a black bar", { colour: "000000" }],
  ])("with %s over text is refused, without a word of it", async (_, change) => {
    const error = await read(name, make({ ...OVER, ...change })).catch((caught) => caught);
    expect(error.message).toMatch(/lie over text.*export the file as PDF/);
    expect(error.message).not.toContain("Anna");
  });

  test.each([
    ["a box beside the text", { x: 250, height: 60 }],
    ["a box that the text goes around", { layer: "around" }],
    ["a shape behind the text", { layer: "behind", colour: "cccccc" }],
    ["white text on a dark shape", { layer: "behind", colour: "003366", width: 300, white: true }],
    ["a tint over the text", { alpha: 0.25 }],
    ["a black rule", { height: 1, colour: "000000" }],
  ])("with %s is read", async (_, change) => expect(await textOf(name, make({ ...OVER, ...change }))).toBe(LINE));
});

describe.each([
  ["a.docx", (image) => docx(p(anchor(picture("image")) + run(LINE)), { image })],
  [
    "a.odt",
    (image) =>
      odt(
        `<text:p><draw:frame draw:style-name="G" svg:width="3cm" svg:height="3cm"><draw:image xlink:href="a.png"/></draw:frame>${LINE}</text:p>`,
        odtStyle("G", "graphic", 'style:wrap="run-through"'),
        { "a.png": image },
      ),
  ],
  [
    "a.rtf",
    (image) => rtf(rtfShape(OVER, String.raw`{\sp{\sn pib}{\sv {\pict\pngblip ${image.toString("hex")}}}}`) + LINE),
  ],
])("a picture over the text of %s", (name, make) => {
  test("is refused if it is opaque", () => expect(read(name, make(png(255)))).rejects.toThrow(/lie over text/));
  test("is read through if it is clear", async () => expect(await textOf(name, make(png(0)))).toBe(LINE));
});

test("a text box is read where empty lines make room for it, and refused where it covers the next paragraph", async () => {
  const box = p(anchor(wordShape(solid("FFFFFF"), p(run("Note"))), { ...OVER, height: 50 }));
  expect(await textOf("a.docx", docx(box + p("").repeat(4) + p(run(LINE))))).toBe(`Note\n\n${LINE}`);
  await expect(read("a.docx", docx(box + p(run(LINE))))).rejects.toThrow(/lie over text/);
});

test("a call-out on a picture is read", async () => {
  const photo = p("<w:r><wp:inline><wp:extent cx='3000000' cy='2000000'/></wp:inline></w:r>");
  const callOut = p(anchor(wordShape(solid("FFFFFF"), p(run("Note"))), { ...OVER, height: 50 }));
  expect(await textOf("a.docx", docx(callOut + photo + p(run(LINE))))).toBe(`Note\n\n${LINE}`);
});

const whiteOnNavy = p(run("no ", ink("003366")) + run("yes", ink("FFFFFF")));

test.each([
  ["a text box", "docx", docx(p(anchor(wordShape(solid("003366"), whiteOnNavy))))],
  [
    "a text box",
    "odt",
    odt(
      '<text:p><draw:frame draw:style-name="G"><draw:text-box><text:p><text:span text:style-name="T">no </text:span>yes</text:p></draw:text-box></draw:frame></text:p>',
      odtStyle("G", "graphic", 'fo:background-color="#003366"') + odtStyle("T", "text", 'fo:color="#003366"'),
    ),
  ],
  ["a text box", "rtf", rtf(rtfShape({ ...OVER, colour: "003366" }, String.raw`{\shptxt{\cf2 no }{\cf1 yes}\par}`))],
  [
    "a table's style",
    "docx",
    docx(
      `<w:tbl><w:tblPr><w:tblStyle w:val="T"/></w:tblPr><w:tr><w:tc>${whiteOnNavy}</w:tc></w:tr><w:tr><w:tc>${p(run("no", ink("FFFFFF")))}</w:tc></w:tr></w:tbl>`,
      {
        styles:
          '<w:styles><w:style w:styleId="T"><w:tblStylePr w:type="firstRow"><w:tcPr><w:shd w:fill="003366"/></w:tcPr></w:tblStylePr></w:style></w:styles>',
      },
    ),
  ],
  [
    "a cell",
    "doc",
    doc([
      ["no ", "706800336600", "162401"],
      ["yes\x07", "7068ffffff00", "162401"],
      ["\x07", "", "16240117240112d60a000000ff003366000000"],
    ]),
  ],
])("text coloured like %s in %s is left out", async (_, extension, file) => {
  expect(await textOf(`a.${extension}`, file)).toBe("yes");
});

test.each([
  ["docx", docx(p(run("Pay ") + run("1", "<w:strike/>") + run("200 now")))],
  ["docx", docx(p(run("Pay 1,2") + run("00", '<w:highlight w:val="black"/>') + run(" now")))],
  [
    "odt",
    odt(
      '<text:p>Pay <text:span text:style-name="S">1</text:span>200 now</text:p>',
      odtStyle("S", "text", 'style:text-line-through-style="solid"'),
    ),
  ],
  ["rtf", rtf(String.raw`Pay {\strike 1}200 now`)],
  ["doc", doc([["Pay "], ["1", "370801"], ["200 now\r"]])],
])("a figure that is partly unreadable in %s goes whole", async (extension, file) => {
  expect(await textOf(`a.${extension}`, file)).toBe("Pay now");
});

test("a tracked change within a figure gives the new figure", async () => {
  const changed = `${run("1")}<w:del>${run("2")}</w:del><w:ins>${run("5")}</w:ins>${run("0")}`;
  expect(await textOf("a.docx", docx(p(changed)))).toBe("150");
});

test("a letterhead moves the text out from under a box at the top of the page", async () => {
  const atTop = `<wp:positionV relativeFrom="page"><wp:posOffset>${emu(72)}</wp:posOffset></wp:positionV>`;
  const body = p(anchor(atTop + wordShape(solid("FFFFFF"))) + run(LINE));
  const section = '<w:sectPr><w:headerReference w:type="default" r:id="header"/></w:sectPr>';
  const withHeader = (lines) => docx(body + section, { header: `<w:hdr>${p("").repeat(lines)}</w:hdr>` });
  expect(await textOf("a.docx", withHeader(10))).toBe(LINE);
  await expect(read("a.docx", withHeader(1))).rejects.toThrow(/lie over text/);
});
