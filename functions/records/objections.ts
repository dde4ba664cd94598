import { getRecord, putRecord } from "../platform/records.js";
import type { Files } from "../platform/seams.js";
import type { Draft, Refusal } from "./draft.js";

/** An article that was set aside only for what its owner may overrule. */
export type KeptArticle = Pick<Draft, "article" | "withheld" | "findings" | "model" | "usage" | "repaired">;

/** What has been held against one exact content, filed by the hash of its bytes. */
export interface Objections {
  /** The grounds of the latest refusal, as the owner was shown them. */
  grounds: string[];
  /** True if there was no other reason. */
  isOverrulable: boolean;
  /** The grounds that the owner has overruled so far. */
  overruled: string[];
  /** A model would write other sentences next time, so a release publishes the ones that the owner was shown. */
  kept?: KeptArticle;
}

const keyOf = (sourceHash: string) => `evidence/objections/${sourceHash}.json`;

export const findObjections = async (files: Files, sourceHash: string): Promise<Objections | undefined> =>
  (await getRecord<Objections>(files, keyOf(sourceHash)))?.value;

export async function saveObjections(files: Files, sourceHash: string, objections: Objections): Promise<void> {
  await putRecord(files, keyOf(sourceHash), objections);
}

/** Notes what a release of this content would overrule. */
export async function noteRefusal(files: Files, sourceHash: string, refusal: Refusal, kept?: KeptArticle) {
  const { grounds = [], isOverrulable = false } = refusal;
  const earlier = await findObjections(files, sourceHash);
  if (!earlier && grounds.length === 0) return;
  await saveObjections(files, sourceHash, { grounds, isOverrulable, overruled: earlier?.overruled ?? [], kept });
}

export function keptArticleOf(draft: Draft): KeptArticle | undefined {
  const { article, withheld, findings, model, usage, repaired, refusal, decision } = draft;
  // The writer's own refusal of a repair leaves the flawed article in the draft.
  const wasChecked = findings?.every(({ ground }) => ground && refusal?.grounds?.includes(ground));
  const isWorthKeeping = article && model !== "verbatim" && refusal?.isOverrulable && wasChecked && !decision;
  return isWorthKeeping ? { article, withheld, findings, model, usage, repaired } : undefined;
}

/** The text of a reason file. Its first line quotes nothing, since it goes into messages. */
export function reasonText({ summary, details = [], isOverrulable }: Refusal): string {
  const advice = 'Mend the file and add it again. Or, if it may be published as it is, use "dawnpost release".';
  return [summary, ...details, ...(isOverrulable ? [advice] : [])].join("\n\n");
}
