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
const LOOK = /(?<![\w-])(color|background(-color|-image)?|position|text-shadow|font-size)\s*:[^;]{0,60}/gi;

/** What a style sheet says of each tag, class or id. A rule that applies only at times leaves its colours in doubt. */
function rulesIn(css: string) {
  const hidden = new Set<string>();
  const looks = new Map<string, string[]>();
  const doubts = new Map<string, string[]>();
  const note = (map: typeof looks, key: string, declarations: string[]) =>
    map.set(key, [...(map.get(key) ?? []), ...declarations].slice(-12));
  const open: string[] = [];
  const plain = css.replace(/\/\*[\s\S]*?(\*\/|$)|<!--|-->/g, "");
  for (const [, text = "", brace] of plain.matchAll(/([^{}]*)([{}]|$)/g)) {
    if (brace === "{") {
      open.push(text.slice(text.lastIndexOf(";") + 1));
      continue;
    }
    const hides = HIDING_STYLE.test(text);
    const look = text.match(LOOK)?.slice(-12) ?? [];
    for (const selector of (open.pop() ?? "").split(",").map((one) => one.trim())) {
      if (open.length === 0 && SIMPLE_SELECTOR.test(selector)) {
        if (hides) hidden.add(selector);
        note(looks, selector, look);
      } else {
        const last =
          selector
            .slice(-200)
            .split(/[\s>+~]/)
            .at(-1) ?? "";
        const target = /^[.#]?[\w-]+/.exec(last)?.[0] ?? (last === ":root" ? "html" : last.startsWith("::") ? "" : "*");
        note(
          doubts,
          target,
          look.map((declaration) => declaration.replace(/:.*/s, ":?")),
        );
      }
    }
  }
  return { hidden, looks, doubts };
}

const classesOf = ({ attributes }: Element) => attributes.class?.split(/\s+/) ?? [];

/** The simple selectors that match an element, weakest first. */
function selectorsOf(element: Element): string[] {
  const names = [...classesOf(element).map((one) => `.${one}`), `#${element.attributes.id}`];
  return ["*", element.name, ...names.flatMap((one) => [one, element.name + one])];
}

/** Removes the text that its colour hides, and returns a test for elements that are hidden or struck out. */
export function hiddenIn(page: Element): (element: Element) => boolean {
  const css = find(page, "style").map(textIn).join("\n");
  const { hidden, looks, doubts } = rulesIn(css);
  const rulesFor = (element: Element) =>
    [looks, doubts].flatMap((rules) => selectorsOf(element).flatMap((one) => rules.get(one) ?? [])).join(";");
  const linked = find(
    page,
    ({ name, attributes }) => (name === "script" && "src" in attributes) || attributes.rel === "stylesheet",
  );
  dropUnseenText(page, rulesFor, !css.includes("@import") && linked.length === 0);
  return (element) => {
    const { name, attributes } = element;
    // Pages hide their body until a script has run.
    if (name === "html" || name === "body") return false;
    return (
      NEVER_SHOWN.has(name) ||
      attributes.hidden !== undefined ||
      attributes["aria-hidden"] === "true" ||
      HIDING_STYLE.test(attributes.style ?? "") ||
      selectorsOf(element).some((one) => hidden.has(one)) ||
      classesOf(element).some((one) =>
        /^(hidden|d-none|sr-only|visually-hidden|screen-reader-text|msocom\w+)$/i.test(one),
      )
    );
  };
}
