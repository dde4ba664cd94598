import type { Settings } from "../platform/settings.js";
import type { TargetNeeds } from "./access.js";
import { targetChoiceOf } from "./choice.js";
import { gitNeeds } from "./git/needs.js";
import { HOSTED_NEEDS } from "./hosted/needs.js";
import { WORDPRESS_NEEDS } from "./wordpress/needs.js";

/** For the stack. It is apart from `openTarget`, so that the CDK constructs are bundled without any target's code. */
export function targetNeedsOf(settings: Settings): TargetNeeds {
  const choice = targetChoiceOf(settings);
  switch (choice.kind) {
    case "hosted":
      return HOSTED_NEEDS;
    case "git":
      return gitNeeds(choice.git);
    case "wordpress":
      return WORDPRESS_NEEDS;
  }
}
