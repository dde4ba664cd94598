// What {% highlight %} holds. It may stand in a list, a quotation or HTML, where a fenced block would break.

import type { Arguments } from "./template-tags.js";

/** On a line of its own it takes that line along. */
const RAW_TAG = /^[ \t]*\{%-?\s*(?:end)?raw\s*-?%\}[ \t]*\n|\{%-?\s*(?:end)?raw\s*-?%\}/gm;
/** The indentation, and the marks of a quotation or a list, that a line starts with. */
const MARGIN = /^[ \t>]*(?:(?:[*+-]|\d+\.) +)?/;

/** As character references on one line, no sign means anything to Markdown or to HTML. */
const inert = (code: string) => code.replace(/[\n!-/:-@[-`{-~]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** `lineBefore` is what stands before the opening tag on its line. */
export function codeHtml(content: string, { inOrder, named }: Arguments, lineBefore: string): string {
  if (!content.includes("\n")) return `<code>${inert(content.replace(RAW_TAG, ""))}</code>`;

  const language = (named.lang ?? inOrder[0] ?? "").replace(/^lang:|[^\w+#-]/g, "");
  // An item's further lines have spaces in place of its marker.
  const margin = MARGIN.exec(lineBefore)?.[0].replace(/[^\t>]/g, " ") ?? "";
  function withoutMargin(line: string): string {
    if (line.startsWith(margin)) return line.slice(margin.length);
    return margin.startsWith(line) ? "" : line;
  }
  const lines = content.replace(RAW_TAG, "").split("\n").map(withoutMargin);
  const code = lines
    .join("\n")
    .replace(/^[ \t]*\n/, "")
    .trimEnd();
  return `<pre><code${language && ` class="language-${language}"`}>${inert(`${code}\n`)}</code></pre>`;
}
