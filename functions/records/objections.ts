import { getRecord, putRecord } from "../platform/records.js";
import type { Files } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import type { Draft } from "./draft.js";
import { type Refusal, reasonText } from "./refusal.js";

/** An article that was set aside only for what its owner may overrule. */
export type KeptArticle = Pick<
  Draft<"passed">,
  "article" | "withheld" | "findings" | "model" | "usage" | "repaired" | "removed"
>;

/** What a release of one exact content would overrule. It is filed by the hash of that content's bytes. */
export interface Objections {
  /** Of the reason that showed them to the owner. Beside any other reason they are out of date. */
  reason_sha256: string;
  /** This refusal's grounds, and those that were overruled on the way to it. */
  grounds: string[];
  /** True if nothing else stood in the way. */
  isOverrulable: boolean;
  /** A folder such as `Private` that the content came from. It stays marked until it is released. */
  markedFolder?: string;
  /** When it was set aside as thin. For a while it may then be joined with a later note. */
  thin_at?: string;
  /** A model would write other sentences next time, so a release publishes the ones that the owner was shown. */
  kept?: KeptArticle;
  /** Of the pictures and the brief that the kept article was written with. */
  companions_sha256?: string;
}

const keyOf = (sourceHash: string) => `evidence/objections/${sourceHash}.json`;

export const findObjections = async (files: Files, sourceHash: string): Promise<Objections | undefined> =>
  (await getRecord<Objections>(files, keyOf(sourceHash)))?.value;

/** What the owner was shown about this content in this reason. */
export async function objectionsShownIn(files: Files, sourceHash: string, reason: string) {
  const objections = await findObjections(files, sourceHash);
  return objections?.reason_sha256 === sha256(reason.trimEnd()) ? objections : undefined;
}

export async function saveObjections(
  files: Files,
  sourceHash: string,
  refusal: Refusal,
  {
    overruled = [],
    kept,
    companions_sha256,
    thin_at,
  }: { overruled?: string[] } & Pick<Objections, "kept" | "companions_sha256" | "thin_at">,
): Promise<void> {
  const grounds = [...new Set([...overruled, ...(refusal.grounds ?? [])])];
  if (grounds.length === 0) return;
  const objections: Objections = {
    reason_sha256: sha256(reasonText(refusal).trimEnd()),
    grounds,
    isOverrulable: refusal.isOverrulable ?? false,
    markedFolder: refusal.markedFolder,
    kept,
    companions_sha256,
    thin_at,
  };
  await putRecord(files, keyOf(sourceHash), objections);
}

export const removeObjections = (files: Files, sourceHash: string): Promise<void> => files.remove([keyOf(sourceHash)]);

/** The refused draft's article, if a release may publish it as it is. */
export function keptArticleOf(draft: Draft<"refused">): KeptArticle | undefined {
  const { article, withheld, findings, model, usage, repaired = false, removed, refusal, decision } = draft;
  const wasChecked = article && findings && model;
  if (!wasChecked || !refusal.isOverrulable) return undefined;
  // verbatim writes the same article again, for nothing.
  if (model === "verbatim") return undefined;
  // The owner's edit is part of their decision, which a release does not bring back.
  if (decision) return undefined;
  // The refusal must be about this article's findings, and not about its source or a repair that the writer declined.
  const areAllShown =
    findings.length > 0 && findings.every(({ ground }) => ground && refusal.grounds?.includes(ground));
  return areAllShown ? { article, withheld, findings, model, usage, repaired, removed } : undefined;
}
