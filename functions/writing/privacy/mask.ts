import type { LineMatch } from "./finding.js";

/** How much of a long line is quoted on each side of a finding. */
const CONTEXT = 120;
/** More than the context, so that a secret at the quote's edge is still recognised as a whole. */
const SEARCHED = 600;

/** A key's detector may place it only roughly, so nothing that could be a key is ever quoted. */
const KEY_LIKE = /(?=[\w+/-]{0,200}\d)[\w+/-]{16,}|[\w+/]{32,}/g;

export const blank = (text: string): string => "•".repeat(text.length);

/** Blanks each secret, and keeps every offset. */
function blankSecrets(text: string, secrets: Pick<LineMatch, "written">[]): string {
  // A phone number may wrap onto the next line.
  const pieces = secrets.flatMap(({ written }) => written.split("\n")).map((piece) => piece.trim());
  const longestFirst = [...new Set(pieces)].filter(Boolean).sort((a, b) => b.length - a.length);
  return longestFirst.reduce((rest, piece) => rest.replaceAll(piece, blank), text.replace(KEY_LIKE, blank));
}

/** The length of a secret is a hint too. */
const withEvenBlanks = (text: string): string => text.replace(/•{2,}/g, "•••");

/** A text with every one of the secrets masked. */
export const masked = (text: string, secrets: Pick<LineMatch, "written">[]): string =>
  withEvenBlanks(blankSecrets(text, secrets));

/** The line that a match stands in, with all of the secrets masked and not only its own. */
export function maskedLine(lines: string[], match: LineMatch, secrets: LineMatch[]): string {
  const line = lines[match.line - 1] ?? "";
  const [written = ""] = match.written.trim().split("\n");
  const column = Math.max(0, line.indexOf(written));
  const searchedFrom = Math.max(0, column - SEARCHED);
  const nearby = secrets.filter((secret) => Math.abs(secret.line - match.line) <= 1);
  const searched = blankSecrets(line.slice(searchedFrom, column + SEARCHED), nearby);

  const from = Math.max(0, column - CONTEXT);
  const to = column + Math.min(written.length, CONTEXT) + CONTEXT;
  const quote = searched.slice(from - searchedFrom, to - searchedFrom).trim();
  return `${from > 0 ? "…" : ""}${withEvenBlanks(quote)}${to < line.length ? "…" : ""}`.toWellFormed();
}
