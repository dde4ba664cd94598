import { isUtf8 } from "node:buffer";
import { hash } from "node:crypto";

export const sha256 = (data: string | Uint8Array): string => hash("sha256", data);

// A decoder that validates by itself takes a slower path, and gives strings of twice the size.
const decoder = new TextDecoder();

/** Text of a file that must be UTF-8. `name` is for the error. */
export function utf8(bytes: Uint8Array, name: string): string {
  if (!isUtf8(bytes)) throw new Error(`${name} is not UTF-8 text. Save it again with the encoding UTF-8.`);
  return decoder.decode(bytes);
}

/** One line of at most `max` characters, for outcome lines and subjects. */
export function oneLine(text: string, max = 600): string {
  const characters = [...text.replace(/[\s\p{Cc}]+/gu, " ").trim()];
  return characters.length > max ? `${characters.slice(0, max - 1).join("")}…` : characters.join("");
}

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** YAML as it is pasted from a web page or an old editor: no-break spaces where plain ones belong, and bare CRs. Offsets stay. */
export const plainYaml = (text: string): string =>
  text.replace(/\r(?!\n)/g, "\n").replace(/^[ \u00a0-]+|[:,]\u00a0+/gm, (gap) => gap.replaceAll("\u00a0", " "));
