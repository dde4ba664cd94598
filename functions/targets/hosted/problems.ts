import { UsageError } from "../../platform/errors.js";
import { plural } from "../../platform/text.js";
import type { FileProblem } from "../target.js";

export const SAYS_SEVERAL_ARE_BROKEN = /\d+ files cannot be published\./;

export const brokenAmong = (problems: FileProblem[]): string[] =>
  problems.filter(({ kind }) => kind === "broken").map(({ text }) => text);

/** For the owner's `build`, which stops at a broken file where a run goes on. */
export function requireNoBrokenFiles(problems: FileProblem[]): void {
  const broken = brokenAmong(problems);
  if (broken.length === 0) return;
  const opening = broken.length > 1 ? `${plural(broken.length, "file")} cannot be published.\n` : "";
  throw new UsageError(opening + broken.join("\n"));
}
