import { visibleBody } from "../content/comments.js";
import { UsageError } from "../platform/errors.js";
import type { Settings } from "../platform/settings.js";
import { oneLine } from "../platform/text.js";
import type { Edit } from "../records/draft.js";
import { publicTextOf } from "../records/draft-text.js";
import { describeFinding } from "../records/refusal.js";
import type { PrivacyFinding } from "../writing/privacy/finding.js";
import type { Background } from "../writing/privacy/screen-article.js";

/** An edited draft, or a corrected post with its note. */
export type OwnersText = Required<Edit> & { note?: string };

export interface PlacedFinding extends PrivacyFinding {
  field: keyof OwnersText;
  /** Within its field, from 1. */
  line: number;
}

export class PrivateDetailsError extends UsageError {
  constructor(
    name: string,
    readonly findings: PlacedFinding[],
  ) {
    super(`${name} holds private details:\n${[...new Set(findings.map(describeFinding))].join("\n")}`);
  }
}

/** In the order of `publicTextOf`, where each has one line. The body follows them. */
const HEAD_FIELDS = ["title", "description", "tags"] as const;

function placeOf(lineOfWhole: number, body: string): Pick<PlacedFinding, "field" | "line"> {
  const headField = HEAD_FIELDS[lineOfWhole - 1];
  if (headField) return { field: headField, line: 1 };
  const line = lineOfWhole - HEAD_FIELDS.length;
  return line <= body.split("\n").length ? { field: "body", line } : { field: "note", line: 1 };
}

/**
 * The owner's own words skip the fact check, but not the privacy check. Throws UsageError with what to change. `name`
 * is what to call the text there, such as "The correction".
 */
export async function checkOwnersText(name: string, text: OwnersText, settings: Settings, background?: Background) {
  visibleBody(text.body, (_offset, problem) => new UsageError(`${name} cannot be published: ${problem}`));
  // The review page loads for every visit, and few visits end in an edit.
  const { screenArticle } = await import("../writing/privacy/screen-article.js");
  const whole = `${publicTextOf(text)}\n${oneLine(text.note ?? "", Number.POSITIVE_INFINITY)}`;
  const { findingsByLine } = await screenArticle(whole, settings, background);
  if (findingsByLine.length === 0) return;
  const placed = findingsByLine.map((finding) => ({ ...finding, ...placeOf(finding.line, text.body) }));
  throw new PrivateDetailsError(name, placed);
}
