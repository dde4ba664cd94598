import { hyphenate } from "../slug.js";
import { attributeIn, escapeText, textOfProse } from "./html-text.js";

/** The theme gives this id to the page's `<main>`. */
const MAIN_ID = "_content";
const HEADING = /<h([1-6])\b([^>]*)>(.*?)<\/h\1>/gs;
const OPENING_TITLE = /^\s*<h1\b[^>]*>(.*?)<\/h1>\n?/s;
/** Hugo and Jekyll let a heading end in its own id: {#prices}, or {.wide #prices} */
const STATED_ID = / \{(?:\.[\w-]+ )*#([\w-]+)(?: \.[\w-]+)*\}$/;
const CELL = /<(td|th)\b([^>]*)>(?=(.*?)<\/?t[dh]\b)/gs;
/** A cell with no more than this stays on one line. */
const SHORT_CELL = 20;

/** `name`, or else `name-1`, `name-2` and so on. `usedIds` maps each id in use to the number to try next after it. */
function uniqueId(name: string, usedIds: Map<string, number>): string {
  let id = name;
  while (usedIds.has(id)) {
    const number = usedIds.get(name) ?? 1;
    usedIds.set(name, number + 1);
    id = `${name}-${number}`;
  }
  usedIds.set(id, 1);
  return id;
}

/** Gives each heading an id, and a level that starts at `<h2>` and skips none. */
function withHeadingsArranged(html: string, takesStatedIds: boolean): string {
  const usedIds = new Map([[MAIN_ID, 1]]);
  // The levels that the author gave to the current section and those around it, outermost first.
  let sectionLevels: number[] = [];
  return html.replace(HEADING, (_heading, written: string, attributes: string, typed: string) => {
    const writtenLevel = Number(written);
    sectionLevels = [...sectionLevels.filter((level) => level < writtenLevel), writtenLevel];
    const tag = `h${Math.min(sectionLevels.length + 1, 6)}`;

    const statedId = takesStatedIds ? STATED_ID.exec(typed)?.[1] : undefined;
    const content = statedId ? typed.replace(STATED_ID, "") : typed;
    const name = statedId ?? attributeIn(attributes, "id") ?? (hyphenate(textOfProse(content)) || "section");
    return `<${tag} id="${escapeText(uniqueId(name, usedIds))}">${content}</${tag}>`;
  });
}

/** A long cell gets a least width, so that a wide table scrolls and is not squeezed to a word a line. */
function withLongCellMarked(opening: string, tag: string, attributes: string, content: string): string {
  if (textOfProse(content).trim().length <= SHORT_CELL) return opening;
  const hasClass = attributes.includes(' class="');
  return `<${tag}${hasClass ? attributes.replace(' class="', ' class="long ') : `${attributes} class="long"`}>`;
}

/** Tables and code can scroll sideways, and tabindex lets the keyboard reach them. */
function withScrollingParts(html: string): string {
  const withCode = html.replace(/<pre\b[^>]*>/g, '<pre tabindex="0">');
  if (!html.includes("<table")) return withCode;
  return withCode
    .replace(CELL, withLongCellMarked)
    .replaceAll("<table", '<div class="table" tabindex="0"><table')
    .replaceAll("</table>", "</table></div>");
}

/** Fits prose to a page that has its own `<h1>`. A first heading that repeats the title is dropped. */
export function arrangeProse(html: string, title: string, { takesStatedIds = false } = {}): string {
  const [opening, heading = ""] = OPENING_TITLE.exec(html) ?? [];
  // A title that was taken from that heading still has its marks of emphasis and code.
  const withoutMarks = (text: string) => text.replace(/[*_`\\]/g, "").trim();
  const repeatsTitle = opening !== undefined && withoutMarks(textOfProse(heading)) === withoutMarks(title);
  return withScrollingParts(withHeadingsArranged(repeatsTitle ? html.slice(opening.length) : html, takesStatedIds));
}
