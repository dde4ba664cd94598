import iconv from "iconv-lite";

const WESTERN = /^(windows-1252|iso-?8859-1|latin-?1|(us-)?ascii)$/i;

/** Decodes under a charset's name. Files labelled Latin-1 or ASCII are Windows-1252 in practice. */
export const decodeAs = (bytes: Buffer, charset: string): string =>
  iconv.decode(bytes, WESTERN.test(charset) ? "windows-1252" : charset);
