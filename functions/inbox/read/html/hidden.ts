import type { Element } from "../tree.js";

export const HIDING_STYLE =
  /display\s*:\s*none|visibility\s*:\s*(hidden|collapse)|mso-hide\s*:\s*all|(?<![\w-])(opacity|max-height)\s*:\s*0(?![.\d])|(left|text-indent)\s*:\s*-\d{4}|line-through|mso-element\s*:\s*comment/i;

const NEVER_SHOWN = new Set(
  "script style template noscript title svg canvas iframe object audio video select textarea button dialog del s strike rt rp annotation xml".split(
    " ",
  ),
);

/** Tag, class and id selectors that a style sheet hides. Rules under @media apply only at times, and are passed over. */
function hiddenSelectors(css: string): Set<string> {
  const selectors = new Set<string>();
  const open: string[] = [];
  const plain = css.replace(/\/\*[\s\S]*?(\*\/|$)|<!--|-->/g, "");
  for (const [, text = "", brace] of plain.matchAll(/([^{}]*)([{}]|$)/g)) {
    if (brace === "{") open.push(text.slice(text.lastIndexOf(";") + 1));
    else {
      const rule = open.pop() ?? "";
      if (open.length === 0 && HIDING_STYLE.test(text)) for (const one of rule.split(",")) selectors.add(one.trim());
    }
  }
  return selectors;
}

/** A test for elements that a reader of the page does not see, or sees struck out. */
export function hiddenBy(css: string): (element: Element) => boolean {
  const selectors = hiddenSelectors(css);
  return ({ name, attributes }) => {
    const classes = attributes.class?.split(/\s+/) ?? [];
    const names = [...classes.map((one) => `.${one}`), `#${attributes.id}`];
    // Pages hide their body until a script has run.
    if (name === "html" || name === "body") return false;
    return (
      NEVER_SHOWN.has(name) ||
      attributes.hidden !== undefined ||
      attributes["aria-hidden"] === "true" ||
      HIDING_STYLE.test(attributes.style ?? "") ||
      classes.some((one) => /^(hidden|d-none|sr-only|visually-hidden|screen-reader-text|msocom\w+)$/i.test(one)) ||
      selectors.has(name) ||
      names.some((one) => selectors.has(one) || selectors.has(name + one))
    );
  };
}
