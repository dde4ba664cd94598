import sanitizeHtml from "sanitize-html";
import { type Attributes, hiddenIn } from "./hidden.js";
import { REFERENCE_SCHEME, watchAddressOf } from "./template-tags.js";

const names = (list: string) => list.split(/\s+/);

const ALLOWED =
  names(`a abbr b bdi blockquote br caption cite code dd del details dfn div dl dt em figcaption figure h1 h2
  h3 h4 h5 h6 hr i img ins kbd li mark ol p pre q rp rt ruby s samp section small span strong sub summary sup table tbody
  td tfoot th thead time tr u ul var wbr`);
/** These go with all that they hold. */
const NEVER_SHOWN = names(`script style noscript textarea select option datalist button dialog svg canvas object
  title head xml annotation noembed noframes`);
const RENAMED: Record<string, string> = {
  ...Object.fromEntries(names("article aside address center footer header main nav").map((name) => [name, "div"])),
  strike: "s",
  tt: "code",
};
const EMBEDDED = names("iframe video audio source embed");
/** These go, and what they hold stays. */
const UNWRAPPED =
  names(`html body link meta base form input label fieldset legend font big picture track col colgroup map
  area param hgroup menu data output progress meter bdo nobr marquee blink acronym math semantics mrow mi mn mo`);

/** Whatever was hidden gets this name, and is then cut out with all that it holds. */
const HIDDEN = "template";
/** Real pages leave these open. Any other that has no attributes and no end tag is a placeholder, as in cp <source>. */
const MAY_STAY_OPEN = names("html head body center font col colgroup");

const KNOWN = new Set([HIDDEN, ...ALLOWED, ...NEVER_SHOWN, ...Object.keys(RENAMED), ...EMBEDDED, ...UNWRAPPED]);
/** The start of a tag with a plain name. One with a colon or with attributes is surely meant as markup. */
const PLAIN_TAG = /<(\/?)([a-z][a-z\d-]*)(?=[\s/>])(?![^<>]{0,200}(?:=|\shidden\b))/gi;

/** No element's name goes on like this: <stdio.h>, i<n;i++ or Map<K, V>. */
const NO_TAG = /<(?=[a-z][a-z\d-]*[.,;)&|+*[])/gi;

/** What is no element of HTML is meant as text, as in List<String>, <your-name> or "the <script> tag". */
function withUnknownTagsAsText(html: string): string {
  const opened = new Set(
    Array.from(html.matchAll(/<([a-z][a-z\d-]*)\s[^<>]{0,200}(?:=|\bhidden\b)/gi), ([, name]) => name),
  );
  const closed = new Set(html.toLowerCase().match(/(?<=<\/)[a-z][a-z\d-]*/g));
  function isElement(typed: string): boolean {
    const name = typed.toLowerCase();
    const isCustomElement = name.includes("-") && closed.has(name);
    if (!KNOWN.has(name)) return isCustomElement;
    if (closed.has(name) || ALLOWED.includes(name)) return true;
    const looksLikeAType = /^[A-Z][a-z]/.test(typed);
    return !looksLikeAType && MAY_STAY_OPEN.includes(name);
  }
  return html
    .replace(NO_TAG, "&lt;")
    .replace(PLAIN_TAG, (start, slash: string, name: string) =>
      isElement(name) || (slash && opened.has(name)) ? start : `&lt;${slash}${name}`,
    );
}

const FRAME = /(<iframe\b(?:[^<>"]|"[^"]{0,2000}"){0,2000}?)\/?>(?:(?:(?!<iframe).){0,2000}?<\/iframe>)?/gis;

/** Browsers show nothing of what a frame holds, and one that is left open would take the rest of the post. */
const withFramesEmptied = (html: string) => html.replace(FRAME, "$1></iframe>");

/** The sanitizer could drop them, but then gives their name to the next end tag at that depth. */
function withoutHidden(prose: string): string {
  let depth = 0;
  const shown = prose.split(/(<\/?template>)/).filter((piece) => {
    if (piece === `<${HIDDEN}>`) depth++;
    const isShown = depth === 0;
    if (piece === `</${HIDDEN}>`) depth--;
    return isShown;
  });
  return shown.join("");
}

const ALIGNMENT = /^(?:text-|align-?)?(left|center|right)$/i;
/** Those that the Markdown library and the theme go by. */
const KEPT_CLASS = /^(footnote[\w-]*|language-[\w+#.-]+)$/;

function classFor(tag: string, { class: classes = "", align = "" }: Attributes): string {
  const given = [...classes.split(/\s+/), align, tag === "center" ? "center" : ""];
  const kept = given.flatMap((name) =>
    KEPT_CLASS.test(name) ? name : (ALIGNMENT.exec(name)?.[1]?.toLowerCase() ?? []),
  );
  return [...new Set(kept)].join(" ");
}

const wholeNumber = (text = "") => /^\d{1,5}(?=(px)?$)/.exec(text)?.[0] ?? "";

/** Pages make no request to another site, so what was embedded becomes a link. */
function asLink({ src, title }: Attributes): sanitizeHtml.Tag {
  if (!src) return { tagName: "span", attribs: {} };
  const href = watchAddressOf(src);
  return { tagName: "a", attribs: { href }, text: title || href };
}

function transform(tag: string, attributes: Attributes): sanitizeHtml.Tag {
  if (EMBEDDED.includes(tag)) return asLink(attributes);
  const { href, src, name, id = tag === "a" ? name : undefined, width, height, ...others } = attributes;
  // Prose has an address first. The theme's own ids start with an underscore.
  const address: Attributes = tag === "img" ? { src: attributes["data-src"] ?? src ?? "" } : { href: href ?? "" };
  const size = { width: wholeNumber(width), height: wholeNumber(height) };
  const attribs = {
    ...address,
    ...others,
    ...size,
    id: id?.replace(/^_+/, "") ?? "",
    class: classFor(tag, attributes),
  };
  const isStruckOut = tag === "span" && attributes.style?.includes("line-through");
  return { tagName: isStruckOut ? "s" : (RENAMED[tag] ?? tag), attribs };
}

const OPTIONS: sanitizeHtml.IOptions = {
  allowedTags: [...ALLOWED, HIDDEN],
  nonTextTags: NEVER_SHOWN,
  allowedAttributes: {
    "*": ["id", "class", "lang", "dir", "title"],
    a: ["href"],
    img: ["src", "alt", "width", "height"],
    ol: ["start", "reversed"],
    td: ["colspan", "rowspan"],
    th: ["colspan", "rowspan", "scope"],
    time: ["datetime"],
    details: ["open"],
    hr: ["data-block"],
  },
  allowedSchemes: ["http", "https", "mailto", "tel", REFERENCE_SCHEME],
  allowedSchemesByTag: { img: ["http", "https", "data"] },
  parseStyleAttributes: false,
};

/** A picture whose address was refused has nothing to show. */
const EMPTY_PICTURE = /<img(?! src=)[^>]*>/g;
/** The time that the parser takes for an element grows with its depth. */
const MAX_DEPTH = 500;

function depthGuard(): sanitizeHtml.IOptions {
  let depth = 0;
  return {
    onOpenTag() {
      if (++depth > MAX_DEPTH) throw new Error(`its HTML is nested over ${MAX_DEPTH} deep. Close the open elements.`);
    },
    onCloseTag: () => void depth--,
  };
}

/** Any HTML as prose. It holds only listed elements and attributes, and none that was hidden. */
export function sanitize(html: string): string {
  const isHidden = hiddenIn(html);
  const transformAny: sanitizeHtml.Transformer = (tag, attributes) =>
    tag === HIDDEN || isHidden(tag, attributes) ? { tagName: HIDDEN, attribs: {} } : transform(tag, attributes);
  const options = { ...OPTIONS, ...depthGuard(), transformTags: { "*": transformAny, ...linksFor(transformAny) } };
  const prose = sanitizeHtml(withFramesEmptied(withUnknownTagsAsText(html)), options);
  return withoutHidden(prose).replace(EMPTY_PICTURE, "").replaceAll(" />", ">");
}

/** The library takes an element's new text only from a transformer that is listed under its name. */
const linksFor = (transformer: sanitizeHtml.Transformer) =>
  Object.fromEntries(EMBEDDED.map((tag) => [tag, transformer]));
