export type RasterFormat = "jpeg" | "png" | "gif" | "webp" | "avif";
export type Format = RasterFormat | "svg";

/** Enough for the longest signature, which is the list of brands that opens an AVIF. */
const SIGNATURE_BYTES = 64;
/** An editor may put a long comment before the root element. */
const SVG_OPENING_BYTES = 65_536;

function isSvg(bytes: Buffer): boolean {
  // Without its zero bytes, UTF-16 reads as ASCII does.
  const opening = bytes.toString("latin1", 0, SVG_OPENING_BYTES).replaceAll("\0", "");
  const opensWithTag = /^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*</.test(opening);
  return opensWithTag && /<(\w+:)?svg[\s/>]/.test(opening);
}

/** What a file is by its content, whatever its name says. */
export function formatOf(bytes: Buffer): Format | undefined {
  const signature = bytes.toString("latin1", 0, SIGNATURE_BYTES);
  if (signature.startsWith("\xff\xd8\xff")) return "jpeg";
  if (signature.startsWith("\x89PNG\r\n\x1a\n")) return "png";
  if (/^GIF8[79]a/.test(signature)) return "gif";
  if (/^RIFF.{4}WEBP/s.test(signature)) return "webp";
  if (/^.{4}ftyp.*avi[fs]/s.test(signature)) return "avif";
  return isSvg(bytes) ? "svg" : undefined;
}
