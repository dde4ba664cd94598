import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { REASONS } from "../../functions/inbox/pictures/reasons.js";
import { doc, mail, odt, p, read, run, textOf } from "./documents.js";
import { place, solid } from "./drawings.js";
import { floating, htmlMail, inline, pic, picturesOf, QUARTERS, quarters, shape, slides, word } from "./pictures.js";

const WHOLE = "400x200 rgbk";
const BOX = [20, 20, 60, 60];
const clearBox = (runs) =>
  shape([0, 0, 60, 60], "<a:noFill/>").replace(
    /<\/[\w:]+>$/,
    (end) => `<wps:txbx><w:txbxContent>${p(runs)}</w:txbxContent></wps:txbx>${end}`,
  );
const patch = shape([0, 0, 60, 60], solid("FFFFFF"));

describe("Word", () => {
  const from = (body, parts) => picturesOf("a.docx", word(p(run("Pears")) + body, parts));
  const cell = (content) => `<w:tc>${p(content)}</w:tc>`;

  test("a picture stands where it is: between a paragraph's lines, or in its cell", async () => {
    const lines = p(`${run("Before:")}<w:br/>${inline(pic(), 'descr="The old pier"')}<w:br/>${run("After:")}`);
    const table = `<w:tbl><w:tr>${cell(run("Now"))}${cell(inline(pic({ crop: 'l="50000"' }), 'descr="a|b [c]"'))}</w:tr></w:tbl>`;
    const { text, pictures } = await from(lines + table);
    expect(text).toBe(
      "Pears\n\nBefore:\n\n![The old pier](…)\n\nAfter:\n\n| Now | ![a\\|b \\[c\\]](…) |\n| --- | --- |",
    );
    expect(pictures[0]).toMatchObject({ description: "The old pier", after: "Pears Before:" });
  });

  test("a picture between two items does not end their list", async () => {
    const { text } = await from(p(run("• Open")) + p(inline()) + p(run("• Close")));
    expect(text).toBe("Pears\n\n- Open\n\n  ![](…)\n\n- Close");
  });

  test.each([
    [{ crop: 'l="50000"' }, "200x200 ggkk"],
    [{ crop: 'l="-20000" b="50000"' }, "400x100 rgrg"],
    [{ turn: 'rot="5400000"' }, "200x400 brkg"],
    [{ turn: 'flipV="1"' }, "400x200 bkrg"],
    [{ crop: 'b="50000"', turn: 'flipH="1" rot="5400000"' }, "100x400 ggrr"],
    [{ format: '<a:prstGeom prst="ellipse"/>' }, "400x200 wwww"],
  ])("%o is applied", async (edits, look) => {
    expect((await from(p(inline(pic(edits))))).looks).toEqual([look]);
  });

  test("the older VML is cropped too", async () => {
    const vml =
      '<w:r><w:pict><v:shape style="width:200pt;height:100pt"><v:imagedata r:id="q" cropleft=".5" cropbottom="16384f"/></v:shape></w:pict></w:r>';
    expect((await from(p(vml))).looks).toEqual(["200x150 ggkk"]);
  });

  test("a photo's EXIF orientation is ignored, as Word does", async () => {
    const file = await quarters().withMetadata({ orientation: 6 }).jpeg().toBuffer();
    expect((await from(p(inline()), { file })).looks).toEqual([WHOLE]);
  });

  test.each([
    ["a hidden run", inline(pic(), "", undefined, "<w:vanish/>")],
    ["a struck run", inline(pic(), "", undefined, "<w:strike/>")],
    ["a deletion", `<w:del>${inline()}</w:del>`],
    ["a hidden drawing", inline(pic(), 'hidden="1"')],
    ["full transparency", inline(pic({ blip: '<a:alphaModFix amt="0"/>' }))],
  ])("%s gives no picture", async (_, content) => {
    expect(await from(p(content))).toMatchObject({ text: "Pears", pictures: [], leftOut: [] });
  });

  const ink = floating("<w14:contentPart/>", BOX);
  const marker = floating(shape([0, 0, 60, 0], '<a:noFill/><a:ln w="127000"/>'), [20, 20, 60, 0]);
  test.each([
    ["a box over it", p(floating(patch, BOX) + inline()), "covered"],
    ["a box tied to the next paragraph", p(inline()) + p(floating(patch, [20, -80, 60, 60])), "covered"],
    ["a box fixed to the page", p(floating(patch, [20, 500, 60, 60], { from: "page" }) + inline()), "covered"],
    ["a box in its group", p(inline(`<wpg:wgp>${pic()}${shape(BOX, solid("000000"))}</wpg:wgp>`)), "covered"],
    ["a text box of blocks", p(floating(clearBox(run("████")), BOX) + inline()), "covered"],
    [
      "a highlighted text box",
      p(floating(clearBox(run("xx", '<w:highlight w:val="black"/>')), BOX) + inline()),
      "covered",
    ],
    ["ink", p(ink + inline()), "covered"],
    ["a broad line", p(marker + inline()), "covered"],
    ["a place half off the page", p(floating(pic(), [-150, 30, 200, 100])), "offPage"],
    ["a star's shape", p(inline(pic({ format: '<a:prstGeom prst="star5"/>' }))), "cutToShape"],
    ["a blur", p(inline(pic({ blip: "<a:blur/>" }))), "obscured"],
    ["a logo's name", p(inline(pic({ label: 'name="HarbourLogo_2.png"' }))), "logo"],
    ["an icon's size", p(inline(pic(), "", [20, 20])), "tiny"],
    ["a greeting above", p(run("Mit freundlichen Grüßen")) + p(inline()), "signature"],
    ["only a link", p(inline(pic({ id: "" }))), "linked"],
  ])("a picture with %s is left out, with the reason", async (_, body, reason) => {
    const { text, pictures, leftOut } = await from(body);
    expect({ pictures, leftOut }).toMatchObject({
      pictures: [],
      leftOut: [{ picture: expect.stringMatching(/^picture 1/), reason: REASONS[reason] }],
    });
    expect(text).toBe(await textOf("a.docx", word(p(run("Pears")) + body)));
  });

  test.each([
    ["beside it", floating(patch, [250, 20, 60, 60])],
    ["behind it", floating(patch, BOX, { behind: 1 })],
    ["that is only an outline", floating(shape([0, 0, 60, 60], '<a:noFill/><a:ln w="25400"/>'), BOX)],
  ])("a box %s costs no picture", async (_, box) => {
    expect((await from(p(box + inline()))).looks).toEqual([WHOLE]);
  });

  test("the pictures of a footnote and a header are not mistaken for the body's", async () => {
    const parts = { header: p(inline()), notes: `<w:footnote w:id="1">${p(run("Note") + inline())}</w:footnote>` };
    const result = await from(p('<w:r><w:footnoteReference w:id="1"/></w:r>'), parts);
    expect(result).toMatchObject({ pictures: [], reasons: [REASONS.footnote, REASONS.margin] });
  });

  test("a damaged picture costs only itself", async () => {
    const result = await from(p(inline()), { file: QUARTERS.subarray(0, 200) });
    expect(result).toMatchObject({ text: "Pears", reasons: [expect.stringMatching(/damaged/)] });
  });

  test("wherever pictures stand, the text is that of the document without them, and each has one place", async () => {
    const piece = fc.constantFrom(
      run("Pears"),
      run("• "),
      run("1. *a_"),
      run("12", "<w:strike/>"),
      run(" "),
      "<w:br/>",
      "@",
    );
    const content = fc.array(piece, { maxLength: 6 }).map((pieces) => pieces.join(""));
    const table = fc
      .array(content, { maxLength: 3 })
      .map((cells) => `<w:tbl><w:tr>${cells.map(cell).join("")}</w:tr></w:tbl>`);
    const letters = (text) => text.replace(/!\[\]\(picture:\d+\)|\W/g, "");
    const property = fc.asyncProperty(
      fc.array(
        fc.oneof(
          content.map((runs) => p(runs)),
          table,
        ),
        { maxLength: 5 },
      ),
      async (blocks) => {
        const body = p(run("Start")) + blocks.join("");
        const { text, illustrated } = await read("a.docx", word(body.replaceAll("@", inline())));
        expect(text).toBe(await textOf("a.docx", word(body.replaceAll("@", ""))));
        expect(letters(illustrated?.text ?? text)).toBe(letters(text));
        expect(illustrated?.text.match(/picture:/g).length).toBe(body.match(/@/g)?.length);
      },
    );
    await fc.assert(property, { seed: 15, numRuns: 100 });
  });

  test("an .rtf or .doc says that its pictures are not read", async () => {
    expect((await picturesOf("a.rtf", "{\\rtf1 Pears{\\pict 00}}")).reasons).toEqual([REASONS.oldFormat]);
    expect((await picturesOf("a.doc", doc([["Pears\x01\r"]]))).reasons).toEqual([REASONS.oldFormat]);
  });
});

describe("OpenDocument", () => {
  const frame = (size = 'width="200pt" height="100pt"') =>
    `<draw:frame style-name="f" anchor-type="as-char" ${size}><draw:image href="Pictures/q.png"/></draw:frame>`;
  const from = async (body, properties = "") => {
    const style = `<style name="f" family="graphic"><graphic-properties ${properties}/></style><style name="l" family="graphic"><graphic-properties stroke-width="12pt"/></style>`;
    const file = await quarters().withDensity(144).png().toBuffer();
    return picturesOf("a.odt", odt(`<p>Pears</p>${body}`, style, { "Pictures/q.png": file }));
  };

  test("a crop is in lengths at the picture's own resolution, and must fit the frame", async () => {
    const clip = 'clip="rect(0cm, 0cm, 0cm, 101pt)" mirror="vertical"';
    expect((await from(`<p>${frame('width="99pt" height="100pt"')}</p>`, clip)).looks).toEqual([
      expect.stringMatching(/^19[78]x200 kkgg/),
    ]);
    expect((await from(`<p>${frame()}</p>`, clip)).reasons).toEqual([REASONS.unclearCrop]);
  });

  const captioned = `<draw:frame anchor-type="paragraph" width="200pt"><draw:text-box min-height="100pt"><p>${frame()}Figure 1: The pier</p></draw:text-box></draw:frame>`;
  test("a picture in a caption's frame is described by the caption", async () => {
    expect((await from(`<p>${captioned}</p>`)).text).toBe("Pears\n\n![The pier](…)\n\nFigure 1: The pier");
  });

  const box = '<draw:rect anchor-type="paragraph" z-index="2" x="20pt" y="20pt" width="50pt" height="50pt"/>';
  const line = '<draw:line style-name="l" anchor-type="paragraph" x1="20pt" y1="20pt" x2="90pt" y2="20pt"/>';
  test.each([
    ["a box", box + frame()],
    ["a broad line", line + frame()],
    ["a box, in a caption's frame,", box + captioned],
  ])("a picture under %s is left out", async (_, content) => {
    expect((await from(`<p>${content}</p>`)).reasons).toEqual([REASONS.covered]);
  });
});

describe("slides", () => {
  const words = (text, box = [0, 0, 300, 30]) =>
    `<p:sp><p:spPr>${place(box)}</p:spPr><p:txBody><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:txBody></p:sp>`;
  const from = (...contents) => picturesOf("a.pptx", slides(...contents.map((shapes) => shapes + words("Pears"))));
  const box = [100, 100, 400, 200];

  test("each picture follows its label", async () => {
    const left = words("Before", [0, 60, 300, 30]) + pic({ box: [0, 100, 300, 150] });
    const right = words("After", [350, 60, 300, 30]) + pic({ box: [350, 100, 300, 150], crop: 't="50000"' });
    expect((await from(right + left)).text).toBe("Pears\n\nBefore\n\n![](…)\n\nAfter\n\n![](…)");
  });

  test("the slide's edge crops a picture, also one that its group mirrors", async () => {
    const beyond = pic({ box: [520, 100, 400, 200] });
    expect((await from(beyond)).looks).toEqual(["200x200 rrbb"]);
    const group = `<p:grpSp><p:grpSpPr><a:xfrm flipH="1"/></p:grpSpPr>${beyond}</p:grpSp>`;
    expect((await from(group)).looks).toEqual(["200x200 ggkk"]);
  });

  test("hidden slides and pictures beside the slide give none", async () => {
    expect(await from(pic({ box: [800, 0, 200, 100] }), `hidden${pic({ box })}`)).toMatchObject({
      pictures: [],
      leftOut: [],
    });
  });

  test("a box hides a picture only from above", async () => {
    const bar = shape([150, 150, 80, 14], solid("000000"), "sp");
    expect((await from(pic({ box }) + bar)).reasons).toEqual([REASONS.covered]);
    expect((await from(bar + pic({ box }))).looks).toEqual([WHOLE]);
  });

  test("a small picture that recurs is a logo, and a large one is prepared once", async () => {
    const logo = pic({ box: [600, 450, 100, 50] });
    expect((await from(logo, logo)).reasons).toEqual([REASONS.repeated, REASONS.repeated]);
    expect(await from(pic({ box }), pic({ box }))).toMatchObject({ looks: [WHOLE], leftOut: [] });
  });
});

describe("mail", () => {
  const image = (more = "") => `<img src="cid:q%40a" ${more}>`;
  const from = (html, parts) => picturesOf("a.eml", htmlMail(html, parts));
  const attached = (name, content, type = "application/octet-stream") => [
    `Content-Type: ${type}\r\nContent-Disposition: attachment; filename="${name}"`,
    content,
  ];

  test("its own pictures come in place, then attached photos, then those of attached documents", async () => {
    const photo = await quarters().withMetadata({ orientation: 6 }).jpeg().toBuffer();
    const { text, looks } = await from(`<p>Pears<br>${image('alt="A pear"')}<br>Plums</p>`, [
      ["Content-Type: image/png\r\nContent-ID: <q@a>", QUARTERS],
      attached("a.docx", word(p(run("Figs")) + p(inline(pic({ crop: 'l="50000"' }))))),
      attached("IMG_1.JPG", photo),
    ]);
    expect(text).toBe("# Harvest\n\nPears\n\n![A pear](…)\n\nPlums\n\n![Harvest](…)\n\n---\n\nFigs\n\n![Harvest](…)");
    expect(looks).toEqual([WHOLE, "200x400 brkg", "200x200 ggkk"]);
  });

  test.each([
    [`<div style="display:none">${image()}</div>`, []],
    [`<del>${image()}</del>`, []],
    [image('width="1" height="1"'), []],
    [image('width="32"'), [REASONS.tiny]],
    ['<img src="https://example.com/a.png">', [REASONS.linked], []],
    [`<div class="gmail_signature">${image()}</div>`, [REASONS.margin]],
    [`<div id="Signature">${image()}</div>`, [REASONS.margin]],
    [`<p>Best regards,<br>Ann Lee</p>${image()}`, [REASONS.signature]],
    [image('style="filter: blur(9px)"'), [REASONS.obscured]],
    [`<div>${image()}<div style="position:absolute;background:#000"></div></div>`, [REASONS.covered]],
    [`<div style="height:40px;overflow:hidden">${image()}</div>`, [REASONS.unclearCrop]],
  ])("%s is not published", async (html, reasons, parts = undefined) => {
    expect(await from(`<p>Pears</p>${html}`, parts)).toMatchObject({ pictures: [], reasons });
  });

  test("a picture amid a forwarded mail's addressing does not bring that back", async () => {
    const { text } = await from(
      `<p>Pears</p><p>From: cy@example.com<br>${image()}<br>To: Dee Hart<br>Subject: Figs</p><p>Plums</p>`,
    );
    expect(text).toBe("# Harvest\n\nPears\n\nPlums\n\n![Harvest](…)");
  });
});

test.each([
  ["a.eml", mail("Pears", "Date: Fri, 3 May 2024 23:30:00 -0700"), "2024-05-03"],
  ["a.eml", mail("Pears", "Date: 31 Feb 2024 10:00:00 +0000"), undefined],
  ["a.eml", mail("Pears"), undefined],
  ["a.html", '<meta property="article:published_time" content="2021-10-01T00:30:00+02:00">Pears', "2021-10-01"],
  ["a.html", '<script type="application/ld+json">{"datePublished": "2020-02-29"}</script>Pears', "2020-02-29"],
  ["a.html", '<time pubdate datetime="2020-01-01">a</time><time pubdate datetime="2020-01-02">b</time>', undefined],
  ["a.html", 'The fair is on <time datetime="2030-01-01">New Year</time>', undefined],
])("the date of %s, %j", async (name, content, date) => {
  expect((await read(name, content)).date).toBe(date);
});
