// Gathers the parts of an .odt, and reads its body and its margins.
import { picturesIn } from "../anchored-pictures.js";
import { partsOf, type Reading, textOf } from "../blocks.js";
import { WHITE } from "../colours.js";
import { leftOutPicture } from "../found-picture.js";
import { checkFloats, concealmentsInFlow } from "../layout/floats.js";
import { pictureFills } from "../layout/pictures.js";
import { refusal } from "../limits.js";
import { render } from "../render.js";
import { child, find } from "../tree.js";
import { type Archive, labelsIn } from "./archive.js";
import { sectionOf } from "./odt-flow.js";
import { groundOf } from "./odt-format.js";
import { isShape } from "./odt-shapes.js";
import { OdtStyles } from "./odt-styles.js";
import { OdtText } from "./odt-text.js";
import { pictureFilesIn } from "./picture-files.js";

export async function readOdt(archive: Archive): Promise<Reading> {
  const optionalPart = async (path: string) => (archive.has(path) ? archive.xml(path) : undefined);
  const manifest = await optionalPart("META-INF/manifest.xml");
  if (find(manifest, "encryption-data").length > 0) throw refusal("encrypted");
  const content = await archive.xml("content.xml");
  const body = child(content, "body", "text");
  if (!body) throw refusal("unsupported");

  const stylesPart = await optionalPart("styles.xml");
  const styles = new OdtStyles(stylesPart ? [stylesPart, content] : [content]);
  const pageColour = groundOf(find(stylesPart, "page-layout"), WHITE);
  const fills = pictureFills();
  const context = { styles, picture: (path: string) => fills(path, () => archive.picture(path)) };
  const hasShapes = find(body, isShape).length > 0;
  const onShapes = await checkFloats(hasShapes ? [sectionOf(body, stylesPart, context)] : []);

  const concealments = concealmentsInFlow(() => [sectionOf(body, stylesPart, { ...context, withLines: true })]);
  const text = new OdtText({ ...context, pageColour, onShapes, files: pictureFilesIn(archive), concealments });
  const blocks = [...text.blocksIn(body, pageColour), ...text.footnotes.blocks];
  const headersAndFooters = text.blocksIn(child(stylesPart, "master-styles"), undefined);
  const labels = labelsIn(child(await optionalPart("meta.xml"), "meta"));
  const inMargins = picturesIn(headersAndFooters).map(() => leftOutPicture("margin"));
  const margins = [...headersAndFooters.flatMap(partsOf).map(textOf), ...labels];
  return render(blocks, margins, [...text.footnotes.pictures, ...inMargins]);
}
