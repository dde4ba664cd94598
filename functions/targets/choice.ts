import type { GitSettings, Settings, WordPressSettings } from "../platform/settings.js";

export type TargetChoice =
  { kind: "hosted" } | { kind: "git"; git: GitSettings } | { kind: "wordpress"; wordpress: WordPressSettings };

/** Which target the owner chose. No other code looks at that setting: it asks the target, or the target's needs. */
export function targetChoiceOf(settings: Settings): TargetChoice {
  const { git, wordpress } = settings.target ?? {};
  if (git) return { kind: "git", git };
  return wordpress ? { kind: "wordpress", wordpress } : { kind: "hosted" };
}
