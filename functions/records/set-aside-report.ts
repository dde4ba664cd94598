import { nameOf } from "../inbox/queue.js";
import { update } from "../platform/records.js";
import type { Platform } from "../platform/seams.js";
import type { SavedDraft } from "./draft.js";

const MAX_LINES = 20;

/** The sources set aside since the owner was last told. It is in the ledger, so that it outlives a run that fails. */
export interface SetAsideReport {
  count: number;
  /** How many of them were thin. */
  thin: number;
  /** The first few, each with its reason's summary. */
  lines: string[];
  /** The latest draft, so that a repeated step counts it once. */
  last: string;
  /** The run that told the owner. The next set-aside starts a new report. */
  told_by?: string;
}

const changeReport = ({ ledger }: Platform, change: (stored?: SetAsideReport) => SetAsideReport | undefined) =>
  update(ledger, "publisher", "set-aside", change);

const idOf = ({ run_id, key }: SavedDraft) => `${run_id}/${key}`;
const lineFor = (key: string, { refusal }: SavedDraft<"refused">) => `${nameOf(key)}: ${refusal.summary}`;

/** Call it before the source is moved, so that no crash leaves a set-aside untold. */
export async function addToReport(platform: Platform, draft: SavedDraft<"refused">): Promise<void> {
  await changeReport(platform, (stored) => {
    if (stored?.last === idOf(draft)) return undefined;
    const untold = stored && !stored.told_by ? stored : { count: 0, thin: 0, lines: [] };
    return {
      count: untold.count + 1,
      thin: untold.thin + (draft.refusal.thin ? 1 : 0),
      lines: [...untold.lines, lineFor(draft.source.key, draft)].slice(0, MAX_LINES),
      last: idOf(draft),
    };
  });
}

/** A source whose name was taken in `set-aside/` got another, and the owner needs that one to release it. */
export async function renameInReport(platform: Platform, draft: SavedDraft<"refused">, key: string): Promise<void> {
  if (nameOf(key) === nameOf(draft.source.key)) return;
  await changeReport(platform, (stored) => {
    if (stored?.last !== idOf(draft) || stored.count > MAX_LINES) return undefined;
    return { ...stored, lines: stored.lines.with(-1, lineFor(key, draft)) };
  });
}

/** For a source that turned out to stay in the inbox. */
export async function takeOutOfReport(platform: Platform, draft: SavedDraft<"refused">, runId: string): Promise<void> {
  await changeReport(platform, (stored) => {
    if (stored?.last !== idOf(draft)) return undefined;
    const count = stored.count - 1;
    const thin = stored.thin - (draft.refusal.thin ? 1 : 0);
    // `last` also keeps the notice from going out twice, so it must differ from that of any earlier report.
    return { count, thin, lines: stored.lines.slice(0, count), last: `${runId}/taken out` };
  });
}

/** The report that this run answers for: one that nobody has sent, or that it has sent itself. */
export async function reportFor({ ledger }: Platform, runId: string): Promise<SetAsideReport | undefined> {
  const report = (await ledger.get<SetAsideReport>("publisher", "set-aside"))?.value;
  if (!report || report.count === 0) return undefined;
  return report.told_by === undefined || report.told_by === runId ? report : undefined;
}

export async function markReportTold(platform: Platform, { last }: SetAsideReport, runId: string): Promise<void> {
  await changeReport(platform, (stored) => (stored?.last === last ? { ...stored, told_by: runId } : undefined));
}
