import { createMarkdownExit, type Token } from "markdown-exit/core";
import type { CodeBlock } from "../content/article.js";

/** sh, c++ or objective-c. Whatever else follows a fence may mean something to a site generator. */
const LANGUAGE = /^[\w+#-]{1,30}(?=\s|$)/;

const parser = createMarkdownExit();

/** A line of prose that holds a command, without its list mark, backticks and escapes. */
function lineAsShown(line: string): string {
  const pieces = parser.parse(line.trim(), {}).flatMap((token): Token[] => token.children ?? []);
  const isEmphasised = pieces.some(({ type }) => type === "em_open" || type === "strong_open");
  // In a command, a star is part of it. So is the # that would make a heading.
  const isMisread = isEmphasised || /^\s*[#>]/.test(line) || pieces.length === 0;
  return isMisread ? line.trim() : pieces.map(({ content }) => content).join("");
}

/**
 * The code that a writer refers to: a passage, or the lines of it from the first to the last of `lines`. In a plain
 * text or a Word file, a command stands in an ordinary paragraph. The code is empty if there is no such thing.
 */
export function copyCode(passages: string[], number: number, lines: number[]): CodeBlock {
  const passage = passages[number - 1] ?? "";
  const [opening] = parser.parse(passage, {});
  const fence = opening?.type === "fence" ? opening : undefined;
  const all = fence ? fence.content.replace(/\n$/, "").split("\n") : passage.split("\n").map(lineAsShown);

  const first = lines[0] ?? 1;
  const last = lines.at(-1) ?? all.length;
  const chosen = first >= 1 && last <= all.length ? all.slice(first - 1, last) : [];
  const language = LANGUAGE.exec(fence?.info ?? "")?.[0] ?? "";
  return { kind: "code", code: { text: chosen.join("\n"), cites: [number] }, lines, language };
}
