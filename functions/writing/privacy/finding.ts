import { sha256 } from "../../platform/text.js";

/** Something private, as one of the detectors saw it. */
export interface Match {
  /** What it is, to follow "holds" in a sentence. */
  kind: string;
  /** Its offset in the text that was searched. */
  at: number;
  /** As that text spells it. */
  written: string;
  /** What is the same in every spelling of it, such as a phone number's digits. */
  value: string;
  /** True if there is no doubt about it, so that the owner cannot overrule it. */
  isCertain?: boolean;
}

export interface LineMatch extends Omit<Match, "at"> {
  /** From 1. */
  line: number;
}

/** A reason not to publish. Its sentence belongs in private files, never in a message or a log. */
export interface PrivacyFinding {
  /** Quotes nothing. */
  problem: string;
  /** The line that it stands in, masked. */
  sentence: string;
  /** What the owner overrules by releasing the source. Unset if that cannot be done. */
  ground?: string;
}

/** A list of contacts has thousands. The owner is shown these, and a release overrules no others. */
const MAX_FINDINGS = 50;

/** Names a value that the owner may overrule, without repeating it. */
export const groundOf = (value: string): string => sha256(value).slice(0, 16);

/** Undefined for a match that no release overrules. */
export const groundOfMatch = ({ isCertain, value }: LineMatch): string | undefined =>
  isCertain ? undefined : groundOf(value);

/** Gives each match its line in `text`. The result is in the order of the text. */
export function withLines(matches: Match[], text: string): LineMatch[] {
  let line = 1;
  let lineEnd = text.indexOf("\n");
  return matches
    .toSorted((a, b) => a.at - b.at)
    .map(({ at, ...match }) => {
      while (lineEnd >= 0 && lineEnd < at) {
        line++;
        lineEnd = text.indexOf("\n", lineEnd + 1);
      }
      return { ...match, line };
    });
}

/** The matches that are still to be reported: each once a line, and those that cannot be overruled first. */
export function toReport<T extends LineMatch>(matches: T[], overruled: string[]): T[] {
  const released = new Set(overruled);
  const standing = matches.filter(({ isCertain, value }) => isCertain || !released.has(groundOf(value)));
  const distinct = new Map(standing.map((match) => [`${match.line} ${match.kind} ${match.value}`, match]));
  return [...distinct.values()]
    .sort((a, b) => Number(b.isCertain ?? false) - Number(a.isCertain ?? false) || a.line - b.line)
    .slice(0, MAX_FINDINGS);
}
