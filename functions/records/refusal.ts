import type { Finding } from "../writing/writer.js";

/** Why a source is set aside. */
export interface Refusal {
  /** One line that quotes nothing of the source, since it goes into messages. */
  summary: string;
  /** These may quote it, and go only into the reason file. */
  details?: string[];
  thin?: boolean;
  /** True if it comes from the writer or from the checks of its article, where the source may not be at fault. */
  isVerdict?: boolean;
  /** What a release of the source would overrule. */
  grounds?: string[];
  /** True if nothing else stood in the way. */
  isOverrulable?: boolean;
  /** A folder such as `Private` that the source came from. */
  markedFolder?: string;
}

export const THIN = "It is too thin for an article. Add to it, or join it with another source.";

export const describeFinding = ({ sentence, problem }: Finding): string =>
  sentence ? `"${sentence}"\n  ${problem}` : problem;

export const refusalFor = (summary: string, findings: Finding[]): Refusal => ({
  summary,
  isVerdict: true,
  details: findings.map(describeFinding),
  grounds: findings.flatMap(({ ground }) => ground ?? []),
  isOverrulable: findings.every(({ ground }) => ground),
});

export const refusalAsDuplicate = (slug: string): Refusal => ({
  summary: `It is a duplicate: this text was already used for the post "${slug}". Remove the copy.`,
});

/** The grounds for taking a source as one that was used. Whoever overrules one of them wants it used again. */
export const REPEATS = { edited: "edited", inDone: "in done", revision: "revision" };

export const mayRepeat = (overruled: string[] = []): boolean =>
  Object.values(REPEATS).some((ground) => overruled.includes(ground));

export const howToCorrect = (slug: string, flag: string): string[] => [
  `To bring the change in, edit a copy of the post and run: dawnpost correct ${slug} --file FILE --note TEXT ${flag}`,
  "A release makes a second post of it.",
];

export const refusalAsEdited = (slug: string, flag: string): Refusal => ({
  summary: `It was changed after it had become the post "${slug}", which still has the earlier text. Use "dawnpost correct ${slug}" or "dawnpost retract ${slug}".`,
  details: howToCorrect(slug, flag),
  grounds: [REPEATS.edited],
  isOverrulable: true,
});

export const HOW_TO_RELEASE =
  'Mend the file and add it again. Or, if it may be published as it is, use "dawnpost release".';

/** The text of the reason file. */
export function reasonText({ summary, details = [], isOverrulable, grounds }: Refusal): string {
  // No mending helps a repeat, and its details say what a release does.
  const advice = isOverrulable && !grounds?.includes(REPEATS.revision) ? [HOW_TO_RELEASE] : [];
  return [summary, ...details, ...advice].join("\n\n");
}
