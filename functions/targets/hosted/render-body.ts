// A body is rendered once, when its file is read. Only its addresses are left for the page to resolve.

import { htmlOfText } from "../../content/markdown.js";
import { embeddedName, withoutPictureData } from "../../content/pictures/embedded.js";
import type { Page } from "../../content/post.js";
import { replaceAddresses } from "../../content/prose/addresses.js";
import { arrangeProse } from "../../content/prose/arrange.js";
import { withHighlighting } from "../../content/prose/highlight.js";
import { renderOwnPost } from "./own-posts/render.js";

/** `text` is what a model wrote or a source held. The two others are the owner's own. */
export type Markup = "text" | "markdown" | "html";

/** Stands before the name of a picture that was a `data:` address. */
export const EMBEDDED = "embedded:";

export interface RenderedBody {
  prose: string;
  /** The shortcodes and Liquid tags that were left out. */
  unknown: string[];
  /** Each embedded picture's `data:` address, by its name. */
  embedded: Map<string, string>;
}

export async function renderBody({ body, title }: Pick<Page, "body" | "title">, markup: Markup): Promise<RenderedBody> {
  const { html, unknown } =
    markup === "text" ? { html: htmlOfText(body), unknown: [] } : await renderOwnPost(body, markup === "html");
  const embedded = new Map<string, string>();
  function withoutData(address: string): string {
    const name = embeddedName(address);
    if (name) embedded.set(name, address);
    return name ? EMBEDDED + name : address;
  }
  const lean = /data:/i.test(html) ? withoutPictureData(replaceAddresses(html, withoutData)) : html;
  const prose = await withHighlighting(arrangeProse(lean, title, { takesStatedIds: markup !== "text" }));
  return { prose, unknown, embedded };
}
