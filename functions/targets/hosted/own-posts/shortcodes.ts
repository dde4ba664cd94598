// Finds Hugo's shortcodes and Jekyll's Liquid in a post, and puts plain Markdown or HTML in their place.

import { withoutCode } from "../../../content/comments.js";
import { anyOf } from "../../../platform/patterns.js";
import { Captures } from "./captures.js";
import { ExpandedText } from "./expanded-text.js";
import { codeHtml } from "./highlight-tag.js";
import { applyAttributes, areText } from "./kramdown.js";
import { type Arguments, BACK_TO_MARKDOWN, EXPANSIONS, type RenderInline } from "./template-tags.js";

export const MAY_HOLD_TAGS = /\{[{%:.#]|markdown=/;

const TAG = anyOf(
  {
    // {{</* figure */>}} shows a shortcode instead of running it.
    shown: /\{\{(?<shownOpener>[<%])\/\*(?<shown>[^{}]{0,2000}?)\*\/(?<shownCloser>[>%])\}\}/,
    // The start of {::comment}…{:/comment}, {% # … %} or {{/* … */}}
    comment: /(?<comment>\{::comment\}|\{%-?\s{0,20}#|\{\{-? ?\/\*)/,
    // {{< figure src="a.png" >}} or {{% /note %}}
    shortcode: /\{\{[<%]\s*(?<name>\/?\s*[\w-][\w./-]*)(?<given>(?:[^{}]|\{(?!\{)|\}(?!\})){0,2000}?)\/?[>%]\}\}/,
    // {% highlight ruby %}
    liquid: /\{%-?\s*(?<liquidName>\w+)(?<liquidGiven>(?:[^%]|%(?!\})){0,2000}?)-?%\}/,
    // {{ site.baseurl }}
    value: /\{\{-?(?<value>[^{}<%][^{}]{0,500}?)-?\}\}/,
    // {: .notice} or {:target="_blank"}, which give a block or a span its attributes
    kramdown: /\{:(?<kramdown>\s*(?:[.#][a-zA-Z_]|[\w-]+=|toc\b)[^{}\n]{0,300})\}/,
    // {.notice} on a line of its own, which does the same in Hugo
    blockAttributes: /\{(?<=\n[ >]{0,20}\{)(?<hugos>[.#][a-zA-Z_][\w .#-]{0,300})\}(?=[ \t]*(?:\n|$))/,
    // {::options toc_levels="2" /}, or either end of {::nomarkdown}…{:/}
    extension: /(?<extension>\{:(?::options\b[^{}\n]{0,300}|[:/]nomarkdown|\/)\})/,
    // <div markdown="1">, or <details markdown="block"> with its summary. Jekyll reads what they hold as Markdown.
    container:
      /(?<container><(?:div|section|aside|blockquote|details)\s[^<>{]{0,300}?\bmarkdown=["']?(?:1|block)\b[^<>{]{0,300}>)(?:\s{0,20}<summary\b[^\n{]{0,500}?<\/summary>)?/,
  },
  "g",
);

const ARGUMENT = /(?:([\w-]+)\s*=\s*)?(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|`([^`]*)`|(\S+))/g;
/** By the second sign of its opener. */
const COMMENT_CLOSERS: Record<string, RegExp> = { ":": /\{:\/(comment)?\}/, "%": /%\}/, "{": /\*\/ ?-?\}\}/ };
const CODE_TAGS = ["highlight", "codeblock"];
/** What such a pair holds was not always shown, or never. */
const HIDES_ITS_CONTENT =
  /^(if|unless|case|for)$|comment|private|hid(e|den)|secret|draft|todo|crypt|protect|member|paywall|subscriber/i;
const SITE_ROOT = /^(site\.url|site\.baseurl|base_path|root_url)$/;
/** "/a.png" | relative_url */
const FILTERED_ADDRESS = /^["']\/?([^"']*)["']\s*\|\s*(relative_url|absolute_url|prepend:\s*site\.(base)?url)/;
const JEKYLLS_VALUE = /^(site|page|post|include)\.|\|\s*(markdownify|date:)/;

function argumentsIn(text: string): Arguments {
  const given: Arguments = { named: {}, inOrder: [] };
  for (const [, name, quoted, ...others] of text.matchAll(ARGUMENT)) {
    const value = quoted?.replace(/\\(")/g, "$1") ?? others.find((each) => each !== undefined) ?? "";
    if (name) given.named[name] = value;
    else given.inOrder.push(value);
  }
  return given;
}

/** The tag that closes the one that ends at `from`, past any pairs of its name inside. */
function closerOf(text: string, name: string, from: number): { start: number; end: number } | undefined {
  const plainName = name.replace(/[^\w-]/g, "\\$&");
  const tags = new RegExp(
    String.raw`\{(?:\{[<%]\s*(/)?|%-?\s*(end)?)\s*${plainName}(?![\w-])[^{}]{0,2000}?(?:[>%]\}\}|%\})`,
    "g",
  );
  tags.lastIndex = from;
  let depth = 1;
  for (let tag = tags.exec(text); tag; tag = tags.exec(text)) {
    depth += tag[1] || tag[2] ? -1 : 1;
    if (depth === 0) return { start: tag.index, end: tags.lastIndex };
  }
  return undefined;
}

/** No margin of a list or a quotation is wider. */
const MAX_MARGIN = 200;

const lineBefore = (body: string, offset: number) =>
  body
    .slice(Math.max(0, offset - MAX_MARGIN), offset)
    .split("\n")
    .at(-1) ?? "";

export interface Expanded {
  text: string;
  /** The tags that were left out, as they were typed. */
  unknown: string[];
}

/** Inside Markdown's code, a tag is text. */
export function expandTags(body: string, isHtml: boolean, inline: RenderInline): Expanded {
  const outsideCode = isHtml ? body : withoutCode(body);
  const tags = new RegExp(TAG);
  const unknown: string[] = [];
  const neverClosed = new Set<string>();
  const skipped = new Set<string>();
  const captures = new Captures(isHtml, inline);
  let text = new ExpandedText();
  let done = 0;

  /** What the tag holds. The search then goes on after its closer. */
  function takeContent(name: string): string | undefined {
    const closer = neverClosed.has(name) ? undefined : closerOf(body, name, tags.lastIndex);
    if (!closer) return void neverClosed.add(name);
    const content = body.slice(tags.lastIndex, closer.start);
    tags.lastIndex = closer.end;
    return content;
  }

  function forNamedTag(tag: string, typedName: string, given: Arguments): string {
    // {% include figure.html %} does what a shortcode of that name would.
    const name =
      typedName === "include" ? (given.inOrder.shift() ?? "").replace(/^.*\/|(Player)?\.\w+$/g, "") : typedName;
    const start = tags.lastIndex - tag.length;
    const code = CODE_TAGS.includes(name) ? takeContent(name) : undefined;
    if (code !== undefined) return codeHtml(code, given, lineBefore(body, start));
    const expand = EXPANSIONS.get(name);
    if (expand) return expand(given, inline);
    if (skipped.has(name.replace(/^(\/|end)/, "")) && /^(\/|end)/.test(name)) return "";
    unknown.push(tag);
    skipped.add(name);
    if (HIDES_ITS_CONTENT.test(name)) takeContent(name);
    return "";
  }

  /** One that is never closed takes the rest, and is listed. */
  function skipComment(opener: string): string {
    const closer = COMMENT_CLOSERS[opener.charAt(1)]?.exec(body.slice(tags.lastIndex));
    if (!closer) unknown.push(opener);
    tags.lastIndex = closer ? tags.lastIndex + closer.index + closer[0].length : body.length;
    return "";
  }

  function leaveOut(tag: string): string {
    unknown.push(tag);
    return "";
  }

  /** What follows goes into the capture, up to its end. */
  function beginCapture(tag: string, { inOrder: [name = ""] }: Arguments): string {
    captures.open.push({ tag, name, before: text });
    text = new ExpandedText();
    return "";
  }

  function endCapture(): string {
    text = captures.close(text);
    return "";
  }

  function forValue(tag: string, value: string): string {
    if (captures.has(value)) return captures.shown(value) ?? leaveOut(tag);
    if (SITE_ROOT.test(value)) return "";
    const address = FILTERED_ADDRESS.exec(value)?.[1];
    if (address !== undefined) return `/${address}`;
    // To Hugo, any other is text.
    return JEKYLLS_VALUE.test(value) ? leaveOut(tag) : tag;
  }

  function replacementOf({ 0: tag, index, groups = {} }: RegExpExecArray): string {
    const { shown, shownOpener, shownCloser, name, given, liquidName, liquidGiven, value } = groups;
    const attributes = groups.kramdown ?? groups.hugos;
    const isInCode = outsideCode[index] !== tag[0];
    const asText = (literal: string) => (isInCode ? literal : literal.replaceAll("<", "&lt;"));
    if (shown !== undefined) return asText(`{{${shownOpener}${shown}${shownCloser}}}`);
    if (liquidName === "raw") return takeContent("raw") ?? tag;
    if (liquidName === "endraw") return "";
    if (isInCode || body[index - 1] === "\\") return tag;
    if (groups.container) return tag + BACK_TO_MARKDOWN;
    if (groups.extension) return "";
    if (liquidName === "assign") return captures.assign(liquidGiven ?? "") ? "" : leaveOut(tag);
    if (groups.comment) return skipComment(tag);
    if (liquidName === "capture") return beginCapture(tag, argumentsIn(liquidGiven ?? ""));
    if (liquidName === "endcapture") return endCapture();
    if (value !== undefined) return forValue(tag, value.trim());
    if (attributes === undefined)
      return forNamedTag(tag, (name ?? liquidName ?? "").replace(/\s/g, ""), argumentsIn(given ?? liquidGiven ?? ""));
    const place = { body, lineBefore: lineBefore(body, index), end: tags.lastIndex };
    if (areText(attributes, place)) return tag;
    tags.lastIndex = applyAttributes(attributes, text, place);
    return "";
  }

  for (let match = tags.exec(body); match; match = tags.exec(body)) {
    text.addTyped(body.slice(done, match.index));
    const replacement = replacementOf(match);
    text.block += replacement;
    done = tags.lastIndex;
  }
  // A capture that is never closed takes the rest.
  const [unclosed] = captures.open;
  if (unclosed) return { text: String(unclosed.before), unknown: [...unknown, unclosed.tag] };
  return { text: String(text) + body.slice(done), unknown };
}
