import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { checkSourceSize } from "../../functions/inbox/read/index.js";
import { UnusableSourceError } from "../../functions/platform/errors.js";
import { doc, docx, mail, odt, p, pdf, put, read, run, textOf, xlsx, zip } from "./documents.js";

const MB = 2 ** 20;

/** A small .docx whose directory claims another size for each part. */
function claiming(size) {
  const bytes = docx(p(run("Pears")));
  for (let at = bytes.indexOf("PK\x01\x02"); at >= 0; at = bytes.indexOf("PK\x01\x02", at + 1))
    bytes.writeUInt32LE(size, at + 24);
  return bytes;
}

test("the limits on size are exact", async () => {
  expect(() => checkSourceSize(20 * MB)).not.toThrow();
  expect(() => checkSourceSize(20 * MB + 1)).toThrow(/20 MB/);
  expect(await textOf("a.md", "𐌲".repeat(200_000))).toHaveLength(400_000);
  await expect(read("a.md", "a".repeat(200_001))).rejects.toThrow(/200,000/);
});

test.each([
  ["a.png", "unsupported", /not supported/, () => "x"],
  ["a.docx", "another kind of zip", /not supported/, () => zip({ "a.txt": "x" })],
  ["a.docx", "empty", /damaged/, () => ""],
  ["a.docx", "cut short", /damaged/, () => docx(p(run("Pears"))).subarray(0, -30)],
  ["a.docx", "without text", /no visible text/, () => docx(p(""))],
  ["a.docx", "a bomb", /50 MB/, () => claiming(2000 * MB)],
  ["a.docx", "larger than it claims", /damaged/, () => claiming(20)],
  ["a.docx", "deep", /nested/, () => docx("<w:sdt>".repeat(300))],
  [
    "a.odt",
    "encrypted",
    /password/,
    () => odt("", "", { "META-INF/manifest.xml": "<m><manifest:encryption-data/></m>" }),
  ],
  [
    "a.odt",
    "repeated without end",
    /elements/,
    () =>
      odt(
        '<table><table-row number-rows-repeated="9999"><table-cell number-columns-repeated="9999"/></table-row></table>',
      ),
  ],
  [
    "a.xlsx",
    "one long string many times",
    /200,000/,
    () =>
      xlsx(`<sheetData>${'<row><c t="s"><v>0</v></c></row>'.repeat(9999)}</sheetData>`, {
        sharedStrings: `<sst><si><t>${"a".repeat(30_000)}</t></si></sst>`,
      }),
  ],
  ["a.pdf", "a bomb", /50 MB/, () => pdf([deflateSync(Buffer.alloc(51 * MB), { level: 1 })])],
  ["a.pdf", "cut short", /damaged/, () => pdf([put("Pears", 50, 500)]).subarray(0, -40)],
  ["a.html", "deep", /nested/, () => "<div>".repeat(300)],
  ["a.rtf", "deep", /nested/, () => `{\\rtf1${"{".repeat(300)}`],
  ["a.txt", "binary", /not text/, () => Buffer.from([0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10, 0, 0, 0, 13, 1, 2, 3])],
  ["a.eml", "encrypted", /password/, () => mail("MIAG", "Content-Type: application/pkcs7-mime")],
])("%s that is %s is refused", (name, _, reason, make) => expect(read(name, make())).rejects.toThrow(reason));

async function expectTextOrRefusal(name, content) {
  const outcome = await read(name, content).catch((error) => error);
  if (outcome instanceof Error) {
    expect(outcome).toBeInstanceOf(UnusableSourceError);
    expect(`${outcome.message} ${outcome.cause}`).not.toContain("Pears");
  } else expect(outcome.text).not.toMatch(/[\r\0\ufeff]|undefined|NaN/);
}

const numRuns = Number(process.env.FUZZ_RUNS ?? 50);

test.each([
  ["a.doc", doc([["Pears\r"], ["no", "3c0801"], ["A\x07", "", "162401"], ["\x07", "", "172401"]])],
  ["a.docx", docx(p(run("Pears")))],
  ["a.pdf", pdf([put("Pears", 50, 500)])],
  ["a.eml", Buffer.from(mail("Pears"))],
])("%s with bytes changed gives text or a refusal", (name, original) => {
  const changes = fc.array(
    fc.tuple(
      fc.nat(original.length - 1).map((at) => (at * 7919) % original.length),
      fc.nat(255),
    ),
    { minLength: 1, maxLength: 20 },
  );
  return fc.assert(
    fc.asyncProperty(changes, (edits) => {
      const bytes = Buffer.from(original);
      for (const [at, value] of edits) bytes[at] = value;
      return expectTextOrRefusal(name, bytes);
    }),
    { numRuns },
  );
});

const words = (list) => list.split(" ");
test.each([
  [
    "a.rtf",
    (body) => `{\\rtf1 ${body}}`,
    words(
      "{\\footnote} {\\header\\par} {\\listtext1.} {\\*\\x} \\cell \\row \\intbl \\cellx9 \\u-1 \\uc-2 \\'e9 \\bin3 \\ilvl-9 \\par \\v \\super",
    ),
  ],
  ["a.md", String, words('<!-- --> ` ``` \n --- title: %% <script> </script> \\ " [//]:')],
  ["a.txt", String, words("\n > - 1. # === \t •")],
  ["a.csv", String, words(', ; " \n \t sep=')],
  [
    "a.html",
    String,
    words(
      "<table> <tr> <td\trowspan=0> <td\tcolspan=-1> <li\tvalue=x> <ol\treversed> <pre> <br> <style> { } </table> <main>",
    ),
  ],
  [
    "a.docx",
    docx,
    words(
      '<w:p> </w:p> <w:r> <w:t> <w:tbl> <w:tr> <w:tc> <w:txbxContent> <w:sym/> <w:fldChar\tw:fldCharType="end"/> <m:oMath>',
    ),
  ],
  ["a.odt", odt, words("<p> </p> <h> <list> <list-item> <table> <table-row> <table-cell> <note> <note-body> <frame>")],
  ["a.xlsx", (body) => xlsx(`<sheetData>${body}`), words('<row> </row> <c> <c\tt="s"> <c\tr="?"> </c> <v> 1 <f/>')],
])("%s of jumbled parts gives text or a refusal", (name, wrap, parts) =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(...parts, " Pears "), { maxLength: 40, size: "max" }), (chosen) =>
      expectTextOrRefusal(name, wrap(chosen.join(""))),
    ),
    { numRuns },
  ),
);
