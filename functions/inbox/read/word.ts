// What Word's formats, .doc, .docx and .rtf, have in common.
import type { Span } from "./blocks.js";
import type { Run } from "./unseen.js";

/** Text that Word works out from an instruction, such as a link or a page number. The instruction comes first. */
export interface Field {
  instruction: string;
  /** The instruction has ended, and what follows is the result that the page shows. */
  inResult: boolean;
}

export interface WordRun extends Run {
  /** How far it is moved up from the line, in half points. That is a second way to set an exponent or an index. */
  rise?: number;
}

/** In half points. A smaller move only adjusts how a line looks. */
const LEAST_SHIFT = 3;

/** The outline level of a paragraph that is no heading. Levels 0 to 8 are headings 1 to 9. */
const BODY_TEXT_LEVEL = 9;

/** The address in a field's instruction such as HYPERLINK "https://example.com". */
export const fieldLink = (instruction = ""): string | undefined => /^\s*HYPERLINK\s+"([^"]+)"/.exec(instruction)?.[1];

/** The heading level that one of Word's built-in style names stands for. */
export function headingOfStyle(name = ""): number | undefined {
  if (/^title$/i.test(name)) return 1;
  const level = /^heading ([1-9])$/i.exec(name)?.[1];
  return level ? Number(level) : undefined;
}

export const headingOfOutline = (level = BODY_TEXT_LEVEL): number | undefined =>
  level < BODY_TEXT_LEVEL ? level + 1 : undefined;

/** From the value of a run's <vertAlign>, which a workbook has too. */
export function shiftNamed(position: string | undefined): Span["shift"] {
  if (position === "superscript") return "super";
  return position === "subscript" ? "sub" : undefined;
}

/** Marks the runs of a paragraph that stand above or below the others, so that 10⁶ does not become 106. */
export function withRisesAsShifts(runs: WordRun[]): Run[] {
  if (!runs.some(({ rise }) => rise)) return runs;
  const rises = runs.filter(({ text }) => text.trim()).map(({ rise = 0 }) => rise);
  // A paragraph may be moved as a whole.
  const line = rises.includes(0) ? 0 : (rises[0] ?? 0);
  return runs.map(({ rise = 0, ...run }) => {
    if (run.shift || Math.abs(rise - line) < LEAST_SHIFT) return run;
    return { ...run, shift: rise > line ? "super" : "sub" };
  });
}

/** A distance in half points, which a .docx may also give as "3pt". */
export const halfPointsIn = (distance = "0"): number =>
  Number.parseFloat(distance) * (distance.endsWith("pt") ? 2 : 1) || 0;
