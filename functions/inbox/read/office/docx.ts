// Gathers the parts of a .docx, and reads its body and its margins.
import { partsOf, type Reading, textOf } from "../blocks.js";
import { type Colour, WHITE } from "../colours.js";
import { checkFloats, concealmentsInFlow } from "../layout/floats.js";
import { pictureFills } from "../layout/pictures.js";
import { refusal } from "../limits.js";
import { render } from "../render.js";
import { child, type Element, elements, find } from "../tree.js";
import { type Archive, targetsOf } from "./archive.js";
import { sectionsOf } from "./docx-flow.js";
import { Numbering } from "./docx-numbering.js";
import { picturesInMargin } from "./docx-pictures.js";
import { indexBy, Styles } from "./docx-styles.js";
import { DocxText } from "./docx-text.js";
import { paletteOf } from "./palette.js";
import { pictureFilesIn } from "./picture-files.js";
import { picturesOf } from "./shapes.js";

function pageColourOf(root: Element): Colour {
  const background = child(root, "background");
  // A second <background> inside it is a picture or a gradient.
  if (child(background, "background")) return undefined;
  return background?.attributes.color ?? WHITE;
}

/** By the id of their relation. */
async function headersOf(archive: Archive, path: string): Promise<Map<string | undefined, Element>> {
  const headers = new Map<string | undefined, Element>();
  for (const { id, type, target } of await archive.relations(path)) {
    if (type === "header") headers.set(id, await archive.xml(target));
  }
  return headers;
}

const hasShapes = (root: Element) => find(root, ({ name }) => name === "anchor" || name === "pict").length > 0;
const watermarksIn = (part: Element) => find(part, "textpath").map(({ attributes }) => attributes.string ?? "");

export async function readDocx(archive: Archive, path: string, root: Element): Promise<Reading> {
  const part = async (type: string) => (await archive.related(path, type))[0];
  const styles = new Styles(await part("styles"));
  const numbering = new Numbering(await part("numbering"));
  const links = await targetsOf(archive, path);
  const notes = {
    footnoteReference: indexBy(elements(await part("footnotes")), "id"),
    endnoteReference: indexBy(elements(await part("endnotes")), "id"),
  };
  const pageColour = pageColourOf(root);
  const theme = await part("theme");
  const paints = { palette: paletteOf(theme), picture: picturesOf(archive, links, pictureFills()) };
  const headers = await headersOf(archive, path);
  const flow = { ...paints, styles, theme, headers };
  const onShapes = await checkFloats(hasShapes(root) ? sectionsOf(root, flow) : []);
  const fileAt = pictureFilesIn(archive);
  const files = (id: string | undefined) => fileAt(id && links.get(id));
  const concealments = concealmentsInFlow(() => sectionsOf(root, { ...flow, withInk: true }));

  const text = new DocxText({ styles, numbering, links, notes, paints, pageColour, onShapes, files, concealments });
  const body = [...text.blocksIn(root, pageColour), ...text.footnotes.blocks];
  // All the text after the start of such a field would be lost.
  if (text.isInFieldInstruction()) throw refusal("damaged");

  const marginParts = [...headers.values(), ...(await archive.related(path, "footer"))];
  const marginBlocks = marginParts.flatMap((marginPart) => text.blocksIn(marginPart, undefined));
  const watermarks = [root, ...marginParts].flatMap(watermarksIn);
  const otherPictures = [...text.footnotes.pictures, ...marginParts.flatMap(picturesInMargin)];
  return render(body, [...marginBlocks.flatMap(partsOf).map(textOf), ...watermarks], otherPictures);
}
