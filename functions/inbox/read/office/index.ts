import type { Reading } from "../blocks.js";
import { refusal } from "../limits.js";
import { labelsIn, openArchive } from "./archive.js";

/** By the name of the main part's root element. */
const readers = new Map([
  ["document", async () => (await import("./docx.js")).readDocx],
  ["presentation", async () => (await import("./pptx.js")).readPptx],
  ["workbook", async () => (await import("./xlsx.js")).readXlsx],
]);

/** Reads the zip-based formats, telling them apart by their content. */
export async function readOffice(bytes: Buffer): Promise<Reading> {
  const archive = await openArchive(bytes);
  if (archive.has("encrypted-package")) throw refusal("encrypted");
  if (archive.has("content.xml")) return (await import("./odt.js")).readOdt(archive);
  const path = (await archive.relations("")).find(({ type }) => type === "officeDocument")?.target;
  if (!path?.endsWith(".xml")) throw refusal("unsupported");
  const root = await archive.xml(path);
  const read = await readers.get(root.name)?.();
  if (!read) throw refusal("unsupported");

  const reading = await read(archive, path, root);
  const customProperties = await archive.related("", "custom-properties");
  const builtInProperties = await archive.related("", "core-properties");
  const labels = [...customProperties, ...builtInProperties].flatMap(labelsIn);
  return { ...reading, margins: [reading.margins, ...labels].join("\n") };
}
