import { createMarkdownExit } from "markdown-exit/core";
import { withoutComments } from "../../content/comments.js";
import type { Generator } from "./presets.js";

/** Shows as nothing, in prose and in code alike, and no parser sees markup across it. */
const JOINER = "\u2060";

const SAFE_DESTINATION = String.raw` *(?:(?:https?|mailto|tel):|[^\s:&\\<(]{0,200}[/?#)]|[^\s:&\\<]{1,200} ["'])`;
/** The first character of anything that a generator would act on. */
const MARKUP = new RegExp(
  [
    String.raw`<(?=[\p{L}_:/!?%])(?!https?://[\w./?=&%#~+:-]{1,2000}>)`, // HTML, but not <https://…>
    String.raw`\{(?=[{%#:.]|[^{}\n]*\}[ \t#]*$)`, // templates and attribute lists
    String.raw`\](?=[(:])(?!.${SAFE_DESTINATION}|: *[^\s:&\\<]{1,200}(?: |$))`, // links such as javascript:
    String.raw`!(?=\[)(?!\[[^[\]\n]*\]\(/[^/\\])`, // images that are not on the site
  ].join("|"),
  "gmu",
);

/** Padded, so that it is told from an entity that the writer typed. */
const entity = (character: string) => `&#x${character.charCodeAt(0).toString(16).padStart(5, "0")};`;

/** Safe whether a parser takes the text for prose or for code, at the price of invisible characters. */
const inert = (text: string) => text.replace(MARKUP, `$&${JOINER}`);

const SPAN = /(?<!`)(`+)(?!`)([^\n]{1,500}?)(?<!`)\1(?!`)/g;
/** What makes Markdown parsers disagree on where a code span begins: escapes, maths, link titles, labels, bare URLs. */
const DOUBT = /\\`|\$\$|\]:|\]\([^)]{0,2000}["'(`]|\]\([^)]{2000}|(?:[:.]\/|www\.)[^\s`]{0,2000}`[^\s.,;)]|\]\[/;

function paragraph(text: string): string {
  const spans = [...text.matchAll(SPAN)];
  const masked = text.replace(SPAN, (span) => "\\".repeat(span.length));
  const plainSpans = spans.every(([, , code = ""]) => /^\S/.test(code) && !code.includes("|"));
  const outside = text.replace(SPAN, (span) => (/\]:|\$\$/.test(span) ? span : "`x`"));
  if (text.includes("`") && (masked.includes("`") || !plainSpans || DOUBT.test(outside))) return inert(text);
  return text.replace(MARKUP, (mark, at) => {
    if (masked[at] !== mark) return mark;
    return text[at - 1] === "\\" ? mark + JOINER : entity(mark);
  });
}

const prose = (text: string) =>
  text
    .split(/(\n[ \t]*\n)/)
    .map(paragraph)
    .join("");

const blocks = createMarkdownExit().disable("inline");

/** Markdown that renders as it did, except that raw HTML, attribute lists and unsafe links are text. */
export function escapeMarkdown(markdown: string, generator: Generator): string {
  const text = withoutComments(markdown.replace(/\r\n?/g, "\n").replace(/[^\P{Cc}\t\n]/gu, ""));
  const lines = text.split(/(?<=\n)/);
  const code = blocks.parse(text, {}).flatMap(({ type, map, markup }) => {
    if (!map || (type !== "fence" && type !== "code_block")) return [];
    const [from, to] = map;
    const [opening = "", closing = ""] = [lines[from], to - from > 1 ? lines[to - 1] : ""];
    const isPlain = /^(`+|~+)[\w+#-]*\n/.test(opening) && closing.trimEnd() === markup && !lines[from - 1]?.trim();
    return [{ from, to, isFence: type === "fence", isPlain }];
  });
  // Jekyll's kramdown is not CommonMark: it sees the same code only if every fence is plain and no maths hides one.
  const fencesAgree =
    generator !== "jekyll" ||
    (!text.includes("$$") &&
      lines.filter((line) => /```|~~~/.test(line)).length === 2 * code.filter((block) => block.isPlain).length);
  let [escaped, done] = ["", 0];
  for (const { from, to, isFence } of code) {
    const [opening = "", ...rest] = lines.slice(from, to);
    // Eleventy reads indented code as prose.
    const content = isFence && fencesAgree ? rest.join("") : inert(rest.join(""));
    // After a fence, Hugo reads any brace as attributes, and stops its build if they are none.
    const firstLine = inert(isFence ? opening.replace(/\{/g, entity) : opening);
    escaped += prose(lines.slice(done, from).join("")) + firstLine + content;
    done = to;
  }
  return escaped + prose(lines.slice(done).join(""));
}

const LIQUID_BRACE = '{{ "{" }}';

/** Templates run before Markdown, so even code needs the generator's own escape. Eleventy's is in the front matter. */
export function escapeBody(markdown: string, generator: Generator): string {
  const text = escapeMarkdown(markdown, generator);
  if (generator === "jekyll") return text.replace(/\{(?=[{%])/g, LIQUID_BRACE);
  if (generator !== "hugo") return text;
  return text.replace(/\{\{(<[^{}\n]*>|%[^{}\n]*%)\}\}|\{(?=\{\s*[<%])|<(?=!--more-->)/g, (mark, call?: string) =>
    call ? `{{${call[0]}/*${call.slice(1, -1)}*/${call.at(-1)}}}` : mark + JOINER,
  );
}

export function unescapeBody(text: string, generator: Generator): string {
  let markdown = text;
  if (generator === "jekyll") markdown = text.replaceAll(LIQUID_BRACE, "{");
  if (generator === "hugo") markdown = text.replace(/\{\{([<%])\/\*([^{}\n]*)\*\/([>%])\}\}/g, "{{$1$2$3}}");
  return unescapeLine(markdown).replace(/&#x000(3c|7b|5d|21);/g, (_, hex) =>
    String.fromCharCode(Number.parseInt(hex, 16)),
  );
}

/** Plain text as Markdown, or as MDX. */
export const literal = (text: string): string => text.replace(/[<{}`[\]*_\\|&$~]/g, entity);

/** A title, description or tag. Some themes escape these and some do not, so entities would be wrong in one of them. */
export function escapeLine(text: string, generator: Generator): string {
  if (generator === "hugo" || generator === "astro") return inert(text);
  // Liquid escapes nothing unasked, and a straight quote would end an attribute.
  return inert(text)
    .replace(/(?<=^|[\s([])"/g, `“${JOINER}`)
    .replaceAll('"', `”${JOINER}`);
}

export const unescapeLine = (text: string): string =>
  text.replace(/[“”]\u2060/g, '"').replace(/(?<=[<{\]!])\u2060/g, "");
