import { oneOf } from "../../platform/patterns.js";
import type { LineRange, OutlinePart } from "./blocks.js";
import { isHeaderOrGreeting, isProse } from "./prose.js";

export interface Title {
  text: string;
  /** The lines that hold nothing but the title, to be left out of the body. Unset if the body needs them. */
  lines?: LineRange;
}

const SUBJECT_LINE = /^(?:subject|re|betreff|betr\.|тема|موضوع) ?:\s*(.+)/im;

const KIND_OF_DOCUMENT = oneOf(
  "memo(?:randum)?|notes?|draft|(?:press|news) release|for immediate release",
  "notiz|vermerk|entwurf|pressemitteilung",
  "служебная записка",
  "یادداشت",
);
const DATE = oneOf(
  /\P{L}*[./-]\P{L}*/u, // 03.10.2026
  /\d\d?\.? \p{L}+ \d{4}/u, // 3 October 2026
  /\p{L}+ \d\d?, \d{4}/u, // October 3, 2026
);
/** Says what a document is, or when it was written, rather than what it is about. */
const LABEL = new RegExp(`^${oneOf(KIND_OF_DOCUMENT, DATE)}$`, "iu");

/** Whether text that is not marked as a heading could still be a title. */
function looksLikeTitle(text: string): boolean {
  const isOneShortLine = /^.{1,100}$/.test(text);
  const endsInPunctuation = /[.,:;。،]$/.test(text);
  return isOneShortLine && !endsInPunctuation && !LABEL.test(text) && !isHeaderOrGreeting(text);
}

const isHeadingWithTopic = ({ tag, text }: OutlinePart): boolean => tag !== "p" && !LABEL.test(text);

/** The title that a text gives itself, if it has one. */
export function titleIn(blocks: OutlinePart[]): Title | undefined {
  const firstProse = blocks.findIndex(isProse);
  const aboveProse = firstProse < 0 ? blocks : blocks.slice(0, firstProse);
  return titleAboveProse(aboveProse) ?? onlyMainHeading(blocks) ?? titleRunningIntoText(blocks[0]);
}

function titleAboveProse(blocks: OutlinePart[]): Title | undefined {
  const headings = blocks.filter(isHeadingWithTopic);
  const mainHeading = headings.find((heading) => heading.tag === "h1" || heading === blocks[0]);
  if (mainHeading) return mainHeading;

  const subject = SUBJECT_LINE.exec(blocks.map(({ text }) => text).join("\n"))?.[1];
  if (subject) return { text: subject };

  const plainLine = blocks.slice(0, 3).find(({ tag, text }) => tag === "p" && looksLikeTitle(text));
  if (plainLine) return plainLine;

  // A lesser heading also names the section below it, so it stays in the body.
  return headings[0] && { text: headings[0].text };
}

/** Further down, a heading names a section, unless it is the text's only one of the first level. */
function onlyMainHeading(blocks: OutlinePart[]): Title | undefined {
  const mainHeadings = blocks.filter((block) => block.tag === "h1" && isHeadingWithTopic(block));
  return mainHeadings.length === 1 ? mainHeadings[0] : undefined;
}

/** A title that was typed with no empty line below it is the first line of the first paragraph. */
function titleRunningIntoText(block: OutlinePart | undefined): Title | undefined {
  if (!block) return undefined;
  const [first = "", second = ""] = block.text.split("\n", 2);
  const standsOut = first.length < 50 && first.length < second.length / 2;
  const sentenceGoesOn = /^\p{Ll}/u.test(second);
  if (!looksLikeTitle(first) || !standsOut || sentenceGoesOn) return undefined;
  const [from] = block.lines;
  return { text: first, lines: [from, from + 1] };
}

const FOLDER_OR_EXTENSION = /^.*\/|\.\w+$/g;
/** A number that only puts files in order. The 24 of "24-hour-race" is none. */
const SORTING_NUMBER = oneOf(
  /\d{4}-\d\d-\d\d/, // 2027-01-05-frost
  /0\d{1,3}/, // 05-frost
  /\d{1,3}(?=_|\. | - )/, // 5_frost, 5. Frost, 5 - Frost
);
const SORTING_PREFIX = new RegExp(`^${SORTING_NUMBER}[\\s._-]+`);

/** "inbox/2027-01-05-spring_notes.txt" becomes "Spring notes". */
export function titleFromFileName(name: string): string {
  const words = name
    .replace(FOLDER_OR_EXTENSION, "")
    .replace(SORTING_PREFIX, "")
    .replace(/[\s_-]+/g, " ")
    .trim();
  return words.replace(/^./u, (first) => first.toUpperCase()) || name;
}
