import { child, type Element, elements, textIn } from "../tree.js";

/** An Office equation on one line. Without the signs, one half would read as 12. */
export function equation(element: Element | undefined): string {
  if (!element || element.name === "del" || element.name.endsWith("Pr")) return "";
  if (element.name === "t") return textIn(element);
  const parts = elements(element).map(equation).filter(Boolean);
  const grouped = parts.map((part) => (/^[\p{L}\p{N}]+$/u.test(part) ? part : `(${part})`));
  const sign = (name: string, usual: string) => child(element, `${element.name}Pr`, name)?.attributes.val ?? usual;
  switch (element.name) {
    case "f":
      return ` ${grouped.join("/")} `;
    case "sup":
    case "sub":
      return parts.length > 0 ? `${element.name === "sup" ? "^" : "_"}(${parts.join("")})` : "";
    case "rad":
      return `√${grouped.join(" of ")}`;
    case "nary":
      return sign("chr", "∫") + parts.join(" ");
    case "d":
      return sign("begChr", "(") + parts.join(", ") + sign("endChr", ")");
    default:
      return parts.join(/^(m|mr|eqArr)$/.test(element.name) ? "; " : "");
  }
}
