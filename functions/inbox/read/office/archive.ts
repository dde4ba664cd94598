import { posix } from "node:path";
import { buffer } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import { type Entry, fromBufferPromise } from "yauzl";
import { decode } from "../decode.js";
import { labelProperty } from "../label-property.js";
import { budget, MAX_ELEMENTS, MAX_UNPACKED_BYTES, refusal } from "../limits.js";
import { type Element, elements, find, parseTree, textIn } from "../tree.js";

export interface Relation {
  id: string | undefined;
  /** The last word of the relation's type, such as "styles". */
  type: string;
  /** A path in the archive, or an outside address. */
  target: string;
}

export interface Archive {
  has(path: string): boolean;
  /** The root element of a part, which must exist. */
  xml(path: string): Promise<Element>;
  /** The bytes of a picture, unless it is missing or too large. */
  picture(path: string): Promise<Buffer | undefined>;
  /** What a part refers to. The path "" is the file as a whole. */
  relations(path: string): Promise<Relation[]>;
  /** The parts of one type that a part refers to. */
  related(path: string, type: string): Promise<Element[]>;
}

/** Resolves a path that may be relative to a folder. Paths in a zip file have no slash at their start. */
const pathFrom = (folder: string, path: string) => posix.resolve("/", folder, path).slice(1);

/** Opens a zip file of XML parts. Only the parts asked for are unpacked, and all count against the limits. */
export async function openArchive(bytes: Buffer): Promise<Archive> {
  const zip = await fromBufferPromise(bytes, { lazyEntries: true });
  const entries = new Map<string, Entry>();
  for await (const entry of zip.eachEntry()) entries.set(entry.fileName.toLowerCase(), entry);
  const spendBytes = budget(MAX_UNPACKED_BYTES, "unpacksTooLarge");
  const spendElements = budget(MAX_ELEMENTS, "tooManyParts");
  const has = (path: string) => entries.has(path.toLowerCase());

  async function xml(path: string): Promise<Element> {
    const entry = entries.get(path.toLowerCase());
    if (!entry) throw refusal("damaged");
    if (entry.isEncrypted()) throw refusal("encrypted");
    // yauzl stops a part that unpacks to more than it declares.
    spendBytes(entry.uncompressedSize);
    const data = await buffer(await zip.openReadStreamPromise(entry));
    if (crc32(data) !== entry.crc32) throw refusal("damaged");
    const [root] = elements(parseTree(await decode(data), "xml", spendElements));
    if (!root) throw refusal("damaged");
    return root;
  }

  // Pictures have a limit of their own, and passing it refuses nothing.
  let pictureBytes = 0;
  async function picture(path: string): Promise<Buffer | undefined> {
    const entry = entries.get(path.toLowerCase());
    if (!entry || pictureBytes + entry.uncompressedSize > MAX_UNPACKED_BYTES) return undefined;
    pictureBytes += entry.uncompressedSize;
    return buffer(await zip.openReadStreamPromise(entry));
  }

  async function relations(path: string): Promise<Relation[]> {
    const { dir, base } = posix.parse(path);
    const list = posix.join(dir, "_rels", `${base}.rels`);
    if (!has(list)) return [];
    return find(await xml(list), "Relationship").map(({ attributes }) => {
      const { Id: id, Type: type = "", Target: target = "" } = attributes;
      const isExternal = attributes.TargetMode === "External";
      return { id, type: posix.basename(type), target: isExternal ? target : pathFrom(dir, target) };
    });
  }

  async function related(path: string, type: string): Promise<Element[]> {
    const parts = [];
    for (const relation of await relations(path)) {
      if (relation.type === type) parts.push(await xml(relation.target));
    }
    return parts;
  }
  return { has, xml, picture, relations, related };
}

/** The target of each relation, by its id. */
export const targetsOf = async (archive: Archive, path: string) =>
  new Map((await archive.relations(path)).map(({ id, target }) => [id, target]));

/** The labels in a list of document properties. A custom one has a name, and a built-in one is named by its element. */
export const labelsIn = (properties: Element | undefined): string[] =>
  elements(properties).flatMap((property) =>
    labelProperty(property.attributes.name ?? property.name, textIn(property)),
  );

export const isTrue = (value: string | undefined): boolean => value === "1" || value === "true";
