// Reads what stands around each picture's place in a text, and fills the places in.
import { PLACES } from "../read/found-picture.js";

const PRECEDING_CHARACTERS = 120;
const REMEMBERED_LINES = 12;
/** Of a longer line, only this much at either end is looked at. */
const LONGEST_LINE = 1000;

/** All its texts are plain, without Markdown's marks. */
export interface Place {
  index: number;
  /** The nearest last. */
  linesAbove: string[];
  lineBelow: string;
  heading: string;
}

const HEADING = /^#{1,6} /;
const FENCE = /^\s*(```|~~~)/;
const LINE_MARKS = /^[>\s]*(#{1,6} |[-+*] )?/;
const LINK = /!?\[((?:\\.|[^[\]\\])*)\]\([^()]*\)/g;
const ESCAPE_OR_MARK = /\\([!-/:-@[-`{-~])|[*`|]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;
const RULE = /^[-: ]{3,}$/;
/** What is left of a line that held only pictures: the marks of a quotation, a list item or a heading. */
const ONLY_MARKS = /^[>\s]*([-+*]|\d{1,9}[.)]|#{1,6})?$/;

function plainText(markdown: string): string {
  const words = markdown.replace(LINE_MARKS, "").replace(LINK, "$1").replace(ESCAPE_OR_MARK, "$1");
  const text = words.replace(/\s+/g, " ").trim();
  return RULE.test(text) ? "" : text;
}

/** In reading order. */
export function placesIn(text: string): Place[] {
  const places: Place[] = [];
  let linesAbove: string[] = [];
  let heading = "";
  let isInCode = false;
  /** The latest place, until text follows it. */
  let waiting: Place | undefined;

  function passText(markdown: string): void {
    const line = plainText(markdown.slice(-LONGEST_LINE));
    if (!line) return;
    if (waiting) waiting.lineBelow = plainText(markdown.slice(0, LONGEST_LINE));
    waiting = undefined;
    linesAbove = [...linesAbove.slice(1 - REMEMBERED_LINES), line];
  }

  for (const line of text.split("\n")) {
    if (FENCE.test(line)) isInCode = !isInCode;
    if (!isInCode && HEADING.test(line)) heading = plainText(line.replace(PLACES, "").slice(0, LONGEST_LINE));
    // Splitting gives texts and indexes by turns.
    for (const [position, part] of line.split(PLACES).entries()) {
      if (position % 2 === 0) passText(part);
      else {
        waiting = { index: Number(part), linesAbove, lineBelow: "", heading };
        places.push(waiting);
      }
    }
  }
  return places;
}

export const textBefore = ({ linesAbove }: Place): string =>
  [...linesAbove.join(" ")].slice(-PRECEDING_CHARACTERS).join("").trim();

/** A place with the space before it, and with the link around it if it is all that the link holds. */
const PLACE_IN_LINE = new RegExp(`( ?)(?:\\[${PLACES.source}\\](\\([^()\\s]*\\))|${PLACES.source})`, "g");

/** `markdownOf` gives "" for a picture that is left out. A line that held nothing else goes with it. */
export function withPlacesFilled(text: string, markdownOf: (index: number) => string): string {
  function fill(_: string, space: string, linkedIndex?: string, target?: string, index?: string): string {
    const markdown = markdownOf(Number(linkedIndex ?? index));
    if (!markdown) return "";
    return target ? `${space}[${markdown}]${target}` : space + markdown;
  }

  const lines: string[] = [];
  let followsRemoval = false;
  for (const line of text.split("\n")) {
    const filled = line.replace(PLACE_IN_LINE, fill);
    const isEmptied = filled !== line && ONLY_MARKS.test(filled.trimEnd());
    const isSecondBlank: boolean = followsRemoval && line === "" && !lines.at(-1);
    followsRemoval = isEmptied || isSecondBlank;
    if (!followsRemoval) lines.push(line.startsWith("!") ? filled.trimStart() : filled);
  }
  return lines.join("\n").trimEnd();
}
