// A post's HTML as Markdown, for the owner to correct and for the writer to learn from.

import Turndown from "turndown";
import { backticksAround, escapeInline } from "../../content/sentence-markdown.js";
import { safeInMarkdown } from "../link-address.js";
import type { MarkedPicture } from "./deliveries.js";
import { AI_NOTE, CORRECTION_NOTE } from "./notes.js";
import { withoutJoiners } from "./text.js";

/** At the start of a text, these would make a list. */
const LEADING_MARKER = /^(?:[-+]|\d+[.)])(?= )/;

const escapeText = (text: string) =>
  escapeInline(withoutJoiners(text)).replace(LEADING_MARKER, (marker) => `${marker.slice(0, -1)}\\${marker.slice(-1)}`);

const asBlock = (markdown: string) => `\n\n${markdown}\n\n`;
const onOneLine = (markdown: string) => markdown.replace(/\s*\n\s*/g, " ").trim();

function tableMarkdown(converter: Turndown, table: HTMLElement): string {
  const cellsOf = (row: Element) => Array.from(row.children, (cell) => onOneLine(converter.turndown(cell.innerHTML)));
  const [header = [], ...rows] = Array.from(table.querySelectorAll("tr"), cellsOf);
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** `delivered` are the pictures from `posts/` that the post may show. */
export function markdownOf(html: string, delivered: MarkedPicture[]): string {
  const converter = new Turndown({ headingStyle: "atx", bulletListMarker: "-", emDelimiter: "*", hr: "---" });
  converter.escape = escapeText;
  converter.remove(["script", "style", "noscript", "form", "button"]);

  function imageMarkdown(image: Element): string {
    const src = image.getAttribute("src") ?? "";
    const address = delivered.find(({ mark }) => src.includes(mark))?.address ?? src;
    return `![${escapeText(image.getAttribute("alt") ?? "")}](${safeInMarkdown(address)})`;
  }

  converter.addRule("picture", { filter: "img", replacement: (_content, image) => imageMarkdown(image) });
  converter.addRule("caption", { filter: "figcaption", replacement: (content) => `\n*${onOneLine(content)}*` });
  converter.addRule("table", {
    filter: "table",
    replacement: (_content, table) => asBlock(tableMarkdown(converter, table)),
  });
  converter.addRule("code", {
    filter: "pre",
    replacement(_content, { textContent }) {
      const fence = backticksAround(textContent ?? "", 3);
      return asBlock(`${fence}\n${textContent}\n${fence}`);
    },
  });
  // They are in the front matter.
  converter.addRule("notes", {
    filter: ({ classList }) => classList.contains(AI_NOTE) || classList.contains(CORRECTION_NOTE),
    replacement: () => "",
  });
  return converter.turndown(html);
}
