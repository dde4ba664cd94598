// In a table, `a \| b` is the code a | b. Jekyll's kramdown alone shows the backslash, so it gets that code as HTML.

import { CODE_SPAN, isTable } from "./code-spans.js";
import { asEntity } from "./markup.js";

const ESCAPED_BAR = "\\|";
/** Every ASCII sign, so that nothing in the element is markup to any parser. */
const SIGN = /[!-/:-@[-`{-~]/g;
const SIGN_ENTITY = /&#x(000[2-7][\da-f]);/g;
/** What `asElement` makes. */
const ELEMENT = /<code class="dawnpost">((?:[^<>&`\n]|&#x000[2-7][\da-f];)+)<\/code>/g;

function asElement(span: string, backticks: string, code: string): string {
  if (backticks !== "`" || !code.includes(ESCAPED_BAR)) return span;
  return `<code class="dawnpost">${code.replaceAll(ESCAPED_BAR, "|").replace(SIGN, asEntity)}</code>`;
}

/** Only a table whose every line is a row is certain to be one. */
const NOT_A_ROW = /^(?!\|)./m;

export function withCellCodeAsHtml(paragraph: string): string {
  return isTable(paragraph) && !NOT_A_ROW.test(paragraph) ? paragraph.replace(CODE_SPAN, asElement) : paragraph;
}

export function withCellCodeAsMarkdown(text: string): string {
  return text.replace(ELEMENT, (_element, content: string) => {
    const code = content.replace(SIGN_ENTITY, (_entity, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
    return `\`${code.replaceAll("|", ESCAPED_BAR)}\``;
  });
}
