// The sanitizer drops styles and classes. An element that they hid must go with them, or it would come to light.

import { paintsOut } from "../../../inbox/read/html/colours.js";
import { declarationsIn, rulesIn, styleOf } from "../../../inbox/read/html/css.js";
import { HIDING_CLASS, hidesElement } from "../../../inbox/read/html/hiding-styles.js";
import { budget } from "../../../inbox/read/limits.js";

export type Attributes = Record<string, string>;

const STYLE_SHEET = /<style\b[^<>]*>(.*?)(?:<\/style|$)/gis;
const MAX_SELECTOR_CHARACTERS = 1_000_000;
/** Such as li::marker. What it hides is no element. */
const PSEUDO_ELEMENT = /::|:(before|after)\b/;
const NAME_IN_SELECTOR = /^[a-z][\w-]*|[.#][\w-]+|(?<=\[)[\w-]+/gi;

/** With Bootstrap's d-md-block or Tailwind's md:block, a class hides an element only on a narrow screen. */
const SHOWS_WHEN_WIDE = /^(d-(sm|md|lg|xx?l)-|(sm|md|lg|2?xl):)(block|inline|flex|grid|table)/;

function isHiddenByClass(classes: string[]): boolean {
  return classes.some((name) => HIDING_CLASS.test(name)) && !classes.some((name) => SHOWS_WHEN_WIDE.test(name));
}

const hides = (style: string) => hidesElement(styleOf(declarationsIn(style))) || paintsOut(style);

/** For each rule of the post's own style sheets that hides something: the names that such an element has. */
function hiddenBySheets(html: string): string[][] {
  const spend = budget(MAX_SELECTOR_CHARACTERS, "tangledStyles");
  const rules = Array.from(html.matchAll(STYLE_SHEET), ([, css = ""]) => rulesIn(css, spend)).flat();
  const hiding = rules.filter(({ declarations }) => hidesElement(styleOf(declarations)));
  // What a selector asks of the elements around it is taken as given, since hiding too much is the lesser harm.
  const subjects = hiding.flatMap(({ selectors }) =>
    selectors.split(",").map(
      (one) =>
        one
          .trim()
          .split(/[\s>+~]+/)
          .at(-1) ?? "",
    ),
  );
  return subjects
    .filter((subject) => !PSEUDO_ELEMENT.test(subject))
    .map((subject) => subject.match(NAME_IN_SELECTOR) ?? []);
}

/** Gives a function that says whether a reader of this HTML would not have seen an element. */
export function hiddenIn(html: string): (tag: string, attributes: Attributes) => boolean {
  const bySheets = hiddenBySheets(html).filter((names) => names.length > 0);
  return (tag, attributes) => {
    const classes = attributes.class?.split(/\s+/) ?? [];
    if ("hidden" in attributes || isHiddenByClass(classes)) return true;
    if (attributes.style && hides(attributes.style)) return true;
    if (bySheets.length === 0) return false;
    const own = [tag, `#${attributes.id}`, ...classes.map((name) => `.${name}`), ...Object.keys(attributes)];
    return bySheets.some((names) => names.every((name) => own.includes(name)));
  };
}
