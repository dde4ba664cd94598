import type { Platform } from "../platform/seams.js";
import { targetChoiceOf } from "./choice.js";
import type { Target, TargetNotes } from "./target.js";

/** The site's target. Only that one's code is loaded. */
export async function openTarget(platform: Platform, notes: TargetNotes = {}): Promise<Target> {
  const choice = targetChoiceOf(platform.settings);
  switch (choice.kind) {
    case "hosted":
      return (await import("./hosted/target.js")).hostedTarget(platform, notes);
    case "git":
      return (await import("./git/target.js")).gitTarget(platform, choice.git);
    case "wordpress":
      return (await import("./wordpress/target.js")).wordpressTarget(platform, choice.wordpress);
  }
}
