import { stripVTControlCharacters } from "node:util";
import { UsageError } from "../../functions/platform/errors.js";
import { localTime } from "../../functions/platform/time.js";
import { jobNamed, type Options } from "../home.js";
import { openHome } from "../open-home.js";
import { endingText } from "../own-commands/ending-text.js";
import { KEPT_BYTES, type KeptOutput, readFailedOutput, readKeptOutput } from "../own-commands/kept-output.js";
import { report, tell } from "../terminal.js";

function summaryOf({ run_id, started_at, endings, running_in, printed_bytes }: KeptOutput, timeZone: string): string {
  const lines = [`Run ${run_id}, started ${localTime(Date.parse(started_at), timeZone)} ${timeZone}.`];
  for (const ending of endings)
    lines.push(`${ending.step === "verify" ? "verify" : "The command"} ${endingText(ending)}.`);
  if (running_in) lines.push("It is still running, or dawnpost was killed.");
  if (printed_bytes === 0) lines.push("It printed nothing.");
  if (printed_bytes > KEPT_BYTES) lines.push(`These are the last ${KEPT_BYTES} of ${printed_bytes} bytes.`);
  return lines.join("\n");
}

/** Colours go, and a progress bar's returns become lines. `report` blanks any other control character. */
const asPlainText = (printed: string) => stripVTControlCharacters(printed).replace(/\r\n?/g, "\n").trimEnd();

/** `log --output`. */
export async function output(options: Options & { job?: string; failed?: boolean }): Promise<void> {
  if (!options.job) throw new UsageError("--output shows one job's output. Name it with --job.");
  const home = await openHome(options);
  const { name, timeZone } = await jobNamed(home, options.job);
  if (!home.local?.commands.has(name))
    throw new UsageError(`Output is kept only for commands under jobs: on one machine, and "${name}" is none.`);
  const failed = await readFailedOutput(home.local.dir, name);
  const kept = options.failed ? failed : await readKeptOutput(home.local.dir, name);
  if (kept && !options.json) {
    tell(summaryOf(kept, timeZone));
    if (failed && failed.run_id !== kept.run_id) tell("For the last run that failed, add --failed.");
  }
  const none = options.failed ? "No run has failed." : "Nothing has run yet.";
  report(options, kept ?? null, () => (kept ? asPlainText(kept.output) : none));
}
