// Lets patterns rewrite the prose of a Markdown text without touching its code.
import { createMarkdownExit } from "markdown-exit/core";

/** A piece of code's number between two zero characters, which no decoded text holds. */
const STAND_IN = /\0(\d+)\0/g;
/** Backticks, or a backslash with the character that it escapes. */
const BACKTICKS_OR_ESCAPE = /`+|\\[\\`]/g;

const blockParser = createMarkdownExit().disable("inline");

type Hide = (code: string) => string;

/** A span ends at the next run of as many backticks as opened it. */
function withoutCodeSpans(paragraph: string, hide: Hide): string {
  const closerAfter = new Map<number, number>();
  const nextOfLength = new Map<number, number>();
  for (const { 0: run, index } of [...paragraph.matchAll(/`+/g)].reverse()) {
    const next = nextOfLength.get(run.length);
    if (next !== undefined) closerAfter.set(index, next + run.length);
    nextOfLength.set(run.length, index);
  }

  let prose = "";
  let copiedUpTo = 0;
  for (const { index } of paragraph.matchAll(BACKTICKS_OR_ESCAPE)) {
    const end = closerAfter.get(index);
    if (index < copiedUpTo || end === undefined) continue;
    prose += paragraph.slice(copiedUpTo, index) + hide(paragraph.slice(index, end));
    copiedUpTo = end;
  }
  return prose + paragraph.slice(copiedUpTo);
}

function withoutCode(markdown: string, hide: Hide): string {
  const lines = markdown.split("\n");
  const parts: string[] = [];
  let copiedUpTo = 0;
  for (const { type, map } of blockParser.parse(markdown, {})) {
    const isCodeBlock = type === "fence" || type === "code_block";
    const mayHoldSpans = type === "inline" || type === "tr_open";
    if (!map || map[0] < copiedUpTo || !(isCodeBlock || mayHoldSpans)) continue;
    const [from, to] = map;
    const block = lines.slice(from, to).join("\n");
    if (from > copiedUpTo) parts.push(lines.slice(copiedUpTo, from).join("\n"));
    parts.push(isCodeBlock ? hide(block) : withoutCodeSpans(block, hide));
    copiedUpTo = to;
  }
  return [...parts, ...lines.slice(copiedUpTo)].join("\n");
}

/** `rewrite` gets the text with a stand-in for each code block and code span, or with the prose that `asProse` gives for it. */
export function rewriteOutsideCode(
  markdown: string,
  rewrite: (prose: string, withCode: (prose: string) => string) => string,
  asProse: (code: string) => string | undefined,
): string {
  const pieces: string[] = [];
  const prose = withoutCode(markdown, (code) => {
    pieces.push(code);
    return asProse(code) ?? `\0${pieces.length - 1}\0`;
  });
  const withCode = (text: string) => text.replace(STAND_IN, (_, number) => pieces[Number(number)] ?? "");
  return withCode(rewrite(prose, withCode));
}
