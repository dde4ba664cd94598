import { anyOf } from "../../../platform/patterns.js";
import { picturesIn } from "../anchored-pictures.js";
import type { Block, Reading } from "../blocks.js";
import { leftOutPicture } from "../found-picture.js";
import { joinIllustrated } from "../illustrated.js";
import { labelProperty } from "../label-property.js";
import { render } from "../render.js";
import { type Element, elements, find, parseTree, textIn } from "../tree.js";
import { publicationDateOf } from "./date.js";
import { blocksOf } from "./flow.js";
import { dropHidden } from "./hidden.js";
import { type InlineFiles, markPictures } from "./pictures.js";

// A page's chrome is what surrounds its content: menus, banners, footers and the like.
const CHROME_ROLE = /^(navigation|banner|contentinfo|complementary|search|dialog|alertdialog)$/;
const CHROME_NAMES = anyOf({
  headerOrFooter: /(site|page)-(header|footer)|footer/, // site-header
  navigation: /nav|navbar|sidebar|breadcrumbs?/, // navbar
  besideTheText: /comments|watermark/, // comments
  cookieNotice: /cookies?-(banner|notice|consent|bar)/, // cookie-banner
  mailSignature: /(gmail_|moz-)signature/, // gmail_signature
});
/** One of those as a whole class name or id. */
const CHROME_NAME = new RegExp(`(^|\\s)(${CHROME_NAMES.source})(\\s|$)`, "i");
const GENERIC_CONTAINER = /^(div|section|ul|ol|span|pre)$/;

const isMain = ({ name, attributes }: Element) => name === "main" || attributes.role === "main";
const contains = (element: Element, name: string) => find(element, name).length > 0;

/** `inContent` says whether the element is inside <main> or an <article>. */
function isChrome(element: Element, inContent: boolean): boolean {
  const { name, attributes } = element;
  if (name === "header") return !inContent && (!contains(element, "h1") || contains(element, "nav"));
  if (name === "aside" || name === "footer") return !inContent;
  if (name === "nav" || CHROME_ROLE.test(attributes.role ?? "")) return true;
  const isNamedAsChrome = CHROME_NAME.test(`${attributes.class ?? ""} ${attributes.id ?? ""}`);
  if (!isNamedAsChrome || !GENERIC_CONTAINER.test(name)) return false;
  // A wrapper around the whole page may have a class such as "sidebar" too.
  return !contains(element, "h1") && !contains(element, "article");
}

/** Removes the outermost elements that pass `test`, and returns them. */
function prune(parent: Element, test: (element: Element, inContent: boolean) => boolean, inContent = false): Element[] {
  const removed = new Set(elements(parent).filter((element) => test(element, inContent)));
  if (removed.size > 0) {
    parent.children = parent.children.filter((node) => typeof node === "string" || !removed.has(node));
  }
  const removedBelow = elements(parent).flatMap((element) =>
    prune(element, test, inContent || isMain(element) || element.name === "article"),
  );
  return [...removed, ...removedBelow];
}

function titleOf(page: Element): string {
  // The search stops at an <svg>, whose <title> is not the page's.
  const found = find(page, ({ name }) => name === "title" || name === "svg");
  return textIn(found.find(({ name }) => name === "title"));
}

/** A page's keywords are for search engines, and are no label. */
function labelsOf(page: Element): string[] {
  return find(page, "meta").flatMap(({ attributes: { name = "", content = "" } }) =>
    name === "keywords" ? [] : labelProperty(name, content),
  );
}

/** Takes the chrome out of the page, and returns it without its menus and links. */
function takeChrome(page: Element): Element[] {
  const chrome = prune(page, isChrome).filter(({ name }) => name !== "nav");
  for (const part of chrome) prune(part, ({ name }) => name === "nav" || name === "a");
  return chrome;
}

/** What is in <main>, below the page's first heading if <main> has none. */
function mainBlocks(main: Element, page: Element): Block[] {
  const [outerHeading] = contains(main, "h1") ? [] : find(page, "h1");
  const heading = outerHeading ? blocksOf([outerHeading]) : [];
  return [...heading, ...blocksOf(main.children)];
}

/** Reads a page. Its <title> stands in for a missing heading, unless the caller has a better one. */
export function readHtml(
  html: string,
  fallback: "title" | "untitled" = "title",
  inlineFiles: InlineFiles = () => undefined,
): Reading {
  const page = parseTree(html.replace(/\r\n?/g, "\n"), "html");
  const title = titleOf(page);
  const labels = labelsOf(page);
  const date = publicationDateOf(page);
  markPictures(page, dropHidden(page), inlineFiles);
  const chrome = takeChrome(page);

  const [main] = find(page, isMain);
  const blocks = main ? mainBlocks(main, page) : blocksOf(page.children);
  if (main) {
    // Whatever is outside <main> counts as chrome too.
    prune(page, (element) => element === main || element.name === "a");
    chrome.push(page);
  }
  const chromeBlocks = chrome.map((part) => blocksOf(part.children));
  const chromeTexts = chromeBlocks.map((part) => render(part).text);
  const chromePictures = chromeBlocks.flatMap(picturesIn).map(() => leftOutPicture("margin"));
  const reading = { ...render(blocks, [title, ...labels, ...chromeTexts], chromePictures), date };

  const titleHeading = render([{ spans: [{ text: title }], heading: 1 }]).text;
  const hasHeading = blocks.some((block) => "heading" in block && block.heading);
  if (fallback === "untitled" || hasHeading || !titleHeading || !reading.text) return reading;
  const illustrated = joinIllustrated([{ text: titleHeading }, reading], "\n\n");
  return { ...reading, illustrated, text: `${titleHeading}\n\n${reading.text}` };
}
