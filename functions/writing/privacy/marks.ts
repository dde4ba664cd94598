import { type LineMatch, withLines } from "./finding.js";
import { phrases, wordsOf } from "./pattern.js";
import { requestIn } from "./requests.js";
import { asShown } from "./shown.js";
import { AMBIGUOUS_STAMP, STAMP, STAMP_LABEL } from "./stamps.js";

/** The kind of a stamp, to follow "The source is". */
export const MARKED = "marked confidential or internal";

const IS_STAMP = phrases(`^${STAMP}$`);
const IS_AMBIGUOUS = phrases(`^${AMBIGUOUS_STAMP}$`);
const HOLDS_STAMP = phrases(`(?:^| )${STAMP}(?: |$)`);
/** What follows the label in "Classification: Internal". */
const LABELLED = phrases(`^(?:.* )?${STAMP_LABEL}(?: level| label| as)? (?:c\\d )?(.+?)(?: \\d+)?$`);
/** What may follow the stamp in roadmap-internal-v2. */
const VERSION = /(?: v?\d+| final)+$/i;
/** do-not-publish-bread, private-notes */
const OPENS_NAME = phrases("^(?:(?:do not|don ?t) (?:publish|post|share)|private notes?|vertraulich)(?: |$)");
/** "Confidential plan", but not a subject such as confidential-computing. */
const OPENS_AS_CONFIDENTIAL = phrases(
  "^(?:confidenti[ae]l(?:le)?|confidencial|vertrauliche[rsn]?|конфиденциальн\\p{L}+) (?!computing|containers?|vms?)",
);
/** Acme Confidential */
const OWNER_AND_STAMP = /^(?:\p{Lu}[\p{L}&]* |& ){1,4}(?:Confidential|CONFIDENTIAL|Vertraulich|VERTRAULICH)$/u;
/** # CONFIDENTIAL Q3 roadmap */
const OPENS_IN_CAPITALS = /^[#\s]*(?:CONFIDENTI[AE]L|CONFIDENCIAL|VERTRAULICH|КОНФИДЕНЦИАЛЬНО) .*\p{Ll}/u;
/** Where a product may be used, as a data sheet says it. */
const PRODUCT_USE = /^(?:use|usage|application|suitable for|location) (?:for )?internal use(?: only)?$/i;

/** A front-matter field that keeps a text private, in YAML, TOML or JSON. */
const PRIVATE_SWITCH =
  /^\s*["']?(?:(?:confidential|internal|private|secret|vertraulich|intern|privat)["']?\s*[:=]\s*["']?(?:true|yes|on|ja|1)|(?:publish|published|public|dg-publish)["']?\s*[:=]\s*["']?(?:false|no|off|nein|0))\b/i;
const ANY_SWITCH = /^\s*["']?[\w-]+["']?\s*[:=]\s*["']?(?:true|false|yes|no|on|off|ja|nein)["',\s]*(?:#.*)?$/i;
const DRAFT_SWITCH = /^\s*["']?draft["']?\s*[:=]\s*["']?(?:true|yes|on|1)\b/im;

const SEPARATOR = /[|:;,.!\\/()[\]<>•·—©\t]|\s-+\s|\s{3}/;
const LIST_ITEM = /^\s*(?:[-+*]\s|\d+[.)])/;

const inCapitals = (text: string) => text === text.toUpperCase();
const segmentsOf = (line: string, separator = SEPARATOR) => line.split(separator).map(wordsOf).filter(Boolean);

// The pattern of all stamps is slow to compile, so these two call it instead of holding a copy.

function isLabelledStamp(words: string): boolean {
  const value = LABELLED.exec(words)?.[1];
  return value !== undefined && (IS_STAMP.test(value) || IS_AMBIGUOUS.test(value));
}

function endsInStamp(name: string): boolean {
  const words = name.replace(VERSION, "").split(" ");
  const endings = words.slice(1).map((_, index) => words.slice(index + 1).join(" "));
  return endings.some((ending) => IS_STAMP.test(ending) || /^(?:internal|intern|private|privat)$/i.test(ending));
}

/** Whether the line as a whole is a stamp. */
function isStampLine(line: string): boolean {
  const words = wordsOf(line);
  if (PRODUCT_USE.test(words) && /[:|]/.test(line)) return false;
  return IS_STAMP.test(words) || isLabelledStamp(words) || OPENS_IN_CAPITALS.test(line);
}

function hasStampInText(line: string): boolean {
  const words = wordsOf(line);
  if (ANY_SWITCH.test(line) || PRODUCT_USE.test(words)) return isStampLine(line);
  if (isStampLine(line)) return true;
  // A list item, a key or a heading below the title that only says "Internal" names a topic.
  if (IS_AMBIGUOUS.test(words)) return inCapitals(words) || !(LIST_ITEM.test(line) || /^\s*(##|[a-z]+:)/.test(line));

  // In prose, only the opening of a line can be a stamp: elsewhere, commas set off ordinary adjectives.
  const isShort = words.length < 100 && !/\p{Ll}{2}[.?]\s*$/u.test(line);
  const opensWithoutComma = !/^[^:.!|\])—]*,/.test(line);
  const segments = segmentsOf(line);
  return segments.some((segment, index) => {
    if (IS_STAMP.test(segment)) {
      const standsOut = inCapitals(segment) || (index === 0 && opensWithoutComma);
      if (standsOut || (isShort && (/^\p{Lu}/u.test(segment) || !line.includes(",")))) return true;
    }
    if (!isShort) return false;
    if (isLabelledStamp(`${segments[index - 1]} ${segment}`)) return true;
    if (IS_AMBIGUOUS.test(segment)) {
      const isCellOrCode = /^\||[{=]/.test(line);
      return line.includes(`[${segment}]`) || (inCapitals(segment) && /[A-Z]/.test(segment) && !isCellOrCode);
    }
    return isOwnersStamp(line, segments, index);
  });
}

/** "Acme Confidential" is a stamp and "Kitchen Confidential" a book. A stamp has a page or a date beside it at most. */
function isOwnersStamp(line: string, segments: string[], index: number): boolean {
  const segment = segments[index] ?? "";
  if (!OWNER_AND_STAMP.test(segment) || segment.split(" ").length > 3) return false;
  if (LIST_ITEM.test(line) || /^[#|]|["“„«]|\((?:19|20)\d\d\)/.test(line)) return false;
  return segments.every((other) => other === segment || /\d/.test(other));
}

function hasStampInMargin(line: string): boolean {
  if (ANY_SWITCH.test(line)) return false;
  const title = /^title\s*[:=]\s*["']?(.*)/i.exec(line)?.[1];
  if (title) return hasStampInText(`# ${title}`);
  if (isStampLine(line)) return true;
  return segmentsOf(line).some((segment, index, segments) => {
    const withoutPageNumber = segment.replace(/ (page |seite )?\d.*/i, "");
    return (
      IS_STAMP.test(withoutPageNumber) ||
      IS_AMBIGUOUS.test(segment) ||
      OWNER_AND_STAMP.test(segment) ||
      isLabelledStamp(`${segments[index - 1]} ${segment}`) ||
      (inCapitals(segment) && HOLDS_STAMP.test(segment))
    );
  });
}

/** Whether a file's name is a mark, such as "plan (confidential).docx". */
export function isMarkedName(name: string): boolean {
  if (requestIn(name.replace(/\.\w+$/, ""))) return true;
  return segmentsOf(name, /[.()[\],]|\s-\s|--/).some(
    (segment) =>
      IS_STAMP.test(segment) ||
      IS_AMBIGUOUS.test(segment) ||
      endsInStamp(segment) ||
      /(^| )(CONFIDENTI[AE]L|CONFIDENCIAL|VERTRAULICH|INTERNAL|INTERN|PRIVATE)( |$)/.test(segment) ||
      OPENS_NAME.test(segment) ||
      OPENS_AS_CONFIDENTIAL.test(segment),
  );
}

/** Words that say only that a folder is one, as in "01 My private notes". */
const FOLDER_WORDS =
  /(?<!\S)(?:\d+|my|our|only|notes?|docs?|documents?|files?|stuff|folder|drafts?|clients?|material|notizen|dokumente|notas)(?!\S)/gi;

/** Whether a folder's name marks all that is in it: "Private" or "Confidential notes", but not "private-cloud". */
export function isMarkedFolder(name: string): boolean {
  const core = wordsOf(wordsOf(name).replace(FOLDER_WORDS, ""));
  return isMarkedName(name) || isMarkedName(core) || /^(ndas?|privates|vertrauliches)$/i.test(core);
}

/** Book and film titles that are also stamps. They count as titles where they are set off as one. */
const TITLE = String.raw`(?:Off [Tt]he Record|For Your Eyes Only|Top Secret|(?!Strictly|Highly|Private|Company)\p{Lu}[\p{L}.]+ Confidential)`;
const MENTIONS = [
  // *Kitchen Confidential*, "Off the Record"
  new RegExp(String.raw`(?<=["“„«[]|(?<![*_])[*_])${TITLE}(?=["”“»\]]|[*_](?![*_]))`, "gu"),
  // Off the Record by …
  new RegExp(String.raw`${TITLE}(?=,? by \p{Lu})`, "gu"),
  // What "off the record" means
  /(?<=\p{L} ["“„«])(?:off the record|under NDA)(?=["”“»] \p{L})/giu,
];

/** Spans are matched whole and in order, so that the words between two of them are not taken for a third. */
const CODE_SPAN = /`([^`\n]+)`/g;
const KEYWORD = /^[\w :=-]{1,40}$/;

/** A text without the titles, mentions and keywords, such as `private`, that only look like marks. */
function withoutMentions(text: string): string {
  const withoutKeywords = text.replace(CODE_SPAN, (span, code) => (KEYWORD.test(code) ? "…" : span));
  return MENTIONS.reduce((rest, mention) => rest.replace(mention, "…"), withoutKeywords);
}

/** Blanks the lines of code blocks that are statements or keywords. Any other, such as a comment, can still be a stamp. */
function withoutCode(text: string): string {
  let fence: string | undefined;
  let isIndentedCode = false;
  const lines = text.split("\n").map((line, index, all) => {
    const marker = /^[\s>]*(`{3,}|~{3,})/.exec(line)?.[1];
    if (marker && (!fence || marker.startsWith(fence))) {
      fence = fence ? undefined : marker;
      return "";
    }
    if (line.trim()) isIndentedCode = /^( {4}|\t)/.test(line) && (isIndentedCode || !all[index - 1]?.trim());
    if (!fence && !isIndentedCode) return line;
    const isKeyword = IS_AMBIGUOUS.test(wordsOf(line)) || ANY_SWITCH.test(line) || /[{}=]|;\s*$/.test(line);
    return isKeyword ? "" : line;
  });
  return lines.join("\n");
}

/** Joins the lines of a wrapped paragraph, and keeps every offset. */
const unwrapped = (text: string) => text.replace(/(?<=[^\n]{40})\n(?=[> ]*[\p{Ll}\p{Lo}])/gu, " ");

/** Watermarks are often spaced out, letter by letter. */
const closedUp = (line: string) =>
  line.replace(/(?<!\S)(?:\p{Lu} ){5,20}\p{Lu}(?!\S)/gu, (letters) => letters.replaceAll(" ", ""));

/** How far a text's own front matter reaches, where its reader took it for text, as in a .txt file. */
function frontMatterEnd(text: string): number {
  const opening = /^(?:---|\+\+\+|\{)\s*\n/.exec(text)?.[0] ?? "";
  const end = text.indexOf("\n\n", opening.length);
  return end < 0 ? text.length : end;
}

/** The stamps, requests and front-matter switches that mark a source's text or margins as private. */
export async function findMarks(typed: string, place: "text" | "margins"): Promise<LineMatch[]> {
  const prose = place === "text" ? withoutCode(typed) : typed;
  const text = await asShown(withoutMentions(prose));
  const hasStamp = place === "text" ? hasStampInText : hasStampInMargin;
  const switchesEnd = place === "text" ? frontMatterEnd(text) : text.length;

  const marks = [...(place === "text" ? unwrapped(text) : text).matchAll(/.+/g)].flatMap(({ 0: line, index }) => {
    const isStamped = (index < switchesEnd && PRIVATE_SWITCH.test(line)) || hasStamp(closedUp(line));
    const mark = isStamped ? line : requestIn(line);
    if (!mark) return [];
    const written = mark.trim();
    const kind = isStamped ? MARKED : "marked by a request not to publish it";
    return [{ kind, at: index + line.indexOf(written), written, value: wordsOf(mark) }];
  });
  return withLines(marks, text);
}

/** The comments that say no more than a stamp or a request does. Any other is an aside, and is only left out. */
export function findMarksInComments(comments: string): LineMatch[] {
  return comments.split("\n").flatMap((comment, index) => {
    const isMark = IS_STAMP.test(wordsOf(comment)) || IS_AMBIGUOUS.test(wordsOf(comment));
    const written = isMark ? comment : requestIn(comment);
    if (!written) return [];
    return [{ kind: MARKED, line: index + 1, written, value: wordsOf(written) }];
  });
}

/** Whether front matter says `draft: true`. */
export const isMarkedAsDraft = (margins: string): boolean => DRAFT_SWITCH.test(margins);
