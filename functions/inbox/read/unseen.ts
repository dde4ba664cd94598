// Text that is struck out or painted over keeps its room on the page, so taking it out can change what is left.
import type { Span } from "./blocks.js";

/** A span as it stands in the file, before what cannot be read is taken out. */
export interface Run extends Span {
  unseen?: boolean;
}

const SIGN = /(?:(?<![\p{L}\p{Nd}])[-−+.])?/u;
/** 1 200 000 */
const SPACED_THOUSANDS = /\p{Nd}{1,3}(?:[ \u00a0\u2009\u202f]\p{Nd}{3}(?!\p{Nd}))+/u;
/** The rest of 1,200.50 or 1'200 or 12:30 or 1/2 or 2024-03-01 */
const FURTHER_DIGITS = /(?:[.,'’:/-]\p{Nd}+)*/u;
const FIGURE = new RegExp(`${SIGN.source}(?:${SPACED_THOUSANDS.source}|\\p{Nd}+)${FURTHER_DIGITS.source}`, "gu");

/** Given which code units of a text are unseen, adds the rest of each figure: part of 1200 would read as 200. */
export function withWholeFigures(text: string, unseen: boolean[]): boolean[] {
  const widened = [...unseen];
  for (const { 0: figure, index: start } of text.matchAll(FIGURE)) {
    const end = start + figure.length;
    const isPartlyUnseen = unseen.slice(start, end).some((flag, at) => flag && /\S/.test(figure.charAt(at)));
    if (isPartlyUnseen) widened.fill(true, start, end);
  }
  return widened;
}

const isDigit = (character = "") => /\p{Nd}/u.test(character);

/** The spans of one paragraph that a reader can read. */
export function withoutUnseen(runs: Run[]): Span[] {
  if (!runs.some((run) => run.unseen)) return runs;
  const whole = runs.map((run) => run.text).join("");
  const marked = runs.flatMap((run) => Array<boolean>(run.text.length).fill(run.unseen === true));
  const unseen = withWholeFigures(whole, marked);

  const spans: Span[] = [];
  let at = 0;
  let lastKept = "";
  let gap = "";
  for (const run of runs) {
    let text = "";
    for (const end = at + run.text.length; at < end; at++) {
      const character = whole.charAt(at);
      if (unseen[at]) {
        gap += character;
        continue;
      }
      // The words or figures on either side of a gap must not grow together.
      const wouldJoinFigures = gap !== "" && isDigit(lastKept) && isDigit(character);
      const wouldJoinWords = /\s/.test(gap) && /\S/.test(lastKept) && /[\p{L}\p{N}]/u.test(character);
      text += wouldJoinFigures || wouldJoinWords ? ` ${character}` : character;
      lastKept = character;
      gap = "";
    }
    if (text) spans.push({ text, shift: run.shift, href: run.href });
  }
  return spans;
}
