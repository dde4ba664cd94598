import { damaged } from "./errors.js";
import { formatOf } from "./formats.js";

/** Removes one picture's metadata. */
export type Cleaner = (picture: Buffer) => Promise<Buffer>;

export const isDataUrl = (url: string): boolean => /^\s*data:/i.test(url);

export async function decodeDataUrl(url: string): Promise<Buffer> {
  if (!isDataUrl(url)) throw damaged();
  try {
    // No request is made. Node decodes the address by the standard that browsers follow.
    const response = await fetch(url);
    return Buffer.from(await response.arrayBuffer());
  } catch (cause) {
    throw damaged(cause);
  }
}

/** The address with its picture cleaned. One that holds something else, such as a font, stays as it is. */
export async function cleanDataUrl(url: string, clean: Cleaner): Promise<string> {
  const bytes = await decodeDataUrl(url);
  // Photoshop calls its pictures img/png, so the content counts as well as the stated type.
  const isPicture = /^\s*data:image\//i.test(url) || formatOf(bytes) !== undefined;
  if (!isPicture) return url;

  const cleaned = await clean(bytes);
  const format = formatOf(cleaned);
  const type = format === "svg" ? "svg+xml" : format;
  // In an SVG, the part after # names the element that is meant.
  const fragment = /#[\w.-]+$/.exec(url)?.[0] ?? "";
  return `data:image/${type};base64,${cleaned.toString("base64")}${fragment}`;
}

const IN_DOUBLE_QUOTES = /(?<=")\s*data:[^",]*,[^"]*(?=")/;
const IN_SINGLE_QUOTES = /(?<=')\s*data:[^',]*,[^']*(?=')/;
const IN_BRACKETS = /(?<=\()\s*data:[^),]*,[^)]*(?=\))/;
const DATA_URL_IN_CSS = new RegExp(
  [IN_DOUBLE_QUOTES, IN_SINGLE_QUOTES, IN_BRACKETS].map(({ source }) => source).join("|"),
  "gi",
);

/** Replaces each `data:` address in CSS, one after the other. */
export async function replaceDataUrlsInCss(css: string, replace: (url: string) => Promise<string>): Promise<string> {
  let result = "";
  let copiedUpTo = 0;
  for (const { 0: written, index } of css.matchAll(DATA_URL_IN_CSS)) {
    // In CSS, a backslash continues a string on the next line.
    const url = written.replace(/\\\r?\n/g, "").trim();
    result += css.slice(copiedUpTo, index) + (await replace(url));
    copiedUpTo = index + written.length;
  }
  return result + css.slice(copiedUpTo);
}
