import { setTimeout as sleep } from "node:timers/promises";
import { TransientError } from "../platform/errors.js";
import type { Settings } from "../platform/settings.js";
import { checkInCode, type Part } from "./check/code-check.js";
import { judge } from "./check/judge.js";
import type { WriterOptions } from "./contract.js";
import type { Row } from "./evaluation/rows.js";
import type { Result } from "./evaluation/scores.js";
import { UnusableReplyError } from "./models/errors.js";
import { connect, type Model } from "./models/model.js";

export { parseRows, type Row } from "./evaluation/rows.js";
export { type Result, type Scores, scoresOf } from "./evaluation/scores.js";

type Outcome = Pick<Result, "flagged" | "noVerdict">;

/** "- ", "1. ", "Step 2: ". An article's sentences have none, and their numbers would be taken for figures. */
const LIST_MARKER = /^(?:[-*•]|(?:step )?\d{1,2}[.):])(?:\s+|$)/i;
/** Five small letters must come before a full stop, so that an abbreviation ends no sentence. */
const BETWEEN_SENTENCES = /(?<=\p{Ll}{5}[.!?؟]) (?=\p{Lu})/u;

/** As many tries as the state machine makes in a run. */
const RETRY_DELAYS_MS = [1000, 4000, 16_000];

/** The row's text as an article: each line is a paragraph, and each sentence cites the whole source as passage 1. */
function partsOf(row: Row): Part[] {
  const lines = row.text.split("\n").map((line) => line.trim().replace(LIST_MARKER, ""));
  return lines.filter(Boolean).map((line) => ({
    kind: "paragraph",
    sentences: line.split(BETWEEN_SENTENCES).map((text) => ({ text, cites: [1] })),
  }));
}

async function askJudge(model: Model, row: Row, retriesMade = 0): Promise<Outcome> {
  try {
    const findings = await judge(model, { passages: [row.source], parts: partsOf(row) });
    // The judge's doubts are about privacy, and the rows are labelled only for faithfulness.
    return { flagged: findings.some(({ isDoubt }) => !isDoubt) };
  } catch (error) {
    if (error instanceof UnusableReplyError) return { flagged: true, noVerdict: true };
    const delay = RETRY_DELAYS_MS[retriesMade];
    if (!(error instanceof TransientError) || delay === undefined) throw error;
    await sleep(delay);
    return askJudge(model, row, retriesMade + 1);
  }
}

async function checkRow(row: Row, model: Model | undefined): Promise<Outcome> {
  const findings = checkInCode([row.source], partsOf(row));
  // The judge cannot clear a row that the code check flagged, so no call is paid for.
  if (findings.length > 0) return { flagged: true };
  return model ? askJudge(model, row) : { flagged: false };
}

/** Yields each row's result in order. With no model, or with `verbatim`, only the code check runs. */
export async function* flagRows(
  rows: Row[],
  using?: { settings: Settings; options: WriterOptions },
): AsyncGenerator<Result> {
  const hasModel = using !== undefined && using.settings.writer.model !== "verbatim";
  const model = hasModel ? await connect(using.settings, using.options) : undefined;
  for (const row of rows) {
    yield { id: row.id, faithful: row.faithful, ...(await checkRow(row, model)) };
  }
}
