import { labelProperty, type Reading } from "../blocks.js";
import { render } from "../render.js";
import { type Element, elements, find, parseTree, textIn } from "../tree.js";
import { blocksOf } from "./flow.js";
import { dropHidden } from "./hidden.js";

const CHROME_ROLE = /^(navigation|banner|contentinfo|complementary|search|dialog|alertdialog)$/;
const CHROME_NAME =
  /(^|\s)((site|page)-(header|footer)|footer|nav|navbar|sidebar|breadcrumbs?|comments|watermark|cookies?-(banner|notice|consent|bar)|(gmail_|moz-)signature)(\s|$)/i;

const isMain = ({ name, attributes }: Element) => name === "main" || attributes.role === "main";
const holds = (element: Element, name: string) => find(element, name).length > 0;

function isChrome(element: Element, inContent: boolean): boolean {
  const { name, attributes } = element;
  if (name === "header") return !inContent && (!holds(element, "h1") || holds(element, "nav"));
  if (name === "aside" || name === "footer") return !inContent;
  if (name === "nav" || CHROME_ROLE.test(attributes.role ?? "")) return true;
  const named = CHROME_NAME.test(`${attributes.class ?? ""} ${attributes.id ?? ""}`);
  return named && /^(div|section|ul|ol|span|pre)$/.test(name) && !holds(element, "h1") && !holds(element, "article");
}

/** Removes the outermost elements that pass `test`, and returns them. */
function prune(parent: Element, test: (element: Element, inContent: boolean) => boolean, inContent = false): Element[] {
  const removed = new Set(elements(parent).filter((element) => test(element, inContent)));
  if (removed.size > 0)
    parent.children = parent.children.filter((node) => typeof node === "string" || !removed.has(node));
  const below = elements(parent).flatMap((element) =>
    prune(element, test, inContent || isMain(element) || element.name === "article"),
  );
  return [...removed, ...below];
}

/** Reads a page. Its <title> stands in for a missing heading, unless the caller has a better one. */
export function readHtml(html: string, fallback: "title" | "untitled" = "title"): Reading {
  const page = parseTree(html.replace(/\r\n?/g, "\n"), "html");
  const title = textIn(
    find(page, ({ name }) => name === "title" || name === "svg").find(({ name }) => name === "title"),
  );
  const labels = find(page, "meta").flatMap(({ attributes }) =>
    attributes.name === "keywords" ? [] : labelProperty(attributes.name ?? "", attributes.content ?? ""),
  );
  dropHidden(page);
  const chrome = prune(page, isChrome).filter(({ name }) => name !== "nav");
  for (const part of chrome) prune(part, ({ name }) => name === "nav" || name === "a");

  const [main] = find(page, isMain);
  const headings = main && !holds(main, "h1") ? find(page, "h1").slice(0, 1) : [];
  const blocks = [...headings.flatMap((h1) => blocksOf([h1])), ...blocksOf((main ?? page).children)];
  if (main) {
    prune(page, (element) => element === main || element.name === "a");
    chrome.push(page);
  }
  const source = render(blocks, [title, ...labels, ...chrome.map((part) => render(blocksOf(part.children)).text)]);
  const heading = render([{ spans: [{ text: title }], heading: 1 }]).text;
  const untitled =
    fallback === "title" && heading && source.text && !blocks.some((block) => "heading" in block && block.heading);
  return untitled ? { ...source, text: `${heading}\n\n${source.text}` } : source;
}
