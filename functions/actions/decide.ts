import { visibleBody } from "../content/comments.js";
import { setAside, versionNow } from "../inbox/source.js";
import { UsageError } from "../platform/errors.js";
import type { Platform } from "../platform/seams.js";
import { oneLine } from "../platform/text.js";
import { iso } from "../platform/time.js";
import {
  articleOf,
  type Decision,
  describeFinding,
  fingerprintOf,
  publicTextOf,
  type SavedDraft,
  saveDraft,
  type Wording,
  wordingOf,
} from "../records/draft.js";
import { countDecision } from "../records/review-week.js";
import { targetOf } from "../targets/target.js";
import { addRule, asRule } from "../writing/rules.js";

const MAX_BODY = 200_000;

/** Does what follows from a draft's decision. It can be repeated, and Pick repeats it in case we die half way. */
export async function settleDecision(platform: Platform, draft: SavedDraft): Promise<void> {
  const { decision } = draft;
  if (!decision) return;
  await countDecision(platform, fingerprintOf(draft), decision.verdict === "approved");
  if (decision.verdict === "approved") return;
  await addRule(platform.files, decision.rule);
  if (draft.slug) await (await targetOf(platform)).unstage?.(draft.slug);
  if (!decision.retry) await setAside(platform.files, draft.source, `You rejected its article: ${decision.rule}`);
  await platform.files.remove([draft.key]);
}

/** The first decision stands. Repeating it is harmless, and another is refused. */
async function decide(platform: Platform, draft: SavedDraft, decision: Decision): Promise<void> {
  const essence = (made?: Decision) => JSON.stringify({ ...made, at: undefined });
  if (draft.decision && essence(draft.decision) !== essence(decision)) {
    throw new UsageError(`This draft has been ${draft.decision.verdict} already.`);
  }
  if (!draft.decision && !(await versionNow(platform.files, draft.source))) {
    throw new UsageError("This draft is void: its source was changed or removed. The next run writes a new one.");
  }
  const decided = draft.decision ? draft : await saveDraft(platform.files, draft, { stage: "decided", decision });
  await settleDecision(platform, decided);
}

async function checkedEdit(platform: Platform, draft: SavedDraft, typed: Wording): Promise<Wording | undefined> {
  const body = typed.body.replace(/\r\n?/g, "\n").trim();
  const edit = { title: oneLine(typed.title, 300), description: oneLine(typed.description, 1000), body };
  const original = wordingOf({ ...draft, decision: undefined });
  if (JSON.stringify(edit) === JSON.stringify({ ...original, body: original.body.trim() })) return undefined;
  if (!edit.title || !body) throw new UsageError("An article needs a title and some text.");
  if (body.length > MAX_BODY) throw new UsageError(`An article may have ${MAX_BODY} characters at most.`);
  visibleBody(body, (_offset, problem) => new UsageError(`In the text, ${problem}`));
  const { screenArticle } = await import("../writing/privacy/screen-article.js");
  const { findings } = await screenArticle(publicTextOf(edit, articleOf(draft).tags), platform.settings, draft);
  if (findings.length > 0) throw new UsageError(findings.map(describeFinding).join("\n"));
  return edit;
}

/** Records an approval and starts a run, whose id it returns. Throws UsageError with what the owner should change. */
export async function approve(platform: Platform, draft: SavedDraft, typed?: Wording): Promise<string> {
  const edit = typed && (await checkedEdit(platform, draft, typed));
  await decide(platform, draft, { verdict: "approved", at: iso(platform.now()), edit });
  return platform.executions.start("publish", {});
}

/** Records a rejection and adds `words` to the rules. Unless `retry` is set, the source is set aside. */
export async function reject(platform: Platform, draft: SavedDraft, words: string, retry: boolean): Promise<string> {
  const rule = asRule(words);
  if (!rule) throw new UsageError("Say in a few words what the next article should do differently.");
  await decide(platform, draft, { verdict: "rejected", at: iso(platform.now()), rule, retry });
  return rule;
}
