// Prepares a PDF's streams for PDF.js, which would decode every picture and has no limit on what it unpacks.
import { constants, deflateSync, inflateSync } from "node:zlib";
import { codeOf } from "../../../platform/errors.js";
import { anyOf } from "../../../platform/patterns.js";
import { budget, MAX_UNPACKED_BYTES, refusal } from "../limits.js";
import { withSyllablesInTags } from "./syllables.js";

interface Stream {
  dictionary: string;
  /** Where in the file the dictionary starts. */
  place: number;
  data: Buffer;
  dataPlace: number;
}

const PICTURE = /\/Subtype\s*\/Image/;
const ATTACHMENT = /\/Type\s*\/EmbeddedFile/;
const HAS_TRANSPARENCY = anyOf({
  hasMask: /\/S?Mask(?!\s*\/None)/, // /SMask 12 0 R
  isMask: /\/ImageMask\s*true/,
});
/** "/Width 640", or "/Width 12 0 R" where the number is an object of its own. */
const SIDE = /\/(Width|Height)\s+\d+(\s+\d+\s+R)?/g;

/** Every picture is shrunk to one row. PDF.js passes the width on, so that is used to mark transparency. */
const SHRUNK_WIDTH = { opaque: 1, seeThrough: 2 };
/** In the low four bits of the first byte of zlib data. */
const DEFLATE_METHOD = 8;
const MOST_PACKINGS = 8;
/** A line end before "endstream" is no part of the data. */
const LONGEST_LINE_END = 2;

/** Whether a picture that `preparedCopy` shrank had transparency. */
export const isSeeThrough = (width: number, height: number): boolean =>
  width === SHRUNK_WIDTH.seeThrough && height === 1;

/** The dictionary of a tiny picture that is not packed. It keeps its length, so that the file's offsets stay right. */
function shrunk(dictionary: string): string {
  const width = HAS_TRANSPARENCY.test(dictionary) ? SHRUNK_WIDTH.seeThrough : SHRUNK_WIDTH.opaque;
  return dictionary.replace("/Filter", "/Unused").replace(SIDE, (entry, side) => {
    const pixels = side === "Width" ? width : 1;
    return `/${side} ${pixels}`.padEnd(entry.length);
  });
}

function* streamsIn(bytes: Buffer): Generator<Stream> {
  const file = bytes.toString("latin1");
  const keyword = /(?<!end)stream\r?\n?/g;
  let previousEnd = 0;
  for (let match = keyword.exec(file); match; match = keyword.exec(file)) {
    const before = file.slice(previousEnd, match.index);
    const dictionary = before.slice(before.lastIndexOf(" obj") + 1);
    const start = keyword.lastIndex;
    const endKeyword = file.indexOf("endstream", start);
    const end = endKeyword < 0 ? file.length : endKeyword;
    yield { dictionary, place: match.index - dictionary.length, data: bytes.subarray(start, end), dataPlace: start };
    keyword.lastIndex = end;
    previousEnd = end;
  }
}

const isDeflated = (data: Buffer) => ((data[0] ?? 0) & 0xf) === DEFLATE_METHOD;

/** Unpacks a stream and counts its bytes. It may be packed several times over. */
function unpack(packed: Buffer, spend: (bytes: number) => void): { content: Buffer; packings: number } {
  let data = packed;
  let packings = 0;
  try {
    for (; packings < MOST_PACKINGS && isDeflated(data); packings++) {
      data = inflateSync(data, { maxOutputLength: MAX_UNPACKED_BYTES, finishFlush: constants.Z_SYNC_FLUSH });
      spend(data.length);
    }
  } catch (error) {
    if (codeOf(error) === "ERR_BUFFER_TOO_LARGE") throw refusal("unpacksTooLarge");
    // Other data may happen to start as zlib's does.
    const isZlibError = codeOf(error)?.startsWith("Z_");
    if (!isZlibError) throw error;
  }
  return { content: data, packings };
}

/** The stream with its syllables where PDF.js passes them on, at its old length. None if it needs no change. */
function rewritten(stream: Buffer, spend: (bytes: number) => void): Buffer | undefined {
  const { content, packings } = unpack(stream, spend);
  const changed = packings <= 1 ? withSyllablesInTags(content) : undefined;
  if (!changed) return undefined;
  const packed = packings === 0 ? changed : deflateSync(changed);
  const room = stream.length - LONGEST_LINE_END - packed.length;
  return room < 0 ? undefined : Buffer.concat([packed, Buffer.alloc(room + LONGEST_LINE_END, " ")]);
}

/** A copy whose pictures keep their place but cost nothing to decode. Refuses a file that unpacks to too much. */
export function preparedCopy(bytes: Buffer): Uint8Array {
  const copy = new Uint8Array(bytes);
  const spend = budget(MAX_UNPACKED_BYTES, "unpacksTooLarge");
  for (const { dictionary, place, data, dataPlace } of streamsIn(bytes)) {
    if (PICTURE.test(dictionary)) copy.set(Buffer.from(shrunk(dictionary), "latin1"), place);
    else if (!ATTACHMENT.test(dictionary)) copy.set(rewritten(data, spend) ?? [], dataPlace);
  }
  return copy;
}
