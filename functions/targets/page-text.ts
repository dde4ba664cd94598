// Reduces a page to the text that readers see, in a form that is the same whichever theme rendered it.

import { Parser } from "htmlparser2";
import { anyOf } from "../platform/patterns.js";

/** The text between two block tags. */
export interface PageBlock {
  /** After `normalise`. */
  text: string;
  /** As the page has it. */
  raw: string;
  /** The name of the block element that holds it. */
  tag: string;
  /** The same for blocks whose elements are siblings. */
  parent: number;
}

const BLOCK_TAGS = new Set([
  ...["title", "h1", "h2", "h3", "h4", "h5", "h6", "p", "pre", "blockquote", "figure", "figcaption"],
  ...["ul", "ol", "li", "dl", "dt", "dd", "table", "tr", "th", "td"],
  ...["body", "div", "section", "article", "main", "aside", "nav", "header", "footer"],
]);
const IGNORED_TAGS = new Set(["script", "style", "template", "svg", "button"]);
const SCREEN_READER_CLASSES = ["sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text"];
const FOOTNOTE_CLASSES = ["footnote", "footnote-ref", "footnote-backref", "reversefootnote"];
const IGNORED_CLASSES = new Set([...SCREEN_READER_CLASSES, ...FOOTNOTE_CLASSES]);

/** Such as [^1]. In code, a pattern such as [^a|b] looks the same. */
const FOOTNOTE_MARK = /\[\^[^\]\s]{1,50}\]/g;

export const withoutFootnoteMarks = (text: string): string => text.replace(FOOTNOTE_MARK, "");

/** One generator shows these as typed, and another as a symbol or an element. */
const SHOWN_IN_MANY_WAYS = anyOf(
  [
    /[©®]|\([cr]\)/, // © or (c), ® or (r)
    FOOTNOTE_MARK,
    /^\s*\[[ x]\]/, // a task's box: [x]
  ],
  "gi",
);
const DASH_OR_MINUS = /[\p{Pd}−]/gu;
const MEANINGFUL = anyOf(
  [
    /[\p{L}\p{N}\p{Sc}%]/u, // a letter, a digit, a currency sign or %
    /(?<=\p{L})\p{M}+/u, // a letter's accents and vowel signs
    /(?<=\d)[.,](?=\d)/u, // the point in 3.5
    /-(?=\d)/u, // the sign of -4
  ],
  "gu",
);

/** Keeps only letters, digits and the marks that change a number. Themes alter quotes, spaces and the like. */
export function normalise(text: string): string {
  const folded = text.replace(SHOWN_IN_MANY_WAYS, "").normalize("NFKC").toLowerCase().replace(DASH_OR_MINUS, "-");
  const characters = folded.match(MEANINGFUL) ?? [];
  return characters.join("");
}

function isIgnoredElement(tag: string, attributes: Record<string, string>): boolean {
  if (IGNORED_TAGS.has(tag) || "data-footnote-ref" in attributes) return true;
  const classes = attributes.class?.split(/\s/) ?? [];
  return classes.some((name) => IGNORED_CLASSES.has(name));
}

/** Where the parser is: in which block element, and whether text there counts. */
interface Place {
  tag: string;
  id: number;
  parentId: number;
  isIgnored: boolean;
}

const OUTSIDE: Place = { tag: "", id: 0, parentId: 0, isIgnored: false };

/** The page's blocks that hold text, in order. */
export function blocksOf(html: string): PageBlock[] {
  const blocks: PageBlock[] = [];
  // One for each open element, outermost first.
  const places: Place[] = [];
  const currentPlace = () => places.at(-1) ?? OUTSIDE;
  let lastId = 0;
  let raw = "";

  function endBlock() {
    const text = normalise(raw);
    const { tag, parentId } = currentPlace();
    if (text) blocks.push({ text, raw, tag, parent: parentId });
    raw = "";
  }

  const parser = new Parser({
    onopentag(tag, attributes) {
      const outer = currentPlace();
      const isIgnored = outer.isIgnored || isIgnoredElement(tag, attributes);
      if (BLOCK_TAGS.has(tag)) {
        endBlock();
        lastId++;
        places.push({ tag, id: lastId, parentId: outer.id, isIgnored });
      } else {
        places.push({ ...outer, isIgnored });
      }
    },
    ontext(text) {
      if (!currentPlace().isIgnored) raw += text;
    },
    onclosetag(tag) {
      if (BLOCK_TAGS.has(tag)) endBlock();
      places.pop();
    },
  });
  parser.end(html);
  endBlock();
  return blocks;
}
