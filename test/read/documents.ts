// Small documents in each format, built from the parts that matter to a test.
import CFB from "cfb";
import { strToU8, zipSync } from "fflate";
import { PNG } from "pngjs";
import { readSource } from "../../functions/inbox/read/index.js";

export const read = (name, content) => readSource(name, typeof content === "string" ? Buffer.from(content) : content);
export const textOf = async (name, content) => (await read(name, content)).text;

const bytesOf = (part) => (Buffer.isBuffer(part) ? part : strToU8(`${part}`));
export const zip = (parts) =>
  Buffer.from(zipSync(Object.fromEntries(Object.entries(parts).map(([path, part]) => [path, bytesOf(part)]))));

/** A small PNG with an alpha channel, which is the same everywhere. */
export function png(alpha) {
  const picture = new PNG({ width: 4, height: 4 });
  picture.data.fill(Buffer.from([200, 0, 0, alpha]));
  return PNG.sync.write(picture);
}

export const relations = (targets) =>
  `<Relationships>${targets.map(([id, type, target]) => `<Relationship Id="${id}" Type="http://example.com/${type}" Target="${target}"/>`).join("")}</Relationships>`;

/** An Office file. The name of each further part is its relation's id and, less any digits, its type. */
export const office = (main, parts = {}, custom = "") =>
  zip({
    "_rels/.rels": relations([
      ["a", "officeDocument", "x/main.xml"],
      ["b", "custom-properties", "custom.xml"],
    ]),
    "custom.xml": `<Properties>${custom}</Properties>`,
    "x/main.xml": main,
    "x/_rels/main.xml.rels": relations(Object.keys(parts).map((id) => [id, id.replace(/\d/g, ""), `${id}.xml`])),
    ...Object.fromEntries(Object.entries(parts).map(([id, xml]) => [`x/${id}.xml`, xml])),
  });

export const docx = (body, parts = {}, custom = "") =>
  office(`<w:document><w:body>${body}</w:body></w:document>`, parts, custom);
export const run = (text, format = "") => `<w:r><w:rPr>${format}</w:rPr><w:t>${text}</w:t></w:r>`;
export const p = (runs, format = "") => `<w:p><w:pPr>${format}</w:pPr>${runs}</w:p>`;

export const xlsx = (sheet, parts = {}, workbook = "") =>
  office(
    `<workbook>${workbook}<sheets><sheet name="Sheet1" r:id="sheet1"/><sheet name="Wages" state="hidden" r:id="sheet2"/></sheets></workbook>`,
    {
      sheet1: `<worksheet>${sheet}</worksheet>`,
      sheet2: "<worksheet><sheetData><row><c><v>666</v></c></row></sheetData></worksheet>",
      ...parts,
    },
  );

export const odt = (body, styles = "", parts = {}) =>
  zip({
    "content.xml": `<office:document-content><office:automatic-styles>${styles}</office:automatic-styles><office:body><office:text>${body}</office:text></office:body></office:document-content>`,
    ...parts,
  });

export const mail = (body, headers = "Content-Type: text/plain; charset=utf-8") =>
  `From: Ann <ann@example.com>\r\nTo: bob@example.com\r\nSubject: Fwd: Harvest\r\n${headers}\r\n\r\n${body}`;

export const put = (text, x, y, size = 10) => `BT /F ${size} Tf ${x} ${y} Td (${text}) Tj ET\n`;

/** A PDF with one content stream a page. A Buffer is taken to be deflated. */
export function pdf(pages, font = "/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding", extras = {}) {
  const objects = [
    `<</Type/Catalog/Pages 2 0 R${extras.catalog ?? ""}>>`,
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, index) => `${4 + 2 * index} 0 R`).join(" ")}]>>`,
    `<</Type/Font${font}>>`,
    ...pages.flatMap((page, index) => [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font<</F 3 0 R>>${extras.resources ?? ""}>>${extras.page ?? ""}/Contents ${5 + 2 * index} 0 R>>`,
      `<</Length ${page.length}${Buffer.isBuffer(page) ? "/Filter/FlateDecode" : ""}>>\nstream\n${page.toString("latin1")}\nendstream`,
    ]),
    ...(extras.objects ?? []),
  ];
  let file = "%PDF-1.4\n";
  let index = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [number, object] of objects.entries()) {
    index += `${`${file.length}`.padStart(10, "0")} 00000 n \n`;
    file += `${number + 1} 0 obj\n${object}\nendobj\n`;
  }
  return Buffer.from(
    `${file}${index}trailer<</Size ${objects.length + 1}/Root 1 0 R>>\nstartxref\n${file.length}\n%%EOF`,
    "latin1",
  );
}

/**
 * A Word 97 file from runs of [text, character properties, paragraph properties], the properties in hex.
 * `more` are further structures, each as its place in the header and its bytes.
 */
export function doc(runs, flags = 0, more = []) {
  const [TEXT, CHARACTERS, PARAGRAPHS] = [2048, 1024, 1536];
  const text = runs.map(([part]) => part).join("");
  const word = Buffer.concat([Buffer.alloc(TEXT), Buffer.from(text, "utf16le")]);
  word.writeUInt16LE(0xa5ec, 0);
  word.writeUInt16LE(flags, 0xa);
  word.writeUInt32LE(text.length, 0x4c);
  for (const [page, size] of [
    [CHARACTERS, 1],
    [PARAGRAPHS, 13],
  ]) {
    let [place, free] = [TEXT, 510];
    word.writeUInt32LE(place, page);
    word[page + 511] = runs.length;
    for (const [index, [part, character = "", paragraph = ""]] of runs.entries()) {
      const own = Buffer.from(size === 1 ? character : `0000${paragraph}`, "hex");
      const bytes = Buffer.from(size === 1 ? [own.length, ...own] : [0, (own.length + 1) >> 1, ...own]);
      free -= bytes.length + (bytes.length % 2);
      place += part.length * 2;
      word.writeUInt32LE(place, page + 4 + index * 4);
      word[page + (runs.length + 1) * 4 + index * size] = free / 2;
      bytes.copy(word, page + free);
    }
  }
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const structures = [
    [0xa2, Buffer.from([4, 0, 0, 0, 10, 0])],
    ...more,
    [0xfa, words(TEXT, word.length, CHARACTERS / 512)],
    [0x102, words(TEXT, word.length, PARAGRAPHS / 512)],
    [
      0x1a2,
      Buffer.concat([Buffer.from([2]), words(16, 0, text.length), Buffer.alloc(2), words(TEXT), Buffer.alloc(2)]),
    ],
  ];
  let table = Buffer.alloc(0);
  for (const [offset, bytes] of structures) {
    words(table.length, bytes.length).copy(word, offset);
    table = Buffer.concat([table, bytes]);
  }
  const container = CFB.utils.cfb_new();
  CFB.utils.cfb_add(container, "WordDocument", word);
  CFB.utils.cfb_add(container, "0Table", table);
  return CFB.write(container, { type: "buffer" });
}
