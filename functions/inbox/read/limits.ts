import { UnusableSourceError } from "../../platform/errors.js";
import { meterFor } from "./shared-limits.js";

export const MAX_BYTES = 20 * 2 ** 20;
export const MAX_CHARACTERS = 200_000;
export const MAX_UNPACKED_BYTES = 50 * 2 ** 20;
export const MAX_ELEMENTS = 500_000;
export const MAX_DEPTH = 256;
export const MAX_PAGES = 1000;
export const MAX_ATTACHMENTS = 20;
/** A mail, a mail attached to it, and one attached to that may each have attachments. */
export const MAX_MAIL_DEPTH = 3;

const split = "Split it into smaller files.";
const saveAttachments = "Save the attachments, and add each as a file.";
const resave = "Open it, save it again as .docx, .pdf or .md, and add that copy.";

const reasons = {
  tooLarge: "The file is larger than 20 MB. Remove its pictures, or split it into smaller files.",
  tooLong: `The file holds more than 200,000 characters of text. ${split}`,
  unpacksTooLarge: `The file unpacks to more than 50 MB. ${split}`,
  tooManyParts: `The file has more than 500,000 elements. ${split}`,
  tooManyPages: `The PDF has more than 1,000 pages. ${split}`,
  tooDeep: `The file is nested more than ${MAX_DEPTH} levels deep. Copy its text into a new document, and add that.`,
  damaged: `The file is damaged, incomplete or not what its name says. ${resave}`,
  encrypted: "The file is encrypted or protected by a password. Save a copy without the protection, and add that.",
  unsupported:
    "This kind of file is not supported. Save it as .md, .txt, .docx, .doc, .pdf, .html, .eml, .odt, .rtf, .pptx, .xlsx, .csv, .vtt or .srt.",
  encoding: "The file is not text, or its encoding is mixed or unclear. Save it again with the encoding UTF-8.",
  empty: "The file holds no visible text. Add a version with text in it; pictures are not read.",
  scan: "Most pages of the PDF have no text, as in a scan. Run text recognition (OCR) on it, or add the original document.",
  fonts: "The PDF's fonts do not say which letters they show. Add the original document, or export it with its fonts.",
  invisible:
    "It is unclear which of the PDF's text is hidden or covered. Delete such text and export it again, or add the original document.",
  unredacted:
    "The PDF has text marked for redaction that is still in the file. Apply the redactions, and add it again.",
  blackBar:
    "A black bar may lie over text that is still in the file. Delete that text and the bar, or export the file as PDF and add that.",
  covered:
    "A shape or picture seems to lie over text that is still in the file. Delete that text, or let the text wrap around the shape, or export the file as PDF and add that.",
  crowded:
    "The file has too many overlapping shapes to tell which text they hide. Copy its text into a new document, and add that.",
  tangledStyles:
    "The page has too many style rules to tell which text they hide. Copy its text into a new document, or print it as PDF, and add that.",
  embedded: `Part of the text is an embedded document. ${resave}`,
  uncalculated: "The workbook has formulas with no saved result. Open it in a spreadsheet program and save it again.",
  mailTooLong: `The mail and its attachments hold more than 200,000 characters of text. ${saveAttachments}`,
  tooManyAttachments: `The mail has more than ${MAX_ATTACHMENTS} documents attached. ${saveAttachments}`,
  mailsTooDeep: `The mail has attachments within attachments, more than ${MAX_MAIL_DEPTH} levels deep. ${saveAttachments}`,
};

export const refusal = (reason: keyof typeof reasons) => new UnusableSourceError(reasons[reason]);

/** Refuses a file by its listed size, so that it need not be fetched. */
export function checkSourceSize(bytes: number): void {
  if (bytes > MAX_BYTES) throw refusal("tooLarge");
}

/** Returns a function that adds up what a reader uses, and refuses the file once that passes `limit`. */
export function budget(limit: number, reason: keyof typeof reasons): (amount?: number) => void {
  const meter = meterFor(`${reason} ${limit}`);
  return (amount = 1) => {
    meter.used += amount;
    if (meter.used > limit) throw refusal(reason);
  };
}
