// A paragraph of nothing but a picture and a line in emphasis below it is a figure with its caption.

import { Token } from "markdown-exit/core";

/** Marks the HTML that no author wrote. */
export const MADE_BY_US = "made by us";

/** The library outputs a token of this type unchanged. */
const html = (content: string) => Object.assign(new Token("html_inline", "", 0), { content, meta: MADE_BY_US });

/** What stands in the emphasis, if the tokens are one emphasis from end to end. */
function emphasisedIn(tokens: Token[]): Token[] | undefined {
  const [opening] = tokens;
  if (opening?.type !== "em_open") return undefined;
  const closing = tokens.findIndex(({ type, level }) => type === "em_close" && level === opening.level);
  return closing === tokens.length - 1 ? tokens.slice(1, -1) : undefined;
}

/** Undefined unless a paragraph with this content is a picture with a caption. */
export function captionedPictureIn(inline: Token | undefined): { picture: Token; caption: Token[] } | undefined {
  const [picture, lineBreak, ...rest] = inline?.children ?? [];
  if (picture?.type !== "image" || !lineBreak?.type.endsWith("break")) return undefined;
  const caption = emphasisedIn(rest);
  return caption && { picture, caption };
}

export function arrangeFigures(tokens: Token[]): void {
  tokens.forEach((opening, index) => {
    if (opening.type !== "paragraph_open") return;
    const content = tokens[index + 1];
    const closing = tokens[index + 2];
    const figure = captionedPictureIn(content);
    if (!figure || !content || !closing) return;
    // A tight list hides its paragraphs' tags.
    for (const token of [opening, closing]) Object.assign(token, { tag: "figure", hidden: false });
    content.children = [figure.picture, html("<figcaption>"), ...figure.caption, html("</figcaption>")];
  });
}
