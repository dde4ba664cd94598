import { expect, test } from "vitest";
import { doc, docx, odt, office, p, run, textOf } from "./documents.js";

const moved = (distance) => `<w:position w:val="${distance}"/>`;

test.each([
  ["docx", docx(p(run("10") + run("6", moved("3pt")) + run(" CO") + run("2", moved(-4)) + run(" 125", moved(1))))],
  ["doc", doc([["10"], ["6", "45480600"], [" CO"], ["2", "4548fcff"], [" 125", "45480100"], ["\r"]])],
  ["rtf", String.raw`{\rtf1 10{\up 6} CO{\dn4 2}{\up1  125}}`],
])("in a .%s, digits that are moved off the line are raised or lowered", async (format, file) => {
  expect(await textOf(`a.${format}`, file)).toBe("10⁶ CO₂ 125");
});

test("a paragraph that is moved as a whole keeps its digits", async () => {
  expect(await textOf("a.docx", docx(p(run("120 m", moved(6)) + run("2", moved(12)))))).toBe("120 m²");
});

function docFonts(...faces) {
  const fonts = faces.map((face) => {
    const font = Buffer.concat([Buffer.alloc(39), Buffer.from(`${face}\0`, "utf16le")]);
    return Buffer.from([font.length, ...font]);
  });
  return [0x112, Buffer.concat([Buffer.alloc(4), ...fonts])];
}

const [MINUS, MICRO] = ["\uf02d", "\uf06d"];

test.each([
  ["doc", doc([[MINUS, "4f4a0100"], ["5 "], ["m", "4f4a0100"], ["g\r"]], 0, [docFonts("Arial", "Symbol")])],
  [
    "odt",
    odt(
      `<text:p><text:span text:style-name="S">${MINUS}</text:span>5 <text:span text:style-name="S">${MICRO}</text:span>g</text:p>`,
      '<style:style style:name="S" style:family="text"><style:text-properties style:font-name="Symbol"/></style:style>',
    ),
  ],
  [
    "pptx",
    office('<p:presentation><p:sldIdLst><p:sldId r:id="slide"/></p:sldIdLst></p:presentation>', {
      slide: `<p:sld><p:sp><p:txBody><a:p><a:r><a:rPr><a:sym typeface="Symbol"/></a:rPr><a:t>${MINUS}5 ${MICRO}g</a:t></a:r></a:p></p:txBody></p:sp></p:sld>`,
    }),
  ],
])("in a .%s, a sign and a unit in the Symbol font are kept", async (format, file) => {
  expect(await textOf(`a.${format}`, file)).toBe("-5 μg");
});

function rtfTable(...rows) {
  const written = rows.map((cells) => {
    const edges = Object.values(cells).map((edge) => `\\cellx${edge}`);
    const texts = Object.keys(cells).map((text) => ` ${text}\\cell`);
    return `\\trowd${edges.join("")}\\intbl${texts.join("")}\\row`;
  });
  return textOf("a.rtf", `{\\rtf1${written.join("")}}`);
}

test("a value stays under its header when every row has a merged cell", async () => {
  const text = await rtfTable({ Pier: 2000, Cost: 3000, Year: 4000 }, { North: 1000, old: 2000, $12: 4000 });
  expect(text).toBe("| Pier |  | Cost | Year |\n| --- | --- | --- | --- |\n| North | old | $12 |  |");
});

test("rows that are only out of line keep their columns", async () => {
  const text = await rtfTable({ Pier: 2000, Cost: 4000 }, { North: 3000, $12: 4000 });
  expect(text).toBe("| Pier | Cost |\n| --- | --- |\n| North | $12 |");
});
