import { DOMParser, type Element } from "@xmldom/xmldom";
import { damaged, UnusablePictureError } from "./errors.js";
import { checkFileSize, MAX_SVG_MB } from "./limits.js";

/** However short its tag, a parsed element takes kilobytes of memory. */
const MAX_TAGS = 100_000;

function encodingOf(svg: Buffer): string {
  const opening = svg.toString("latin1", 0, 200);
  if (opening.startsWith("\xff\xfe")) return "utf-16le";
  if (opening.startsWith("\xfe\xff")) return "utf-16be";
  const declared = /^<\?xml[^>]*encoding=["']([\w-]+)/.exec(opening)?.[1] ?? "utf-8";
  // Some programs declare UTF-16 and write UTF-8. Real UTF-16 would not have matched.
  return /^utf/i.test(declared) ? "utf-8" : declared;
}

/** Illustrator declares entities for its namespaces and styles, and the parser knows only XML's own five. */
function withEntitiesExpanded(text: string): string {
  const declarations = text.matchAll(/<!ENTITY\s+([\w.-]+)\s+(?:"([^"]*)"|'([^']*)')/g);
  const values = new Map([...declarations].map(([, name, double, single]) => [name, double ?? single]));
  if (values.size === 0) return text;
  let length = text.length;
  return text.replace(/&([\w.-]+);/g, (reference, name: string) => {
    const value = values.get(name) ?? reference;
    length += value.length - reference.length;
    checkFileSize(length, MAX_SVG_MB);
    return value;
  });
}

function parse(svg: Buffer): Element | null {
  const text = withEntitiesExpanded(new TextDecoder(encodingOf(svg)).decode(svg));
  if (text.split("<").length > MAX_TAGS) {
    throw new UnusablePictureError("has more than 100,000 tags. Simplify it, or save it as PNG.");
  }
  const parser = new DOMParser({
    onError(level, message) {
      if (level !== "warning") throw new Error(message);
    },
  });
  return parser.parseFromString(text, "image/svg+xml").documentElement;
}

/** An SVG's root element, without whatever stands before and after it. */
export function parseSvg(svg: Buffer): Element {
  checkFileSize(svg.length, MAX_SVG_MB);
  try {
    const root = parse(svg);
    if (root?.localName !== "svg") throw damaged();
    return root;
  } catch (error) {
    throw error instanceof UnusablePictureError ? error : damaged(error);
  }
}
