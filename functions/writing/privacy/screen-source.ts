import type { Settings } from "../../platform/settings.js";
import { findCredentials, oncePerKey } from "./credentials.js";
import { findDetails } from "./details.js";
import { groundOfMatch, type LineMatch, type PrivacyFinding, toReport } from "./finding.js";
import { findMarks, findMarksInComments, isMarkedFolder, isMarkedName, MARKED } from "./marks.js";
import { maskedLine } from "./mask.js";
import { asShown } from "./shown.js";

export interface ScreenedSource {
  /** Its name, after any folders below the inbox. */
  path: string;
  text: string;
  margins: string;
  /** What its Markdown comments say, one a line. */
  comments?: string;
}

export type SourceFinding = PrivacyFinding & { isMark: boolean };

/** One part of a source, and how to say where a line of it is. */
interface Place {
  typed: string;
  findMarks(): Promise<LineMatch[]> | LineMatch[];
  describe(line: number): string;
  /** A comment is where a password may safely stand. */
  isLeftOut?: boolean;
}

function placesIn({ path, text, margins, comments = "" }: ScreenedSource): Place[] {
  const folders = path.split("/");
  const name = folders.pop() ?? "";
  const markIf = (isMarked: boolean, written: string, value: string) =>
    isMarked ? [{ kind: MARKED, line: 1, written, value }] : [];
  return [
    {
      typed: text,
      findMarks: () => findMarks(text, "text"),
      describe: (line) => `line ${line} of its text, as \`dawnpost read\` prints it`,
    },
    {
      typed: margins,
      findMarks: () => findMarks(margins, "margins"),
      describe: () => "a header, footer, signature, watermark, label or its front matter",
    },
    { typed: comments, findMarks: () => findMarksInComments(comments), describe: () => "a comment", isLeftOut: true },
    {
      typed: name,
      // A file that is set aside beside a namesake gets a number, which a release must not mind.
      findMarks: () => markIf(isMarkedName(name), name, `file ${name.replace(/( \(\d+\))+(?=\.\w+$|$)/, "")}`),
      describe: () => "its file name",
    },
    ...folders.map((folder) => ({
      typed: folder,
      findMarks: () => markIf(isMarkedFolder(folder), folder, `folder ${folder}`),
      describe: () => "the name of its folder, or of one that it came from",
    })),
  ];
}

const isMark = (kind: string) => kind.startsWith("marked");

function problemOf({ kind, isCertain }: LineMatch, where: string): string {
  if (isMark(kind)) return `The source is ${kind} in ${where}.`;
  const remedy = isCertain ? "Remove it, and replace it if it is still valid." : "If it is one, remove it.";
  return `The source holds ${kind} in ${where}. ${remedy}`;
}

/** The reasons why no model may see a source, but for those that its owner has overruled. Keys come first. */
export async function screenSource(
  source: ScreenedSource,
  settings: Settings,
  overruled: string[] = [],
): Promise<SourceFinding[]> {
  const findings: SourceFinding[] = [];
  for (const place of placesIn(source).filter(({ typed }) => typed)) {
    const shown = await asShown(place.typed);
    const credentials = await findCredentials(place.typed, shown);
    // A comment's credentials are no findings, but must still be masked in a quote.
    const reported = place.isLeftOut ? [] : oncePerKey(credentials);
    const matches = toReport([...reported, ...(await place.findMarks())], overruled);
    if (matches.length === 0) continue;

    const secrets = [...credentials, ...(await findDetails(shown, settings))];
    const lines = shown.split("\n");
    for (const match of matches) {
      findings.push({
        problem: problemOf(match, place.describe(match.line)),
        sentence: maskedLine(lines, match, secrets),
        ground: groundOfMatch(match),
        isMark: isMark(match.kind),
      });
    }
  }
  return findings.sort((a, b) => Number(a.ground !== undefined) - Number(b.ground !== undefined));
}
