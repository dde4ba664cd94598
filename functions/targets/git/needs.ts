import type { GitSettings } from "../../platform/settings.js";
import type { TargetNeeds } from "../access.js";

export const TOKEN_SECRET = "git-token";

export function gitNeeds({ stagingBranch }: GitSettings): TargetNeeds {
  const repository = { secrets: [TOKEN_SECRET] };
  return {
    hosting: false,
    survey: [repository],
    recallPosts: [],
    takenSlugs: [repository],
    build: [],
    deploy: [repository, { get: ["posts/*", "evidence/pushed/*"], put: ["posts/*", "evidence/pushed/*"] }],
    staging: stagingBranch ? [repository] : [],
  };
}
