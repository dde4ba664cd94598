import iconv from "iconv-lite";
import { chardet } from "jschardet";
import { decodeAs } from "./legacy-encoding.js";
import { refusal } from "./limits.js";

/** What editors and spreadsheets save. The detector knows many rarer ones, which a short text may fit by chance. */
const ENCODINGS = Object.values({
  // Each names its byte order, since the decoder takes a bare "utf-16" for little-endian.
  unicode: ["utf-8", "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"],
  latin: ["cp1252", "cp1250", "cp1254", "cp1257", "iso8859-2", "mac-roman", "cp850"],
  cyrillic: ["cp1251", "koi8-r", "koi8-u", "cp866", "iso8859-5"],
  greekHebrewArabicThai: ["cp1253", "cp1255", "cp1256", "cp874"],
  eastAsian: ["cp932", "euc-jp", "gb18030", "big5", "cp949"],
}).flat();

/** What the decoder puts for bytes that mean nothing in a charset. */
const UNDECODABLE = "\ufffd";

/** Text that is not plain UTF-8, in the charset that its file names, or else in the detected one. */
export function decodeOther(bytes: Buffer, declared?: string): string {
  const charset = declared ?? chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length }).encoding;
  if (!charset || !iconv.encodingExists(charset)) throw refusal("encoding");
  const text = decodeAs(bytes, charset);
  if (text.includes(UNDECODABLE)) throw refusal("encoding");
  return text;
}
