import { type Attr, Element, type Node, Text, XMLSerializer } from "@xmldom/xmldom";
import { type Cleaner, cleanDataUrl, isDataUrl, replaceDataUrlsInCss } from "./data-urls.js";
import { parseSvg } from "./svg-document.js";

/** What browsers understand. Every other namespace belongs to an editor or to metadata. */
const BROWSER_NAMESPACES = new Set([
  "http://www.w3.org/2000/svg",
  "http://www.w3.org/1999/xlink",
  "http://www.w3.org/1999/xhtml",
  "http://www.w3.org/1998/Math/MathML",
  "http://www.w3.org/XML/1998/namespace",
]);

/** draw.io keeps a diagram's whole source in `content`, and `xml:base` is the folder that a file was saved in. */
const EDITOR_ATTRIBUTES = new Set(["content", "xml:base"]);

const isForBrowsers = (namespace: string | null) => !namespace || BROWSER_NAMESPACES.has(namespace);

function isDrawn(node: Node): boolean {
  if (node instanceof Element) return isForBrowsers(node.namespaceURI) && node.localName !== "metadata";
  return node instanceof Text;
}

/** A browser loads no other file for a picture, so such an address only tells where the owner keeps things. */
function namesFile(element: Element, { localName, value }: Attr): boolean {
  if (localName !== "href" && localName !== "src") return false;
  if (value.trim().startsWith("#") || isDataUrl(value)) return false;
  const isWebLink = element.localName === "a" && /^\s*(https?|mailto|tel):/i.test(value);
  return !isWebLink;
}

function isNeeded(element: Element, attribute: Attr, styles: string): boolean {
  const { name, prefix, value, namespaceURI } = attribute;
  if (name === "xmlns" || prefix === "xmlns") return isForBrowsers(value);
  // Editors keep layer and file names in these, but a style may select by one.
  if (name.startsWith("data-")) return styles.includes(name);
  return isForBrowsers(namespaceURI) && !EDITOR_ATTRIBUTES.has(name) && !namesFile(element, attribute);
}

/** Strings and addresses are matched too, since a comment cannot start inside one. */
const STRING_ADDRESS_OR_COMMENT = /"[^"]*"|'[^']*'|url\([^"')]*\)|\/\*.*?(\*\/|$)/gs;
const FILE_ADDRESS = /url\(\s*["']?(file:|[a-z]:[\\/])[^)]*\)/gi;

const withoutComments = (css: string) =>
  css.replace(STRING_ADDRESS_OR_COMMENT, (match) => (match.startsWith("/*") ? "" : match));

const cleanAddresses = (css: string, clean: Cleaner) =>
  replaceDataUrlsInCss(css.replace(FILE_ADDRESS, "url()"), (url) => cleanDataUrl(url, clean));

/** Any attribute may hold a `url()`, as `fill` and `cursor` do. */
function cleanValue({ name, value }: Attr, clean: Cleaner): Promise<string> {
  if (isDataUrl(value)) return cleanDataUrl(value, clean);
  return cleanAddresses(name === "style" ? withoutComments(value) : value, clean);
}

/** Keeps of an SVG what a browser draws or reads out. `clean` is for the pictures that it embeds. */
export async function cleanSvg(original: Buffer, clean: Cleaner): Promise<Buffer> {
  const root = parseSvg(original);
  const styles = [...root.getElementsByTagNameNS("*", "style")].map((style) => style.textContent).join("\n");

  const unvisited = [root];
  for (let element = unvisited.pop(); element; element = unvisited.pop()) {
    for (const attribute of [...element.attributes]) {
      if (isNeeded(element, attribute, styles)) attribute.textContent = await cleanValue(attribute, clean);
      else element.removeAttributeNode(attribute);
    }
    for (const child of [...element.childNodes]) {
      if (!isDrawn(child)) element.removeChild(child);
      else if (child instanceof Element) unvisited.push(child);
    }
    if (element.localName === "style") {
      element.textContent = await cleanAddresses(withoutComments(element.textContent ?? ""), clean);
    }
  }
  return Buffer.from(new XMLSerializer().serializeToString(root));
}
