import type { GitSettings, Settings } from "../platform/settings.js";

export type TargetChoice = { kind: "hosted" } | { kind: "git"; git: GitSettings };

/** Which target the owner chose. No other code looks at that setting: it asks the target, or the target's needs. */
export function targetChoiceOf(settings: Settings): TargetChoice {
  const git = settings.target?.git;
  return git ? { kind: "git", git } : { kind: "hosted" };
}
