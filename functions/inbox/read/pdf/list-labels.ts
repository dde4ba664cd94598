// A PDF has no lists, only lines that start with a bullet or a number.

import { anyOf } from "../../../platform/patterns.js";
import type { Span } from "../blocks.js";

const MARKERS = anyOf({
  bullet: /[•◦▪●‣○■\uf0b7\uf0a7]/, // The last two are those of the Symbol and Wingdings fonts.
  dashOrStar: /[-–*](?=\s)/, // - Pears
  number: /\d{1,2}[.)](?=\s)/, // 2) Pears
});
const LABEL = new RegExp(`^\\s*(${MARKERS.source})\\s*`);
/** A dash, or a number other than 1, as in "3. May". */
const AMBIGUOUS_MARKER = /^([-–]|[2-9]|\d\d)/;
/** "•", "2.", "(a)", "iv)" or "[3]". The gap after one may be as wide as that between cells. */
export const LIST_LABEL = /^([-–*•◦▪●‣○■\p{Co}]|\(?(\d{1,3}|\p{L}|[ivx]{1,5})[.)]|\[\d+\])$/u;

export interface Label {
  marker: string;
  /** With the space around the marker. */
  length: number;
  /** It may just as well be where a sentence wrapped. */
  isAmbiguous: boolean;
}

export function labelOf(line: string): Label | undefined {
  const [whole, marker] = LABEL.exec(line) ?? [];
  if (!whole || !marker) return undefined;
  return { marker, length: whole.length, isAmbiguous: AMBIGUOUS_MARKER.test(marker) };
}

export function withoutLabel(spans: Span[], label: Label): Span[] {
  let toRemove = label.length;
  return spans.map((span) => {
    const text = span.text.slice(toRemove);
    toRemove = Math.max(toRemove - span.text.length, 0);
    return { ...span, text };
  });
}
