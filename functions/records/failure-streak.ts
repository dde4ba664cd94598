import { countWords } from "../content/count-words.js";
import { update } from "../platform/records.js";
import type { Platform } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import { GROUNDS } from "../writing/contract.js";
import type { Draft } from "./draft.js";

// A bad model, rule or setting fails every source, and each failure looks like the source's fault. So the failures
// since the last article that passed are kept, and when they look alike, no more sources are set aside.

export const FAILURES_THAT_STOP = 3;
/** Shorter sources than these often fail by their own fault. */
const SIZEABLE_WORDS = { thin: 100, other: 50 };
/** These two keep the ledger entry small. */
const MAX_FAILURES = 100;
const MAX_SYMPTOMS = 10;

interface Failure {
  /** The source's key, and the hash of its bytes. */
  key: string;
  sha256?: string;
  /** Hashes of what went wrong. Failures are alike if they share one. A short source has none. */
  symptoms: string[];
  run_id: string;
  /** True if the source stayed in the inbox. */
  isKept: boolean;
}

export interface FailureStreak {
  /** Since the last article that passed, the latest last. */
  failures: Failure[];
  /** The reason that the sources were given, once enough of them have failed alike. */
  stoppedBy?: string;
  /** Hashes of sources that were kept until an article passed. If one fails again, the fault is its own. */
  lastChances?: string[];
}

const NO_FAILURES: FailureStreak = { failures: [] };

const changeStreak = ({ ledger }: Platform, change: (stored: FailureStreak) => FailureStreak | undefined) =>
  update<FailureStreak>(ledger, "publisher", "failure-streak", (stored) => change(stored ?? NO_FAILURES));

export const readStreak = async ({ ledger }: Platform): Promise<FailureStreak> =>
  (await ledger.get<FailureStreak>("publisher", "failure-streak"))?.value ?? NO_FAILURES;

function symptomsOf({ text = "", refusal, model, findings = [] }: Draft<"refused">): string[] {
  const sizeable = refusal.thin ? SIZEABLE_WORDS.thin : SIZEABLE_WORDS.other;
  if (countWords(text, sizeable) < sizeable) return [];
  if (model !== "verbatim") return [refusal.summary];
  // With no model to suspect, only the very same finding points at a setting.
  const suspicious = findings.filter(({ ground }) => ground !== GROUNDS.draft);
  return [...new Set(suspicious.map(({ ground, problem }) => ground ?? problem))].slice(0, MAX_SYMPTOMS);
}

/** Records that the writer or the checks refused a source, and says whether it must stay in the inbox. */
export async function recordFailure(
  platform: Platform,
  draft: Draft<"refused">,
  runId: string,
): Promise<"keep" | "set aside"> {
  const { key, sha256: hash } = draft.source;
  const symptoms = symptomsOf(draft).map((symptom) => sha256(symptom).slice(0, 8));
  const isThisSource = (failure: Failure) => failure.key === key && failure.sha256 === hash;

  const streak = await changeStreak(platform, (stored) => {
    if (hash && stored.lastChances?.includes(hash)) return undefined;
    const earlier = stored.failures.filter((failure) => !isThisSource(failure));
    const timesSeen = (symptom: string) => earlier.filter((failure) => failure.symptoms.includes(symptom)).length + 1;
    const isOneTooMany = symptoms.some((symptom) => timesSeen(symptom) >= FAILURES_THAT_STOP);
    const stoppedBy = stored.stoppedBy ?? (isOneTooMany ? draft.refusal.summary : undefined);
    const failure = { key, sha256: hash, symptoms, run_id: runId, isKept: stoppedBy !== undefined };
    return { ...stored, stoppedBy, failures: [...earlier, failure].slice(-MAX_FAILURES) };
  });
  return streak?.failures.find(isThisSource)?.isKept ? "keep" : "set aside";
}

/** An article has passed, so the model and the rules can be met. */
export async function endStreak(platform: Platform): Promise<void> {
  await changeStreak(platform, ({ failures, lastChances = [] }) => {
    if (failures.length === 0) return undefined;
    const kept = failures.flatMap(({ isKept, sha256: hash }) => (isKept && hash ? [hash] : []));
    return { failures: [], lastChances: [...lastChances, ...kept].slice(-MAX_FAILURES) };
  });
}
