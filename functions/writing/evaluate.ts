import { setTimeout as sleep } from "node:timers/promises";
import * as v from "valibot";
import { TransientError, UsageError } from "../platform/errors.js";
import type { Settings } from "../platform/settings.js";
import { checkInCode, type Part } from "./check/code-check.js";
import { judge } from "./check/judge.js";
import type { WriterOptions } from "./contract.js";
import { UnusableReplyError } from "./models/errors.js";
import { connect, type Model } from "./models/model.js";

const text = v.pipe(v.string("must be text"), v.regex(/\S/, "must not be empty"));
const rowShape = v.object(
  {
    id: v.optional(v.union([v.string(), v.number()], "must be text or a number")),
    source: text,
    text,
    faithful: v.optional(v.boolean("must be true or false")),
  },
  "is missing",
);

export interface Row {
  /** The line number, where the row has none. */
  id: string | number;
  source: string;
  text: string;
  /** A row without a label is flagged like any other, and left out of the scores. */
  faithful?: boolean;
}

export interface Result extends Pick<Row, "id" | "faithful"> {
  flagged: boolean;
  /** The model's reply was unusable. That counts as flagged, since a run would not publish either. */
  noVerdict?: true;
}

/** Shares from 0 to 1, where "not faithful" is the positive class. Null where there is nothing to divide by. */
export type Scores = Record<"precision" | "recall" | "f1" | "balancedAccuracy" | "falseAlarms", number | null>;

/** Reads JSON Lines. `name` is for errors. */
export function parseRows(jsonl: string, name: string): Row[] {
  const rows = jsonl.split(/\r\n?|\n/).flatMap((line, index) => {
    if (!line.trim()) return [];
    const fault = (problem: string) => new UsageError(`${name}, line ${index + 1}: ${problem}.`);
    const json = v.safeParse(v.pipe(v.string(), v.trim(), v.regex(/^\{/), v.parseJson()), line);
    if (!json.success) throw fault('each line must be one JSON object with "id", "source", "text" and "faithful"');
    const row = v.safeParse(rowShape, json.output);
    if (!row.success) throw fault(`"${v.getDotPath(row.issues[0])}" ${row.issues[0].message}`);
    return [{ ...row.output, id: row.output.id ?? index + 1 }];
  });
  if (rows.length === 0) throw new UsageError(`${name} has no rows.`);
  return rows;
}

/** Each line is a paragraph that cites the whole source. List markers go, as a run's articles have none. */
const partsOf = (row: Row): Part[] =>
  row.text
    .split("\n")
    .map((line) => line.trim().replace(/^(?:[-*•]|(?:step )?\d{1,2}[.):])(?:\s+|$)/i, ""))
    .filter(Boolean)
    .map((line) => ({
      kind: "paragraph",
      sentences: line.split(/(?<=\p{Ll}{5}[.!?؟]) (?=\p{Lu})/u).map((text) => ({ text, cites: [1] })),
    }));

/** Retries as the state machine would in a run. */
async function judged(model: Model, row: Row, attempt = 0): Promise<Pick<Result, "flagged" | "noVerdict">> {
  try {
    const findings = await judge(model, { passages: [row.source], parts: partsOf(row) });
    // The rows are labelled for faithfulness, and say nothing of privacy.
    return { flagged: findings.some(({ isDoubt }) => !isDoubt) };
  } catch (error) {
    if (error instanceof UnusableReplyError) return { flagged: true, noVerdict: true };
    if (!(error instanceof TransientError) || attempt === 3) throw error;
    await sleep(1000 * 4 ** attempt);
    return judged(model, row, attempt + 1);
  }
}

/** Yields each row's result in order. With no model, or with `verbatim`, only the code check runs. */
export async function* flagRows(
  rows: Row[],
  using?: { settings: Settings; options: WriterOptions },
): AsyncGenerator<Result> {
  const model = using && using.settings.writer.model !== "verbatim" && (await connect(using.settings, using.options));
  for (const row of rows) {
    const flagged = checkInCode([row.source], partsOf(row)).length > 0;
    // A verdict cannot clear a row that the code check flagged, so none is paid for.
    yield { id: row.id, faithful: row.faithful, ...(flagged || !model ? { flagged } : await judged(model, row)) };
  }
}

export function scoresOf(results: Result[]): Scores {
  const count = (faithful: boolean, flagged: boolean) =>
    results.filter((result) => result.faithful === faithful && result.flagged === flagged).length;
  const share = (part: number, rest: number) => (part + rest ? part / (part + rest) : null);
  const [caught, missed, alarms] = [count(false, true), count(false, false), count(true, true)];
  const recall = share(caught, missed);
  const falseAlarms = share(alarms, count(true, false));
  return {
    precision: share(caught, alarms),
    recall,
    f1: share(2 * caught, missed + alarms),
    balancedAccuracy: recall === null || falseAlarms === null ? null : (recall + 1 - falseAlarms) / 2,
    falseAlarms,
  };
}
