import type { Settings } from "../../platform/settings.js";
import { findCredentials, oncePerKey } from "./credentials.js";
import { findDetails } from "./details.js";
import { groundOfMatch, type LineMatch, type PrivacyFinding, toReport, withLines } from "./finding.js";
import { masked, maskedLine } from "./mask.js";
import { allowedNames, findNames, type HiddenName } from "./names.js";
import { asShown } from "./shown.js";

/** What is known of the source behind an article. */
export interface Background {
  /** The names that its writer withheld. */
  withheld?: HiddenName[];
  /** The grounds that its owner overruled by releasing it. */
  overruled?: string[];
}

export interface Screening {
  findings: PrivacyFinding[];
  /** The same, with one for each line that has it. Lines count from 1. */
  findingsByLine: (PrivacyFinding & { line: number })[];
  /** Masks what was found, in another check's words about the same article. */
  mask(text: string): string;
}

/** Enough of a name for the owner to know whose it is. */
const hintFor = ({ kind, written }: LineMatch) => (kind.includes("withheld") ? ` (${[...written][0]}…)` : "");

function remedyFor({ kind }: LineMatch): string {
  if (kind.includes("credential")) return "Remove it, and replace it if it is still valid.";
  if (kind.includes("privacy.never")) return "Leave it out.";
  return "Leave it out, or list it under privacy.public in dawnpost.yaml.";
}

/** Searches all that a reader would see for credentials, contact and bank details, and names that must stay out. */
export async function screenArticle(
  typed: string,
  settings: Settings,
  { withheld = [], overruled = [] }: Background = {},
): Promise<Screening> {
  const shown = await asShown(typed);
  const credentials = await findCredentials(typed, shown);
  const names = findNames(shown, { withheld, never: settings.privacy.never, allowed: allowedNames(settings) });
  const others = [...(await findDetails(shown, settings)), ...withLines(names, shown)];
  const secrets = [...credentials, ...others];

  const lines = shown.split("\n");
  const findingsByLine = toReport([...oncePerKey(credentials), ...others], overruled).map((match) => ({
    line: match.line,
    problem: `It holds ${match.kind}${hintFor(match)}. ${remedyFor(match)}`,
    sentence: maskedLine(lines, match, secrets),
    ground: groundOfMatch(match),
  }));
  // A description often repeats the opening line.
  const distinct = new Map(findingsByLine.map(({ line, ...finding }) => [JSON.stringify(finding), finding]));
  return { findings: [...distinct.values()], findingsByLine, mask: (text) => masked(text, secrets) };
}
