// Turns an article into WordPress's blocks, in exactly the markup that its editor would save.

import { type ChildNode, type Element, isTag, isText } from "domhandler";
import { DomUtils, parseDocument } from "htmlparser2";
import { withoutComments } from "../../content/comments.js";
import { tidy } from "../../content/fields.js";
import { htmlOfText } from "../../content/markdown.js";
import type { Post } from "../../content/post.js";
import { isolatedProse } from "../../content/prose/direction.js";
import { directionOf } from "../../content/words.js";
import { imageHtml, inlineHtml, pictureOf, type Surroundings } from "./inline.js";
import { inertCode } from "./text.js";

const BLOCK_TAG = /^(p|h\d|[ou]l|pre|blockquote|table|figure|hr|section)$/;

/** `settings` hold only numbers and our own words. */
export function block(name: string, html: string, settings?: object): string {
  const opening = settings ? `${name} ${JSON.stringify(settings)}` : name;
  return `<!-- wp:${opening} -->\n${html}\n<!-- /wp:${name} -->`;
}

const isBlock = (node: ChildNode): node is Element => isTag(node) && BLOCK_TAG.test(node.name);
const isBlank = (node: ChildNode) => isText(node) && node.data.trim() === "";
const isList = (node: Element) => node.name === "ul" || node.name === "ol";
const below = (parent: Element, name: string) => DomUtils.getElementsByTagName(name, parent);

function paragraphBlocks(nodes: ChildNode[], around: Surroundings): string[] {
  const [only, ...others] = nodes.filter((node) => !isBlank(node));
  const isLonePicture = only && others.length === 0 && isTag(only) && only.name === "img" && pictureOf(only, around);
  if (isLonePicture) return pictureBlocks(only, [], around);
  const html = inlineHtml(nodes, around);
  return html ? [block("paragraph", `<p>${html}</p>`)] : [];
}

function pictureBlocks(image: Element, caption: ChildNode[], around: Surroundings): string[] {
  const picture = pictureOf(image, around);
  if (!picture) return [...paragraphBlocks([image], around), ...paragraphBlocks(caption, around)];
  const captionHtml = inlineHtml(caption, around);
  const figcaption = captionHtml && `<figcaption class="wp-element-caption">${captionHtml}</figcaption>`;
  const html = `<figure class="wp-block-image size-full">${imageHtml(image, picture)}${figcaption}</figure>`;
  return [block("image", html, { id: picture.id, sizeSlug: "full", linkDestination: "none" })];
}

function headingBlock(heading: Element, around: Surroundings): string {
  // The theme's title is the first level.
  const level = Math.max(2, Number(heading.name.slice(1)));
  const html = `<h${level}>${inlineHtml(heading.children, around)}</h${level}>`;
  return block("heading", html, level === 2 ? undefined : { level });
}

function tableBlock(table: Element, around: Surroundings): string {
  function cellHtml({ name, attribs: { class: side }, children }: Element): string {
    const alignment = side ? ` class="has-text-align-${side}" data-align="${side}"` : "";
    return `<${name}${alignment}>${inlineHtml(children, around)}</${name}>`;
  }
  const rowHtml = (row: Element) => `<tr>${row.children.filter(isTag).map(cellHtml).join("")}</tr>`;
  const partHtml = (part: Element) => `<${part.name}>${below(part, "tr").map(rowHtml).join("")}</${part.name}>`;
  const html = `<figure class="wp-block-table"><table>${table.children.filter(isTag).map(partHtml).join("")}</table></figure>`;
  return block("table", html, { hasFixedLayout: false });
}

/** An item's text and the lists within it, and then whatever an item cannot hold in WordPress. */
function itemParts(item: Element, around: Surroundings): { html: string; rest: string[] } {
  const firstOther = item.children.findIndex((node) => isBlock(node) && node.name !== "p");
  const opening = firstOther < 0 ? item.children : item.children.slice(0, firstOther);
  const paragraphs = opening.some(isBlock) ? opening.filter(isBlock).map(({ children }) => children) : [opening];
  const text = paragraphs.map((nodes) => inlineHtml(nodes, around)).join("<br><br>");

  const others = item.children.slice(opening.length);
  const rest = blocksFrom(others, around);
  const [first] = others;
  const innerList = first && isTag(first) && isList(first) ? rest.shift() : "";
  return { html: block("list-item", `<li>${text}${innerList}</li>`), rest };
}

function listBlock(name: string, start: number, items: string[]): string {
  if (name === "ul") return block("list", `<ul>${items.join("\n\n")}</ul>`);
  if (start === 1) return block("list", `<ol>${items.join("\n\n")}</ol>`, { ordered: true });
  return block("list", `<ol start="${start}">${items.join("\n\n")}</ol>`, { ordered: true, start });
}

/** A step's code or picture ends the list, and the steps after it count on in a new one. */
function listBlocks(list: Element, around: Surroundings): string[] {
  const blocks: string[] = [];
  let start = Number(list.attribs.start ?? 1);
  let items: string[] = [];
  for (const item of list.children.filter(isTag)) {
    const { html, rest } = itemParts(item, around);
    items.push(html);
    if (rest.length === 0) continue;
    blocks.push(listBlock(list.name, start, items), ...rest);
    start += items.length;
    items = [];
  }
  return items.length > 0 ? [...blocks, listBlock(list.name, start, items)] : blocks;
}

function blocksOfElement(element: Element, around: Surroundings): string[] {
  switch (element.name) {
    case "p":
      return paragraphBlocks(element.children, around);
    case "ul":
    case "ol":
      return listBlocks(element, around);
    case "pre": {
      const code = inertCode(DomUtils.textContent(element).replace(/\n$/, ""));
      return [block("code", `<pre class="wp-block-code"><code>${code}</code></pre>`)];
    }
    case "blockquote": {
      const inner = blocksFrom(element.children, around).join("\n\n");
      return [block("quote", `<blockquote class="wp-block-quote">${inner}</blockquote>`)];
    }
    case "table":
      return [tableBlock(element, around)];
    case "figure": {
      const caption = below(element, "figcaption").flatMap(({ children }) => children);
      return below(element, "img")
        .slice(0, 1)
        .flatMap((image) => pictureBlocks(image, caption, around));
    }
    case "hr":
      return [block("separator", '<hr class="wp-block-separator has-alpha-channel-opacity"/>')];
    // It holds the footnotes.
    case "section":
      return blocksFrom(element.children, around);
    default:
      return [headingBlock(element, around)];
  }
}

/** In a list's item, text may stand between blocks with no paragraph around it. */
function blocksFrom(nodes: ChildNode[], around: Surroundings): string[] {
  const blocks: string[] = [];
  let looseText: ChildNode[] = [];
  for (const node of nodes) {
    if (isBlock(node)) {
      blocks.push(...paragraphBlocks(looseText, around), ...blocksOfElement(node, around));
      looseText = [];
    } else {
      looseText.push(node);
    }
  }
  return [...blocks, ...paragraphBlocks(looseText, around)];
}

/** A post's text, without its notes. A first heading that repeats the title is dropped. */
export function bodyBlocks({ title, body }: Pick<Post, "title" | "body">, around: Surroundings): string[] {
  const html = htmlOfText(withoutComments(body));
  const { children } = parseDocument(directionOf(around.language) === "rtl" ? isolatedProse(html) : html);
  const [first] = children;
  const repeatsTitle = first && isTag(first) && first.name === "h1" && tidy(DomUtils.textContent(first)) === title;
  return blocksFrom(repeatsTitle ? children.slice(1) : children, around);
}
