import { child, type Element, elements, textIn } from "../tree.js";

const bracketed = (part: string) => (/^[\p{L}\p{N}]+$/u.test(part) ? part : `(${part})`);

/** An Office equation on one line. Without the signs, one half would read as 12. */
export function equation(element: Element | undefined): string {
  if (!element) return "";
  const { name } = element;
  const isFormatting = name.endsWith("Pr");
  if (name === "del" || isFormatting) return "";
  if (name === "t") return textIn(element);

  const parts = elements(element).map(equation).filter(Boolean);
  const sign = (setting: string, usual: string) => child(element, `${name}Pr`, setting)?.attributes.val ?? usual;
  switch (name) {
    case "f": // a fraction
      return ` ${parts.map(bracketed).join("/")} `;
    case "sup":
      return parts.length > 0 ? `^(${parts.join("")})` : "";
    case "sub":
      return parts.length > 0 ? `_(${parts.join("")})` : "";
    case "rad": // a root, with its degree first if it has one
      return `√${parts.map(bracketed).join(" of ")}`;
    case "nary": // an integral, a sum or the like
      return sign("chr", "∫") + parts.join(" ");
    case "d": // brackets
      return sign("begChr", "(") + parts.join(", ") + sign("endChr", ")");
    case "m": // a matrix
    case "mr": // a row of one
    case "eqArr": // equations below one another
      return parts.join("; ");
    default:
      return parts.join("");
  }
}
