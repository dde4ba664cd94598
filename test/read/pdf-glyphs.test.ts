import { expect, test } from "vitest";
import { pdf, put, textOf } from "./documents.js";

const SYMBOL = "/BaseFont/Symbol";
const named = (name) => `/BaseFont/Helvetica/Encoding<</Differences[45/${name}]>>/FirstChar 45/Widths[550]`;

/** Lines of text in which each ? is drawn by code 45 of a second font, which maps it to `unicode`. */
function withGlyph(text, font, unicode, over = "") {
  const map = `begincmap 1 begincodespacerange <00> <FF> endcodespacerange 1 beginbfchar <2D> <${unicode}> endbfchar endcmap`;
  const drawn = text.replaceAll("?", ") Tj /G 10 Tf (-) Tj /F 10 Tf (").replaceAll("\n", ") Tj 0 -12 Td (");
  return pdf([put(drawn, 50, 500) + over], undefined, {
    page: "/Resources<</Font<</F 3 0 R/G 6 0 R>>>>",
    objects: [
      `<</Type/Font/Subtype/Type1${font}/ToUnicode 7 0 R>>`,
      `<</Length ${map.length}>>\nstream\n${map}\nendstream`,
    ],
  });
}
const readGlyph = (text, font, unicode, over = "") => textOf("a.pdf", withGlyph(text, font, unicode, over));

test.each([
  ["a control character", "0003"],
  ["a form feed", "000C"],
  ["a tab", "0009"],
  ["the replacement character", "FFFD"],
  ["a character for private use", "E001"],
])("a minus sign that is mapped to %s is recovered from its name", async (_, unicode) => {
  for (const font of [SYMBOL, named("minus"), named("uni2212")]) {
    expect(await readGlyph("It fell to ?0.94, or 3?2, or 5 ? 4.", font, unicode)).toBe(
      "It fell to −0.94, or 3−2, or 5 − 4.",
    );
  }
});

test("a hyphen that is mapped to the soft hyphen shows", async () => {
  expect(await readGlyph("?4 on days 10?12 is well?\nknown", named("hyphen"), "00AD")).toBe(
    "-4 on days 10-12 is well-known",
  );
});

test.each([
  ["a sign of the Symbol font", "5 ? 2", SYMBOL, "F0B1", "5 ± 2"],
  ["a digit of another style", "in 20?9", named("one.oldstyle"), "F731", "in 2019"],
  ["a ligature", "the ?rst of?ce", named("f_i"), "000C", "the first office"],
])("%s is recovered", async (_, text, font, unicode, expected) => {
  expect(await readGlyph(text, font, unicode)).toBe(expected);
});

test.each(["to ?0.94", "?12 at night", "? 12 at night", "to ?$.50", "12?5 kg", "5 ? 2", "5 ?g"])(
  "a glyph without a known name refuses the file in %s",
  async (text) => {
    for (const unicode of ["0003", "000C"]) {
      await expect(readGlyph(text, named("g17"), unicode)).rejects.toThrow(/fonts/);
    }
  },
);

test("an unknown bullet before a figure refuses nothing", async () => {
  expect(await readGlyph("? Pears\n? 12 plums", named("g17"), "0003")).toMatch(/Pears\s+12 plums/);
  expect(await readGlyph("? 12 plums", named("g17"), "F0A7")).toBe("- 12 plums");
});

test("a tab that stands for a space stays one", async () => {
  expect(await readGlyph("We sold?12", named("g3"), "0009")).toBe("We sold 12");
});

test.each(["0003", "000C"])("a covered figure goes with its recovered sign, mapped to %s", async (unicode) => {
  expect(await readGlyph("To ?12 now", SYMBOL, unicode, "71 497 10 12 re f")).toBe("To now");
});
