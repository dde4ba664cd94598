// What Word's formats, .doc, .docx and .rtf, have in common.
import type { Span } from "./blocks.js";

/** Text that Word works out from an instruction, such as a link or a page number. The instruction comes first. */
export interface Field {
  instruction: string;
  /** The instruction has ended, and what follows is the result that the page shows. */
  inResult: boolean;
}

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
