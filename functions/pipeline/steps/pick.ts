import { dateOf } from "../run-date.js";
import { step } from "../step.js";
import { unfinishedWork } from "../unfinished.js";

/** Finds the run's next piece of work. A run comes back here whenever it has nothing in hand. */
export const pick = step("Pick", async (run) => {
  // A wrong date fails the run before anything is done.
  dateOf(run);
  const unfinished = run.state.input.dryRun ? undefined : await unfinishedWork(run);
  if (unfinished) return unfinished;
  // A build or a retraction never gets this far, and so loads no reader.
  const { chooseWork } = await import("../choose-work.js");
  return chooseWork(run);
});
