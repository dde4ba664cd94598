import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { UnusableSourceError } from "../../functions/platform/errors.js";
import { doc, docx, odt, office, p, pdf, put, read, run, textOf, xlsx } from "./documents.js";

const MERGED = "| A | B | C |\n| --- | --- | --- |\n| Sum |  | 9 |";

test("docx keeps structure and leaves out what is hidden, deleted or in the margins", async () => {
  const item = '<w:numPr><w:numId w:val="1"/></w:numPr>';
  const cell = (text, format = "") => `<w:tc><w:tcPr>${format}</w:tcPr>${p(run(text))}</w:tc>`;
  const field = (type) => `<w:r><w:fldChar w:fldCharType="${type}"/></w:r>`;
  const body = [
    p(run("Pears"), '<w:pStyle w:val="T"/>'),
    p(`${run("10")}${run("6", '<w:vertAlign w:val="superscript"/>')}<w:r><w:footnoteReference w:id="2"/></w:r>`),
    p(run("no", "<w:vanish/>") + run("no", '<w:rStyle w:val="B"/>') + run("no", '<w:color w:val="FFFFFF"/>')),
    p(
      `<w:del>${run("no")}</w:del><w:ins>${run("5 ", '<w:vanish w:val="0"/>')}</w:ins><w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>`,
    ),
    p("<m:oMath><m:f><m:num><m:r><m:t>1</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f></m:oMath>"),
    p(
      `${field("begin")}<w:r><w:instrText>HYPERLINK "https://example.com"</w:instrText></w:r>${field("separate")}${run("a")}${field("end")}`,
      item,
    ),
    p(run("b"), item),
    `<w:tbl><w:tr>${cell("A")}${cell("B")}${cell("C")}</w:tr><w:tr>${cell("Sum", '<w:gridSpan w:val="2"/>')}${cell("9")}</w:tr></w:tbl>`,
  ];
  const parts = {
    styles: `<w:styles><w:style w:styleId="T"><w:name w:val="heading 1"/></w:style><w:style w:styleId="A"><w:rPr><w:vanish/></w:rPr></w:style><w:style w:styleId="B"><w:basedOn w:val="A"/></w:style></w:styles>`,
    numbering: `<w:numbering><w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="3"/><w:numFmt w:val="decimal"/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num></w:numbering>`,
    footnotes: `<w:footnotes><w:footnote w:id="2">${p(run(" Roughly."))}</w:footnote></w:footnotes>`,
    header: `<w:hdr>${p(`${run("Acme")}<v:textpath string="DRAFT"/>`)}</w:hdr>`,
  };
  const label = '<property name="MSIP_Label_1_Name"><vt:lpwstr>Intern</vt:lpwstr></property>';
  expect(await read("wrong-name.pdf", docx(body.join(""), parts, label))).toEqual({
    text: `# Pears\n\n10⁶ [1]\n\n5 μ\n\n1/2\n\n3. [a](https://example.com)\n4. b\n\n${MERGED}\n\n[1] Roughly.`,
    margins: "Acme\nDRAFT\nIntern",
  });
});

test("doc", async () => {
  const rowEnd = (edges) => ["\x07", "", `16240117240108d6${edges}`];
  const bytes = doc([
    ["Pears\r", "", "402600"],
    ["10"],
    ["6", "482a01"],
    ["no", "3c0881"],
    ["no", "000801"],
    ['\x13HYPERLINK "https://example.com"\x14a\x15\r'],
    ["A\x07B\x07C\x07", "", "162401"],
    rowEnd("0a00030000e803d007b80b"),
    ["Sum\x079\x07", "", "162401"],
    rowEnd("0800020000d007b80b"),
  ]);
  expect(await textOf("a.doc", bytes)).toBe(`# Pears\n\n10⁶[a](https://example.com)\n\n${MERGED}`);
  await expect(read("a.doc", doc([["a\r"]], 0x100))).rejects.toThrow(/password/);
});

test("rtf", async () => {
  const rtf = String.raw`{\rtf1\ansicpg1252{\fonttbl{\f1\fcharset204 X;}}{\colortbl;\red255\green255\blue255;}
{\stylesheet{\s1 heading 1;}}{\header Acme\par}\s1 Gr\'f6\u223?e {\f1\'e4\'e0}\par
\pard 10{\super 6}{\footnote Roughly.}{\v no}{\deleted no}{\cf1 no}{\*\annotation no}{\pict\bin2 }}}\par
{\listtext 3.\tab}a\par\trowd\cellx1000\cellx2000\cellx3000\intbl A\cell B\cell C\cell\row
\trowd\cellx2000\cellx3000 Sum\cell 9\cell\row\pard}`;
  expect(await read("a.doc", rtf)).toMatchObject({
    text: `# Größe да\n\n10⁶ [1]\n\n3. a\n\n${MERGED}\n\n[1] Roughly.`,
    margins: "Acme",
  });
  await expect(read("a.rtf", rtf.slice(0, -30))).rejects.toThrow(/damaged/);
});

test("odt", async () => {
  const style = (name, format) =>
    `<style:style style:name="${name}" style:family="text"><style:text-properties ${format}/></style:style>`;
  const bytes = odt(
    `<text:tracked-changes><text:p>no</text:p></text:tracked-changes><text:h text:outline-level="2">Pears</text:h>
    <text:p>10<text:span text:style-name="S">6</text:span><text:s text:c="999999999"/>m<text:span text:style-name="H">no</text:span><office:annotation><text:p>no</text:p></office:annotation></text:p>
    <text:section text:display="none"><text:p>no</text:p></text:section><text:list><text:list-item><text:p>a</text:p></text:list-item></text:list>`,
    style("S", 'style:text-position="super 58%"') + style("H", 'text:display="none"'),
    {
      "styles.xml":
        "<s><office:master-styles><style:header><text:p>Acme</text:p></style:header></office:master-styles></s>",
    },
  );
  expect(await read("a.odt", bytes)).toEqual({ text: "## Pears\n\n10⁶ m\n\n- a", margins: "Acme" });
});

test("pptx follows the order of the show, without hidden slides, shapes or notes", async () => {
  const shape = (text, type, hidden = 0, x = 0) =>
    `<p:sp><p:nvSpPr><p:cNvPr hidden="${hidden}"/><p:nvPr><p:ph type="${type}"/></p:nvPr></p:nvSpPr><p:spPr><a:xfrm><a:off x="${x}"/></a:xfrm></p:spPr><p:txBody><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:txBody></p:sp>`;
  const ids = [2, 3, 1].map((number) => `<p:sldId id="9" r:id="slide${number}"/>`).join("");
  const bytes = office(`<p:presentation><p:sldIdLst>${ids}</p:sldIdLst><p:sldSz cx="100"/></p:presentation>`, {
    slide1: `<p:sld>${shape("Last", "title")}${shape("Acme", "ftr")}</p:sld>`,
    slide2: `<p:sld>${shape("a", "body")}${shape("First", "title")}${shape("no", "body", 1)}${shape("no", "body", 0, 200)}</p:sld>`,
    slide3: `<p:sld show="0">${shape("no", "title")}</p:sld>`,
    notesSlide: `<p:notes>${shape("no", "body")}</p:notes>`,
  });
  expect(await read("a.pptx", bytes)).toEqual({ text: "# First\n\n- a\n\n## Last", margins: "Acme" });
});

test.each([
  [14, "45352", "2024-03-01", ""],
  [14, "43890", "2024-03-01", '<workbookPr date1904="1"/>'],
  [10, "0.125", "12.50%", ""],
  [20, "0.6041666666666666", "14:30", ""],
  [164, "1200.5", "1.200,50 €", ""],
  [0, "0.30000000000000004", "0.3", ""],
])("xlsx shows format %i of %s as %s", async (id, value, shown, workbook) => {
  const styles = `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="#,##0.00\\ [$€-407]"/></numFmts><cellXfs><xf numFmtId="${id}"/></cellXfs></styleSheet>`;
  expect(
    await textOf("a.xlsx", xlsx(`<sheetData><row><c><v>${value}</v></c></row></sheetData>`, { styles }, workbook)),
  ).toBe(shown);
});

test("xlsx leaves out hidden sheets, rows and columns, and closes up a sparse sheet", async () => {
  const cell = (place, value) => `<c r="${place}"><v>${value}</v></c>`;
  const sheet = `<cols><col min="2" max="2" hidden="1"/></cols><sheetData><row>${cell("A1", 1)}${cell("B1", 666)}${cell("XFD1", 2)}</row>
    <row hidden="1">${cell("A2", 666)}</row><row>${cell("XFD1048576", 3)}</row></sheetData><headerFooter><oddFooter>&amp;L&amp;BIntern&amp;R&amp;P</oddFooter></headerFooter>`;
  expect(await read("a.xlsx", xlsx(sheet))).toEqual({ text: "| 1 | 2 |\n| --- | --- |\n|  | 3 |", margins: "Intern" });
  await expect(read("a.xlsx", xlsx("<sheetData><row><c><f>1+1</f></c></row></sheetData>"))).rejects.toThrow(/formulas/);
});

test("PDF finds headings, lists and tables, and sets running heads and watermarks apart", async () => {
  const edges = (page) => `${put("Acme", 50, 780)}${put(`Report, page ${page}`, 50, 20)}`;
  const bytes = pdf([
    [
      edges(1),
      put("Pears", 50, 700, 20),
      "BT /F 10 Tf 50 670 Td (The harvest was 10) Tj /F 6 Tf 4 Ts (6) Tj /F 10 Tf 0 Ts ( kg, a fine har-) Tj 0 -12 Td (vest.) Tj ET\n",
      "BT /F 40 Tf .7 .7 -.7 .7 200 200 Tm (DRAFT) Tj ET\n",
      put("\x95 a", 50, 630),
    ].join(""),
    edges(2) + put("A", 50, 700) + put("B", 150, 700) + put("C", 250, 700) + put("Sum", 50, 688) + put("9", 250, 688),
  ]);
  expect(await read("a.pdf", bytes)).toEqual({
    text: `# Pears\n\nThe harvest was 10⁶ kg, a fine harvest.\n\n- a\n\n${MERGED}`,
    margins: "DRAFT\nAcme\nReport, page 1\nReport, page 2",
  });
});

test("PDF letters drawn from left to right are read from right to left, but not their figures", async () => {
  const font =
    "/Subtype/Type1/BaseFont/Helvetica/FirstChar 97/Widths[600 600]/Encoding<</Differences[97/afii57664/afii57665]>>";
  const line = ["12", "b", "a"].map((text, index) => `/P BMC ${put(text, [100, 116, 122][index], 500)} EMC `).join("");
  expect(await textOf("a.pdf", pdf([line], font))).toMatch(/^אב\s12$/);
});

test("a PDF whose text cannot all be read is refused", async () => {
  await expect(read("a.pdf", pdf([put("Cover", 50, 500), "", ""]))).rejects.toThrow(/OCR/);
  const font =
    "/Subtype/Type0/BaseFont/X/Encoding/UniJIS-UCS2-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType0/BaseFont/X>>]";
  await expect(read("a.pdf", pdf([put("ab", 50, 500)], font))).rejects.toThrow(/fonts/);
});

test.skipIf(!process.env.SHARED_DIR)("public documents give what their manifest says", async () => {
  const folder = join(`${process.env.SHARED_DIR}`, "data/documents");
  const manifest = JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8"));
  expect(manifest.length).toBeGreaterThan(0);
  for (const entry of manifest) {
    const reading = textOf(entry.file, readFileSync(join(folder, entry.file)));
    if (entry.expect === "refuse") await expect(reading, entry.file).rejects.toThrow(UnusableSourceError);
    const text = entry.expect === "refuse" ? "" : (await reading).replace(/\s+/g, " ");
    for (const phrase of entry.contains) expect(text, entry.file).toContain(phrase);
    for (const phrase of entry.lacks) expect(text, entry.file).not.toContain(phrase);
  }
});
