import { BUCKETS } from "../../functions/targets/hosted/search/format.js";
import { readIndex } from "../../functions/targets/hosted/search/index-file.js";

/** A public file's text. A search file's words are compressed, and a test that looks for a leak must see them too. */
export function readable(key, bytes) {
  const text = Buffer.from(bytes).toString();
  if (!/^search\/\d+\.bin$/.test(key)) return text;
  const words = Object.values(BUCKETS).flatMap((buckets) => [...(readIndex(bytes, buckets)?.hits.keys() ?? [])]);
  return `${text}\n${[...new Set(words)].join("\n")}`;
}

export const withoutHighlighting = (html) => html.replace(/<\/?span\b[^>]*>/g, "");
