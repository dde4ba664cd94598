import { type Element, find, textIn } from "../tree.js";
import { dropUnseenText } from "./colours.js";

export const HIDING_STYLE =
  /display\s*:\s*none|visibility\s*:\s*(hidden|collapse)|mso-hide\s*:\s*all|(?<![\w-])(opacity|max-height)\s*:\s*0(?![.\d])|(left|text-indent)\s*:\s*-\d{4}|line-through|mso-element\s*:\s*comment/i;

const NEVER_SHOWN = new Set(
  "script style template noscript title svg canvas iframe object audio video select textarea button dialog del s strike rt rp annotation xml".split(
    " ",
  ),
);

const SIMPLE_SELECTOR = /^([a-z][a-z\d]*)?([.#][\w-]+)?$/;

/** Declarations by tag, class or id selector. Rules under @media apply only at times, and are passed over. */
function rulesIn(css: string): { rules: Map<string, string>; allColours: boolean } {
  const rules = new Map<string, string>();
  const open: string[] = [];
  const plain = css.replace(/\/\*[\s\S]*?(\*\/|$)|<!--|-->/g, "");
  let allColours = !plain.includes("@import");
  for (const [, text = "", brace] of plain.matchAll(/([^{}]*)([{}]|$)/g)) {
    if (brace === "{") open.push(text.slice(text.lastIndexOf(";") + 1));
    else {
      const hides = HIDING_STYLE.test(text) ? "display:none;" : "";
      const colours = text
        .match(/(?<![\w-])(color|background(-color|-image)?|position|text-shadow|font-size)\s*:[^;]{0,60}/gi)
        ?.slice(-8);
      for (const one of (open.pop() ?? "").split(",").map((selector) => selector.trim())) {
        const applies = open.length === 0 && SIMPLE_SELECTOR.test(one);
        const before = rules.get(one) ?? "";
        if (applies)
          rules.set(
            one,
            (before.startsWith("display") ? "display:none;" : hides) +
              `${before};${colours?.join(";") ?? ""}`.slice(-300),
          );
        else if (colours && !/^a:|^@/.test(one)) allColours = false;
      }
    }
  }
  return { rules, allColours };
}

/** Removes the text that its colour hides, and returns a test for elements that are hidden or struck out. */
export function hiddenIn(page: Element): (element: Element) => boolean {
  const { rules, allColours } = rulesIn(find(page, "style").map(textIn).join("\n"));
  const classesOf = ({ attributes }: Element) => attributes.class?.split(/\s+/) ?? [];
  const rulesFor = (element: Element) => {
    const names = [...classesOf(element).map((one) => `.${one}`), `#${element.attributes.id}`];
    const selectors = [element.name, ...names.flatMap((one) => [one, element.name + one])];
    return selectors.flatMap((one) => rules.get(one) ?? []).join(";");
  };
  const linked = find(
    page,
    ({ name, attributes }) => (name === "script" && "src" in attributes) || attributes.rel === "stylesheet",
  );
  dropUnseenText(page, rulesFor, allColours && linked.length === 0);
  return (element) => {
    const { name, attributes } = element;
    // Pages hide their body until a script has run.
    if (name === "html" || name === "body") return false;
    return (
      NEVER_SHOWN.has(name) ||
      attributes.hidden !== undefined ||
      attributes["aria-hidden"] === "true" ||
      HIDING_STYLE.test(`${rulesFor(element)};${attributes.style}`) ||
      classesOf(element).some((one) =>
        /^(hidden|d-none|sr-only|visually-hidden|screen-reader-text|msocom\w+)$/i.test(one),
      )
    );
  };
}
