import { visibleBody } from "../content/comments.js";
import { UsageError } from "../platform/errors.js";
import type { Settings } from "../platform/settings.js";
import { describeFinding } from "../records/refusal.js";
import type { Background } from "../writing/privacy/screen-article.js";

export interface OwnersText {
  /** Its Markdown. */
  body: string;
  /** All that a reader would see of it. */
  publicText: string;
  /** What to call it in an error, such as "The correction". */
  name: string;
}

/** The owner's own words skip the fact check, but not the privacy check. Throws UsageError with what to change. */
export async function checkOwnersText(text: OwnersText, settings: Settings, background?: Background): Promise<void> {
  visibleBody(text.body, (_offset, problem) => new UsageError(`${text.name} cannot be published: ${problem}`));
  // The review page loads for every visit, and few visits end in an edit.
  const { screenArticle } = await import("../writing/privacy/screen-article.js");
  const { findings } = await screenArticle(text.publicText, settings, background);
  if (findings.length === 0) return;
  throw new UsageError(`${text.name} holds private details:\n${findings.map(describeFinding).join("\n")}`);
}
