import type { Row } from "./rows.js";

export interface Result extends Pick<Row, "id" | "faithful"> {
  flagged: boolean;
  /** The model's reply was unusable. That counts as flagged, since a run would not publish either. */
  noVerdict?: true;
}

/** Shares from 0 to 1, where "not faithful" is the positive class. Null where there is nothing to divide by. */
export type Scores = Record<"precision" | "recall" | "f1" | "balancedAccuracy" | "falseAlarms", number | null>;

const share = (part: number, whole: number): number | null => (whole > 0 ? part / whole : null);

export function scoresOf(results: Result[]): Scores {
  const faithful = results.filter((result) => result.faithful === true);
  const unfaithful = results.filter((result) => result.faithful === false);
  const caught = unfaithful.filter(({ flagged }) => flagged).length;
  const missed = unfaithful.length - caught;
  const wronglyFlagged = faithful.filter(({ flagged }) => flagged).length;

  const recall = share(caught, unfaithful.length);
  const falseAlarms = share(wronglyFlagged, faithful.length);
  return {
    precision: share(caught, caught + wronglyFlagged),
    recall,
    f1: share(2 * caught, 2 * caught + missed + wronglyFlagged),
    balancedAccuracy: recall === null || falseAlarms === null ? null : (recall + 1 - falseAlarms) / 2,
    falseAlarms,
  };
}
