import { nameOf } from "../inbox/queue.js";
import { inform } from "../platform/notify.js";
import { update } from "../platform/records.js";
import type { Platform } from "../platform/seams.js";
import { plural } from "../platform/text.js";
import type { SavedDraft } from "./draft.js";

const MAX_LINES = 20;

/** The sources set aside since the owner was last told. It is in the ledger, so that it outlives a run that fails. */
export interface Tally {
  count: number;
  thin: number;
  /** The first few, each with its reason's summary. */
  lines: string[];
  /** The latest draft, so that a repeated step counts it once. */
  last: string;
  /** The run that told the owner. */
  told_by?: string;
}

const change = ({ ledger }: Platform, how: (stored?: Tally) => Tally | undefined) =>
  update(ledger, "publisher", "set-aside", how);

export async function addToTally(platform: Platform, { key, run_id, source, refusal }: SavedDraft): Promise<void> {
  const last = `${run_id}/${key}`;
  await change(platform, (stored) => {
    if (stored?.last === last) return undefined;
    const { count = 0, thin = 0, lines = [] } = stored?.told_by ? {} : (stored ?? {});
    const more = [...lines, `${nameOf(source.key)}: ${refusal?.summary}`].slice(0, MAX_LINES);
    return { count: count + 1, thin: thin + Number(refusal?.thin === true), lines: more, last };
  });
}

/** The set-asides that this run answers for. */
export async function tallyOf({ ledger }: Platform, runId: string): Promise<Tally | undefined> {
  const tally = (await ledger.get<Tally>("publisher", "set-aside"))?.value;
  return (tally?.told_by ?? runId) === runId ? tally : undefined;
}

export async function tellOfTally(platform: Platform, runId: string, { count, lines, last }: Tally): Promise<void> {
  const body = `${lines.join("\n")}\n\nEach is in set-aside/, beside its full reason. Mend it and add it anew, or overrule the reason with: dawnpost release NAME ${platform.flag}`;
  await inform(platform, `set-aside/${last}`, `${plural(count, "source")} set aside`, body);
  await change(platform, (stored) => (stored?.last === last ? { ...stored, told_by: runId } : undefined));
}
