import type { Span } from "./blocks.js";
import { normalise } from "./decode.js";

const LEVEL = "0123456789+-−=()";
const SHIFTED = { super: "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾", sub: "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎" };

/** Raised and lowered digits get their own characters, so that 10⁶ does not become 106. */
function shifted({ text, shift }: Span): string {
  return shift ? text.replace(/[\d+−=()-]/g, (character) => SHIFTED[shift].charAt(LEVEL.indexOf(character))) : text;
}

const MARKUP =
  /\\(?=[!-/:-@[-`{-~]|\s*$|\n)|[*`]|%(?=%)|\{(?=%-? ?comment)|_+|~(?=~)|(?<=~)~|<(?=[a-z/!?]|[^\s<>@]{1,64}@)|&(?=#?\w{1,32};)|(?<=\])\(/gi;

/** Escapes only what would be read as markup. A mark that is `lone` in its paragraph pairs with nothing. */
function escapeText(text: string, lone: Set<string>): string {
  return text.replace(MARKUP, (mark, at: number) => {
    const around = text.charAt(at - 1) + text.charAt(at + mark.length);
    const inert =
      lone.has(mark) ||
      (/^[*_]/.test(mark) && around === "  ") ||
      (mark.startsWith("_") && /^[\p{L}\p{N}]{2}$/u.test(around));
    return inert ? mark : mark.replace(/./g, "\\$&");
  });
}

function escapeLineStart(line: string): string {
  if (/^(#{1,6}(\s|$)|>|[-+*](\s|$)|[-=|: \t]+$|[*_][*_ \t]+$|\[[^\]]*(\]:|$))/.test(line)) return `\\${line}`;
  return line.replace(/^(\d{1,9})([.)](\s|$))/, "$1\\$2");
}

/** Neighbouring spans with the same link as one, since a word processor splits text anywhere. */
function merge(spans: Span[]): Span[] {
  const merged: Span[] = [];
  for (const span of spans) {
    const href = /^(https?:\/\/|mailto:|tel:)/i.test(span.href ?? "") ? span.href : undefined;
    const last = merged.at(-1);
    if (last && last.href === href) last.text += shifted(span);
    else merged.push({ text: shifted(span), href });
  }
  return merged;
}

/** Invisible characters go before escaping, as they could hide markup from it. */
const tidy = (text: string) =>
  normalise(text.replace(/[\v\f\r\u0085\u2028\u2029]/g, "\n")).replace(/[ \t\n]+/g, (gap) =>
    gap.includes("\n") ? "\n" : gap.includes("\t") ? "\t" : " ",
  );

/** Spans as inline Markdown. In a heading or cell, where no block can start, lines are joined. */
export function inline(spans: Span[], place: "paragraph" | "line" = "paragraph"): string {
  const parts = merge(spans).map(({ text, href }) => ({ text: tidy(text), href }));
  const whole = parts.map((part) => part.text.replaceAll(" * ", " ")).join("");
  const lone = new Set([..."*_`"].filter((mark) => whole.indexOf(mark) === whole.lastIndexOf(mark)));
  const lines = parts
    .map(({ text, href }, index) => {
      const escaped = escapeText(text, lone);
      if (!href || !text.trim()) return parts[index + 1]?.href ? escaped.replace(/!$/, "\\!") : escaped;
      const label = escaped.trim().replace(/[[\]]/g, "\\$&").replaceAll("\n", " ");
      const address = href.replace(/[ -*<>\\`|]|\p{Cc}/gu, (character) =>
        "!#$%&'".includes(character) ? character : `%${character.charCodeAt(0).toString(16).padStart(2, "0")}`,
      );
      return `${/^\s/.test(text) ? " " : ""}[${label}](${address})${/\s$/.test(text) ? " " : ""}`;
    })
    .join("")
    .split("\n")
    .map((line) => line.trim().replace(/ {2,}/g, " "))
    .filter(Boolean);
  return place === "line" ? lines.join(" ") : lines.map(escapeLineStart).join("\n");
}
