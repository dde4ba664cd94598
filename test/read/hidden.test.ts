import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { doc, docx, odt, office, p, pdf, put, read, run, textOf, xlsx } from "./documents.js";

describe("PDF", () => {
  const extras = {
    catalog: "/OCProperties<</OCGs[6 0 R]/D<</OFF[6 0 R]>>>>",
    resources:
      "/Properties<</L 6 0 R>>/ExtGState<</Faint<</ca .3>>/Clear<</ca 0>>/Marker<</BM/Multiply>>>>/XObject<</Photo 7 0 R/Logo 8 0 R>>",
    objects: ["<</Type/OCG/Name(Notes)>>", "/Filter/DCTDecode", "/SMask 7 0 R"].map((entries, index) =>
      index
        ? `<</Subtype/Image/Width 9000/Height 9000/ColorSpace/DeviceGray/BitsPerComponent 8${entries}/Length 1>>\nstream\na\nendstream`
        : entries,
    ),
  };
  // In Courier at 10 points a letter is 6 wide, so the name stands from 68 to 92.
  const page = (content, annotation = "") =>
    pdf([content], "/Subtype/Type1/BaseFont/Courier", { ...extras, page: `/Annots[${annotation}]` });
  const line = (before = "", after = "") => `BT /F 10 Tf 50 500 Td (To ) Tj ${before} (Anna) Tj ${after} ( now) Tj ET `;
  const box = "67 497 26 12 re";
  const picture = (name, place = "26 0 0 12 67 497") => `q ${place} cm /${name} Do Q `;
  const scan = picture("Photo", "600 0 0 800 0 0");

  test.each([
    ["a black box", `${line()} ${box} f`],
    ["a white box", `${line()} 1 g ${box} f`],
    ["boxes that meet", `${line()} 67 497 26 6 re f 67 503 26 6 re f`],
    ["a moved box", `${line()} 2 0 0 2 67 497 cm 0 0 13 6 re f`],
    ["a broad pen", `${line()} 12 w 67 503 m 93 503 l S`],
    ["a black highlighter", `${line()} /Marker gs ${box} f`],
    ["a picture", line() + picture("Photo")],
    ["a box on a picture", `${scan}${line()} ${box} f`],
    ["black shading", `${box} f ${line()}`],
    ["the colour of its band", `0 .5 0 rg 0 490 600 30 re f 0 g ${line("0 .5 0 rg", "0 g")}`],
    ["white beside a band", `.5 g 0 0 600 30 re f 0 g ${line("1 g", "0 g")}`],
    ["a layer that is off", line("/OC /L BDC", "EMC")],
    ["no paint", line("3 Tr", "0 Tr")],
    ["no paint on a picture", scan + line("3 Tr", "0 Tr")],
    ["transparency", `${put("To", 50, 500)} q /Clear gs ${put("Anna", 68, 500)} Q ${put("now", 98, 500)}`],
    ["a crop", `${put("To", 50, 500)} q 0 0 9 9 re W n ${put("Anna", 68, 500)} Q ${put("now", 98, 500)}`],
    ["the page's edge", `${put("Anna", 700, 500)}${put("Anna", 50, -40)}${line()} ${box} f`],
    ["a box on a scan", `${scan} ${box} f 3 Tr ${line()}`],
    ["a square annotation", line(), "<</Subtype/Square/Rect[66 496 94 510]/IC[0 0 0]>>"],
    [
      "a black highlight annotation",
      line(),
      "<</Subtype/Highlight/Rect[67 497 93 509]/C[0 0 0]/QuadPoints[67 509 93 509 67 497 93 497]>>",
    ],
  ])("leaves out text hidden by %s", async (_, content, annotation = "") => {
    expect(await textOf("a.pdf", page(content, annotation))).toBe("To now");
  });

  test.each([
    ["in a shaded cell", `.8 g ${box} f 0 g ${line()}`],
    ["white on a dark band", `0 490 600 30 re f 1 g ${line()}`],
    [
      "white on thin strips",
      `${Array.from({ length: 20 }, (_, y) => `0 ${495 + y} 600 1 re f `).join("")} 1 g ${line()}`,
    ],
    ["white on a picture", `${scan} 1 g ${line()}`],
    ["under a yellow highlighter", `${line()} 1 1 0 rg /Marker gs ${box} f`],
    ["under a tint", `${line()} /Faint gs ${box} f`],
    ["under a picture with transparency", line() + picture("Logo")],
    ["in a frame", `${line()} 40 480 200 40 re 45 485 190 30 re f*`],
    ["crossed by rules", `${line()} 0 502 600 1 re 70 0 1 800 re f`],
    ["under a box that is cropped away", `${line()} 0 0 9 9 re W n ${box} f`],
    ["recognised in a scan", `${scan} 3 Tr ${line()}`],
    ["recognised under a scan", `3 Tr ${line()} ${scan}`],
  ])("keeps text %s", async (_, content) => expect(await textOf("a.pdf", page(content))).toBe("To Anna now"));

  test("a partly covered figure goes whole", async () => {
    expect(await textOf("a.pdf", page(`${put("To 1200,50 now", 50, 500)} ${box} f`))).toBe("To now");
  });

  test("a box hides the word under it, however the text is spaced", async () => {
    await fc.assert(
      fc.asyncProperty(fc.nat(4), fc.nat(1), fc.nat(5), fc.integer({ min: 7, max: 15 }), async (at, tc, tw, tz) => {
        const words = ["aaaa", "bbbb", "cccc", "dddd", "eeee"];
        const [letter, scale] = [6 + tc / 2, tz / 10];
        const text = `BT /F 10 Tf ${tc / 2} Tc ${tw} Tw ${tz * 10} Tz 20 TL 50 520 Td (${words.join(" ")}) ' ET`;
        const cover = `${50 + at * (5 * letter + tw) * scale} 497 ${4 * letter * scale} 12 re f`;
        expect((await textOf("a.pdf", page(`${text} ${cover}`))).split(/\s+/)).toEqual(words.toSpliced(at, 1));
      }),
      { numRuns: 30 },
    );
  });

  test("a redaction that was never applied is refused", async () => {
    await expect(read("a.pdf", page(line(), "<</Subtype/Redact/Rect[67 497 93 509]>>"))).rejects.toThrow(/Apply/);
  });

  test("a page whose drawing breaks off is refused", async () => {
    await expect(read("a.pdf", page(`/Missing sh ${line()} ${box} f`))).rejects.toThrow(/unclear|damaged/);
  });
});

describe("text coloured like its background is left out, and other text is kept", () => {
  const ink = (colour) => `<w:color w:val="${colour}"/>`;
  const shade = '<w:shd w:val="clear" w:fill="000000"/>';
  const span = (style, text) => `<text:span text:style-name="${style}">${text}</text:span>`;
  const style = (name, family, properties) =>
    `<style:style style:name="${name}" style:family="${family}"><style:${family}-properties ${properties}/></style:style>`;
  const fill = (colour) => `<a:solidFill><a:srgbClr val="${colour}"/></a:solidFill>`;
  const slideRun = (text, format = "") => `<a:r><a:rPr>${format}</a:rPr><a:t>${text}</a:t></a:r>`;
  const frame = '<a:xfrm><a:off x="0" y="0"/><a:ext cx="900000" cy="200000"/></a:xfrm>';
  const shape = (runs, format = "") =>
    `<p:sp><p:spPr>${frame}${format}</p:spPr><p:txBody><a:p>${runs}</a:p></p:txBody></p:sp>`;
  const pptx = (shapes) =>
    office('<p:presentation><p:sldIdLst><p:sldId r:id="slide1"/></p:sldIdLst></p:presentation>', {
      slide1: `<p:sld>${shapes}</p:sld>`,
    });
  const cell = (format, text) => `<row><c s="${format}" t="inlineStr"><is><t>${text}</t></is></c></row>`;

  test.each([
    ["docx", docx(p(run("no", '<w:highlight w:val="black"/>') + run("no", shade) + run("yes", ink("FFFFFF") + shade)))],
    ["docx", docx(p(run("no", ink("111111")) + run("yes"), shade))],
    ["docx", docx(`<w:tbl><w:tr><w:tc>${p(run("no", ink("FFFFFF")) + run("yes"))}</w:tc></w:tr></w:tbl>`)],
    ["doc", doc([["no", "0c2a01"], ["yes", "0c2a07"], ["\r"]])],
    [
      "odt",
      odt(
        `<text:p>${span("M", "no")}</text:p><text:p text:style-name="P">${span("K", "no")}yes</text:p>`,
        style("M", "text", 'fo:background-color="#000000"') +
          style("K", "text", 'fo:color="#000000"') +
          style("P", "paragraph", 'fo:background-color="#000000"'),
      ),
    ],
    [
      "rtf",
      String.raw`{\rtf1{\colortbl;\red0\green0\blue0;\red255\green255\blue255;}{\highlight1 no}\par\trowd\clcbpat1\cellx9\intbl{\cf1 no}{\cf2 yes}\cell\row}`,
    ],
    [
      "pptx",
      pptx(
        shape(slideRun("no", '<a:highlight><a:srgbClr val="000000"/></a:highlight>')) +
          shape(slideRun("no", fill("003366")) + slideRun("yes", fill("FFFFFF")), fill("003366")),
      ),
    ],
    [
      "xlsx",
      xlsx(`<sheetData>${cell(0, "no")}${cell(1, "no")}${cell(2, "yes")}</sheetData>`, {
        styles:
          '<styleSheet><fonts><font/><font><color theme="0"/></font></fonts><fills><fill/><fill><patternFill patternType="solid"><fgColor theme="1"/></patternFill></fill></fills><cellXfs><xf fontId="0" fillId="1"/><xf fontId="1" fillId="0"/><xf fontId="1" fillId="1"/></cellXfs></styleSheet>',
      }),
    ],
    ["html", '<style>.r{background:#000} nav a{color:red}</style><b class=r>no</b><font color="white">no</font>yes'],
    ["html", '<p style="font-size:0">no<b style="font-size:9pt">yes</b></p><p style="color:transparent">no'],
    ["html", '<style>main .a{background:navy}</style><main><p class=a style="color:#fff">yes</p></main>'],
    [
      "html",
      '<link rel=stylesheet href=a.css><p style="color:#fff">yes<span style="background:black"><b>no</b></span>',
    ],
    ["md", '<span style="background:rgb(0, 0, 0)">no</span>yes'],
  ])("%#: %s", async (extension, file) => expect(await textOf(`a.${extension}`, file)).toBe("yes"));

  test.each([
    ["pptx", pptx(`<p:sp><p:txBody><a:p>${slideRun("no")}</a:p></p:txBody></p:sp>${shape("", fill("000000"))}`)],
    [
      "docx",
      docx(
        p(
          `${run("no")}<wp:anchor><wp:wrapNone/><wps:wsp><wps:spPr>${frame}${fill("000000")}</wps:spPr></wps:wsp></wp:anchor>`,
        ),
      ),
    ],
    [
      "odt",
      odt(
        '<text:p>no<draw:rect draw:style-name="G" svg:width="3cm" svg:height="5mm"/></text:p>',
        style("G", "graphic", 'draw:fill-color="#000000" style:wrap="run-through"'),
      ),
    ],
  ])("a black bar over text in %s is refused", async (extension, file) => {
    await expect(read(`a.${extension}`, file)).rejects.toThrow(/black bar/);
  });

  test("a black bar behind a slide's text is not", async () => {
    expect(await textOf("a.pptx", pptx(shape("", fill("000000")) + shape(slideRun("yes"))))).toBe("yes");
  });
});
