// Pictures for the tests, documents that hold them, and a way to see what became of them.
import sharp from "sharp";
import { preparePictures } from "../../functions/inbox/pictures/index.js";
import { mail, read, relations, zip } from "./documents.js";
import { emu, place } from "./drawings.js";

const COLOURS = { r: [255, 0, 0], g: [0, 255, 0], b: [0, 0, 255], k: [0, 0, 0], w: [255, 255, 255] };

/** Red and green above blue and black. */
export function quarters(width = 400, height = 200) {
  const data = Buffer.alloc(width * height * 3);
  for (let at = 0; at < width * height; at++) {
    const quarter = (at % width < width / 2 ? 0 : 1) + (at < (width * height) / 2 ? 0 : 2);
    data.set(COLOURS["rgbk"[quarter]], at * 3);
  }
  return sharp(data, { raw: { width, height, channels: 3 } });
}
export const QUARTERS = await quarters().png().toBuffer();

/** The size and the colours of the corners, such as "400x200 rgbk". */
export async function lookOf({ bytes }) {
  const { data, info } = await sharp(bytes).raw().toBuffer({ resolveWithObject: true });
  const { width, height, channels } = info;
  const corners = [0, width - 1, width * (height - 1), width * height - 1].map((at) =>
    Object.keys(COLOURS).find((name) =>
      COLOURS[name].every((value, part) => Math.abs(data[at * channels + part] - value) < 60),
    ),
  );
  return `${width}x${height} ${corners.join("")}`;
}

export async function prepared(illustrated, files = {}, salt = "a") {
  const result = await preparePictures(illustrated, { salt, load: async (path) => files[path] });
  return {
    ...result,
    text: result.text.replace(/pictures\/[\da-f]{16}\.\w+/g, "…"),
    looks: await Promise.all(result.pictures.map(lookOf)),
    reasons: result.leftOut.map(({ reason }) => reason),
  };
}

export async function picturesOf(name, content) {
  const { text, illustrated = { text, pictures: [] } } = await read(name, content);
  return prepared(illustrated);
}

export const pic = ({
  box = [0, 0, 200, 100],
  crop = "",
  turn = "",
  format = "",
  blip = "",
  label = "",
  id = "q",
} = {}) =>
  `<pic:pic><pic:nvPicPr><pic:cNvPr ${label}/></pic:nvPicPr><pic:blipFill><a:blip r:embed="${id}">${blip}</a:blip><a:srcRect ${crop}/></pic:blipFill><pic:spPr>${place(box, "", turn)}${format}</pic:spPr></pic:pic>`;
export const shape = (box, format, name = "wsp") => `<${name}><spPr>${place(box)}${format}</spPr></${name}>`;

const extent = (width, height) => `<wp:extent cx="${emu(width)}" cy="${emu(height)}"/>`;
export const inline = (inner = pic(), label = "", [width, height] = [200, 100], format = "") =>
  `<w:r><w:rPr>${format}</w:rPr><w:drawing><wp:inline>${extent(width, height)}<wp:docPr ${label}/>${inner}</wp:inline></w:drawing></w:r>`;
export const floating = (inner, [x, y, width, height], { from = "paragraph", behind = 0 } = {}) =>
  `<w:r><w:drawing><wp:anchor relativeHeight="5" behindDoc="${behind}"><wp:positionH relativeFrom="column"><wp:posOffset>${emu(x)}</wp:posOffset></wp:positionH><wp:positionV relativeFrom="${from}"><wp:posOffset>${emu(y)}</wp:posOffset></wp:positionV>${extent(width, height)}<wp:wrapNone/>${inner}</wp:anchor></w:drawing></w:r>`;

export const word = (body, { file = QUARTERS, header = "", notes = "" } = {}) =>
  zip({
    "_rels/.rels": relations([["a", "officeDocument", "main.xml"]]),
    "main.xml": `<w:document><w:body>${body}</w:body></w:document>`,
    "_rels/main.xml.rels": relations([
      ["q", "image", "q.png"],
      ["h", "header", "header.xml"],
      ["n", "footnotes", "notes.xml"],
    ]),
    "header.xml": `<w:hdr>${header}</w:hdr>`,
    "notes.xml": `<w:footnotes>${notes}</w:footnotes>`,
    "q.png": file,
  });

/** Slides of 720 by 540 points. One that starts with "hidden" is not shown. */
export const slides = (...contents) =>
  zip({
    "_rels/.rels": relations([["a", "officeDocument", "show.xml"]]),
    "show.xml": `<p:presentation><p:sldIdLst>${contents.map((_, at) => `<p:sldId r:id="s${at}"/>`).join("")}</p:sldIdLst><p:sldSz cx="${emu(720)}" cy="${emu(540)}"/></p:presentation>`,
    "_rels/show.xml.rels": relations(contents.map((_, at) => [`s${at}`, "slide", `s${at}.xml`])),
    ...Object.fromEntries(
      contents.flatMap((shapes, at) => [
        [`s${at}.xml`, `<p:sld show="${!shapes.startsWith("hidden")}"><p:cSld>${shapes}</p:cSld></p:sld>`],
        [`_rels/s${at}.xml.rels`, relations([["q", "image", "q.png"]])],
      ]),
    ),
    "q.png": QUARTERS,
  });

/** Each part is its headers and its content. */
export function htmlMail(html, parts = [["Content-Type: image/png\r\nContent-ID: <q@a>", QUARTERS]]) {
  const encoded = parts.map(
    ([headers, content]) =>
      `--b\r\n${headers}\r\nContent-Transfer-Encoding: base64\r\n\r\n${Buffer.from(content).toString("base64")}\r\n`,
  );
  const body = `--b\r\nContent-Type: text/html; charset=utf-8\r\n\r\n${html}\r\n${encoded.join("")}--b--`;
  return mail(body, "Content-Type: multipart/mixed; boundary=b");
}
