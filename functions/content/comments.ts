import { createMarkdownExit } from "markdown-exit/core";

// A comment is a note that its writer meant nobody to see, in a source as in a post.

const KINDS = [
  { name: "HTML", opener: /<!--/y, closer: /-->/g },
  // In "50%% of them", the signs are a slip of the finger.
  { name: "Obsidian", opener: /(?<!\d)%%|%%(?=\p{L})/uy, closer: /%%/g },
  { name: "Liquid", opener: /\{%-? ?comment ?-?%\}/iy, closer: /\{%-? ?endcomment ?-?%\}/gi },
] as const;

/** Where a comment or an element may open, and the escapes and code spans in which none does. */
const NOTABLE =
  /\\[\\`<%{]|`+|<!--|%%|\{%|\{(?=\{[<%])|<([a-z][\w-]{0,20})(\s[^<>]{0,1000})?>|^ {0,3}\[[^\]\n]{0,40}\]: ?(?:#|<>)(?: .*)?$/gim;

export type CommentKind = (typeof KINDS)[number]["name"];

export interface CommentRules {
  /** Called for a comment that is never closed. Unless it throws, the opener stays as text. */
  onUnclosed?(kind: CommentKind, offset: number): void;
  /** Called with each comment, from its opener to its closer. */
  onComment?(comment: string): void;
  /** The end of the element whose start tag ends at `from`, if it is to be dropped too. */
  endOfHidden?(name: string, attributes: string, from: number): number | undefined;
  /** The end of the code that a tag opens at `start`. Code holds no comments. */
  endOfCode?(start: number): number | undefined;
}

let blockParser: ReturnType<typeof createMarkdownExit> | undefined;

/** The text with its code blocks blanked out, at the same offsets. */
function withoutCodeBlocks(text: string): string {
  blockParser ??= createMarkdownExit({ html: true }).disable("inline");
  const lines = text.split(/(?<=\r\n|\r(?!\n)|\n)/);
  for (const { type, map } of blockParser.parse(text, {})) {
    if (!map || (type !== "fence" && type !== "code_block")) continue;
    for (let line = map[0]; line < map[1]; line++) lines[line] = lines[line]?.replace(/./g, " ") ?? "";
  }
  return lines.join("");
}

/** Where to go on after the backticks that end at `from`: past the code span, if they open one. */
function afterCodeSpan(prose: string, backticks: string, from: number): number {
  const closerOrNewBlock = new RegExp(`(?<!\`)${backticks}(?!\`)|\\n\\s*?\\n|\\n *<!--`);
  const next = closerOrNewBlock.exec(prose.slice(from, from + 2000));
  return next?.[0] === backticks ? from + next.index + backticks.length : from;
}

/** The text with its code blocks and code spans blanked out, at the same offsets. */
export function withoutCode(text: string): string {
  const prose = withoutCodeBlocks(text);
  const backticks = /\\.|`+/g;
  let result = "";
  for (let match = backticks.exec(prose); match; match = backticks.exec(prose)) {
    if (!match[0].startsWith("`")) continue;
    backticks.lastIndex = afterCodeSpan(prose, match[0], backticks.lastIndex);
    result += prose.slice(result.length, match.index) + " ".repeat(backticks.lastIndex - match.index);
  }
  return result + prose.slice(result.length);
}

/** A comment on lines of its own takes them along, so the text equals that of a copy without it. */
function lineEndsAfter(text: string, start: number, end: number): number {
  const before = text.slice(Math.max(0, start - 3), start);
  const opensParagraph = start === 0 || /\n\r?\n$/.test(before);
  if (!opensParagraph && !before.endsWith("\n")) return 0;
  const lineEnds = opensParagraph ? /^[ \t]*[\r\n]+/ : /^[ \t]*\r?\n/;
  return lineEnds.exec(text.slice(end, end + 80))?.[0].length ?? 0;
}

/** Drops HTML, Obsidian, Liquid and link-label comments, except inside code. */
export function withoutComments(text: string, rules: CommentRules = {}): string {
  const { onUnclosed, onComment, endOfHidden, endOfCode } = rules;
  const mayHoldOne = endOfHidden ? /<[!a-z]|%%|\{%|\]:/i : /<!--|%%|\{%-? ?comment/i;
  if (!mayHoldOne.test(text)) return text;
  const prose = withoutCodeBlocks(text);
  // Remembering these keeps many unclosed openers from each searching to the end.
  const neverClosed = new Set<CommentKind>();

  function endOfComment(start: number): number | undefined {
    for (const { name, opener, closer } of KINDS) {
      opener.lastIndex = start;
      if (!opener.test(text)) continue;
      // HTML takes <!--> for a whole comment.
      closer.lastIndex = name === "HTML" ? start + 2 : opener.lastIndex;
      if (!neverClosed.has(name) && closer.test(text)) {
        onComment?.(text.slice(start, closer.lastIndex));
        return closer.lastIndex;
      }
      neverClosed.add(name);
      const endsWord = name === "Obsidian" && /\S/.test(text.charAt(start - 1));
      if (!endsWord) onUnclosed?.(name, start);
    }
    return undefined;
  }

  const notable = new RegExp(NOTABLE);
  const kept: string[] = [];
  let keptUpTo = 0;
  for (let match = notable.exec(prose); match; match = notable.exec(prose)) {
    const [found, element, attributes = ""] = match;
    const afterCode = found.startsWith("`") ? afterCodeSpan(prose, found, notable.lastIndex) : endOfCode?.(match.index);
    let end: number | undefined;
    if (afterCode !== undefined) notable.lastIndex = afterCode;
    else if (element) end = endOfHidden?.(element, attributes, notable.lastIndex);
    else if (found.includes("]:")) end = notable.lastIndex;
    else end = endOfComment(match.index);
    if (end === undefined) continue;

    kept.push(text.slice(keptUpTo, match.index));
    keptUpTo = end + lineEndsAfter(text, match.index, end);
    notable.lastIndex = keptUpTo;
  }
  return kept.join("") + text.slice(keptUpTo);
}

/**
 * A post's body as readers see it. An HTML comment that is never closed is left to the renderer. Obsidian and
 * Jekyll would hide the rest after one of theirs, so that is an error, which `unclosed` makes from its offset.
 */
export function visibleBody(
  body: string,
  unclosed: (offset: number, problem: string) => Error,
  rules?: CommentRules,
): string {
  return withoutComments(body, {
    ...rules,
    onUnclosed(kind, offset) {
      if (kind === "HTML") return;
      const opener = kind === "Obsidian" ? "%%" : "{% comment %}";
      const problem = `the comment that ${opener} opens is never closed. Close it, or type \\${opener} if it is text.`;
      throw unclosed(offset, problem);
    },
  });
}
