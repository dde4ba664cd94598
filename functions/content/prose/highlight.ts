import { unescapeText } from "./html-text.js";

const CODE_IN_A_LANGUAGE = /<code class="language-([^" ]+)[^"]*">([^<]*)<\/code><\/pre>/g;
/** The library takes quadratic time in a long word, so such code stays plain. */
const TOO_LONG_A_WORD = /\w{300}/;
const MAX_CHARACTERS = 50_000;

/** Colours each code block that names a language which the library knows. It loads only for prose that has one. */
export async function withHighlighting(html: string): Promise<string> {
  if (!html.includes('<code class="language-')) return html;
  const { default: highlighter } = await import("highlight.js/lib/common");
  return html.replace(CODE_IN_A_LANGUAGE, (block, language: string, escaped: string) => {
    const isTooLong = escaped.length > MAX_CHARACTERS || TOO_LONG_A_WORD.test(escaped);
    if (isTooLong || !highlighter.getLanguage(language)) return block;
    const { value } = highlighter.highlight(unescapeText(escaped), { language, ignoreIllegals: true });
    // The library escapes the apostrophe too, which prose does not.
    return `<code class="language-${language}">${value.replaceAll("&#x27;", "'")}</code></pre>`;
  });
}
