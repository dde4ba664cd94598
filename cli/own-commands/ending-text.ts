import { constants } from "node:os";
import type { Ending } from "./process-group.js";

/** A shell reports a child's death by a signal as this plus the signal's number. */
const SIGNAL_BASE = 128;

const SHELL_CODES = new Map([
  [126, "it cannot be executed"],
  [127, "a program was not found"],
]);

function meaningOf(exitCode: number): string | undefined {
  const signal = Object.entries(constants.signals).find(([, number]) => number === exitCode - SIGNAL_BASE);
  return signal?.[0] ?? SHELL_CODES.get(exitCode);
}

export const hasSucceeded = ({ exit_code, cut_short }: Ending): boolean => exit_code === 0 && !cut_short;

/** Goes on from "The command". It holds nothing that the command printed. */
export function endingText({ exit_code, signal, cut_short }: Ending): string {
  if (cut_short) {
    const why = cut_short === "stop" ? "was stopped" : "ran past its timeout, and was ended";
    return signal ? `${why} by ${signal}` : why;
  }
  if (exit_code === null) return `was killed by ${signal}`;
  const meaning = meaningOf(exit_code);
  return `exited with code ${exit_code}${meaning ? ` (${meaning})` : ""}`;
}
