// Escapes what Markdown would read as markup, and no more, so that the text stays easy to read.
import { anyOf } from "../../platform/patterns.js";

/** Each pattern matches only the characters that need a backslash. */
const MARKUP = anyOf(
  {
    backslashBeforePunctuationOrLineEnd: /\\(?=[!-/:-@[-`{-~]|\s*$|\n)/, // \*
    starOrBacktick: /[*`]/, // *pears*
    obsidianComment: /%(?=%)/, // %%
    liquidComment: /\{(?=%-? ?comment)/, // {% comment %}
    underscores: /_+/, // __pears__
    doubleTilde: /~(?=~)|(?<=~)~/, // ~~pears~~
    tagOrAutolink: /<(?=[a-z/!?]|[^\s<>@]{1,64}@)/, // <b> or <1@example.com>
    entity: /&(?=#?\w{1,32};)/, // &amp;
    linkTarget: /(?<=\])\(/, // [pears](a)
  },
  "gi",
);

const BLOCK_START = anyOf({
  heading: /^#{1,6}(\s|$)/, // ## Pears
  quotation: /^>/, // > Pears
  bullet: /^[-+*](\s|$)/, // - Pears
  underlineOrTableRule: /^[-=|: \t]+$/, // === or |:--|
  rule: /^[*_][*_ \t]+$/, // * * *
  linkDefinition: /^\[[^\]]*(\]:|$)/, // [pears]: or an open [ that the next line may close
});
/** "1. Pears" */
const ITEM_NUMBER = /^(\d{1,9})([.)](\s|$))/;
const TWO_LETTERS_OR_DIGITS = /^[\p{L}\p{N}]{2}$/u;

const UNSAFE_IN_ADDRESS = /[ "()*<>\\`|]|\p{Cc}/gu;

/** The marks that work in pairs but occur at most once in a paragraph, and so need no escape. */
export function unpairedMarks(texts: string[]): Set<string> {
  // A star between spaces cannot be one of a pair.
  const paragraph = texts.map((text) => text.replaceAll(" * ", " ")).join("");
  return new Set(["*", "_", "`"].filter((mark) => paragraph.indexOf(mark) === paragraph.lastIndexOf(mark)));
}

export function escapeText(text: string, unpaired: Set<string>): string {
  return text.replace(MARKUP, (mark, at: number) => {
    if (unpaired.has(mark)) return mark;
    const neighbours = text.charAt(at - 1) + text.charAt(at + mark.length);
    const isUnderscore = mark.startsWith("_");
    const isBetweenSpaces = (isUnderscore || mark === "*") && neighbours === "  ";
    const isInsideWord = isUnderscore && TWO_LETTERS_OR_DIGITS.test(neighbours);
    return isBetweenSpaces || isInsideWord ? mark : mark.replace(/./g, "\\$&");
  });
}

/** Keeps a line of a paragraph from starting a heading, a list or another block. */
export function escapeLineStart(line: string): string {
  if (BLOCK_START.test(line)) return `\\${line}`;
  return line.replace(ITEM_NUMBER, "$1\\$2");
}

const percentEncoded = (character: string) => `%${character.charCodeAt(0).toString(16).padStart(2, "0")}`;

export const escapeAddress = (href: string): string => href.replace(UNSAFE_IN_ADDRESS, percentEncoded);
