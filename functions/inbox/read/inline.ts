// Turns the spans of one paragraph, heading or cell into Markdown.
import type { Span } from "./blocks.js";
import { normalise } from "./decode.js";
import { escapeAddress, escapeLineStart, escapeText, unpairedMarks } from "./escape.js";

const UNSHIFTED = "0123456789+-−=()";
const SHIFTED = { super: "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾", sub: "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎" };
const ALLOWED_LINK = /^(https?:\/\/|mailto:|tel:)/i;
const OTHER_LINE_ENDS = /[\v\f\r\u0085\u2028\u2029]/g;

/** Raised and lowered digits get their own characters, so that 10⁶ does not become 106. */
function shiftedText({ text, shift }: Span): string {
  if (!shift) return text;
  return text.replace(/[\d+−=()-]/g, (character) => SHIFTED[shift].charAt(UNSHIFTED.indexOf(character)));
}

/** Joins neighbouring spans that have the same link or none, since a word processor splits text anywhere. */
function mergeByLink(spans: Span[]): Span[] {
  const merged: Span[] = [];
  for (const span of spans) {
    const href = ALLOWED_LINK.test(span.href ?? "") ? span.href : undefined;
    const last = merged.at(-1);
    if (last && last.href === href) last.text += shiftedText(span);
    else merged.push({ text: shiftedText(span), href });
  }
  return merged;
}

function collapseGap(gap: string): string {
  if (gap.includes("\n")) return "\n";
  return gap.includes("\t") ? "\t" : " ";
}

/** Must come before escaping: an invisible character inside markup would keep it from being recognised. */
function tidy(text: string): string {
  const visible = normalise(text.replace(OTHER_LINE_ENDS, "\n"));
  return visible.replace(/[ \t\n]+/g, collapseGap);
}

/** Space at either end of the text stays outside the link. */
function link(escaped: string, href: string): string {
  const label = escaped.trim().replace(/[[\]]/g, "\\$&").replaceAll("\n", " ");
  const spaceBefore = /^\s/.test(escaped) ? " " : "";
  const spaceAfter = /\s$/.test(escaped) ? " " : "";
  return `${spaceBefore}[${label}](${escapeAddress(href)})${spaceAfter}`;
}

/** Spans as inline Markdown. In a heading or cell, where no block can start, lines are joined. */
export function inline(spans: Span[], place: "paragraph" | "line" = "paragraph"): string {
  const parts = mergeByLink(spans).map(({ text, href }) => ({ text: tidy(text), href }));
  const unpaired = unpairedMarks(parts.map((part) => part.text));
  const written = parts.map(({ text, href }, index) => {
    const escaped = escapeText(text, unpaired);
    if (href && text.trim()) return link(escaped, href);
    // A "!" directly before a link would turn it into a picture.
    const isBeforeLink = Boolean(parts[index + 1]?.href);
    return isBeforeLink ? escaped.replace(/!$/, "\\!") : escaped;
  });
  const lines = written
    .join("")
    .split("\n")
    .map((line) => line.trim().replace(/ {2,}/g, " "))
    .filter(Boolean);
  return place === "line" ? lines.join(" ") : lines.map(escapeLineStart).join("\n");
}
