import type { TargetNeeds } from "../access.js";

const readCatalog = { get: ["posts/*", "pages/*", ".dawnpost/site/*"] };
const survey = [readCatalog, { get: ["theme/*"], site: ["s3:GetObject"] }];
const writeCaches = { put: [".dawnpost/site/*"] };
/** The owner is told of what cannot be published, and of what is removed. */
const writeSite = { site: ["s3:PutObject", "s3:DeleteObject"], invalidates: true, messages: true };

export const HOSTED_NEEDS: TargetNeeds = {
  hosting: true,
  survey,
  recallPosts: [{ get: [".dawnpost/site/*"] }],
  takenSlugs: [readCatalog],
  build: [...survey, writeCaches],
  deploy: [...survey, { get: ["static/*"] }, writeCaches, writeSite],
  staging: [],
};
