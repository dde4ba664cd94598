import type { TargetNeeds } from "../access.js";

export const PASSWORD_SECRET = "wordpress-password";

const DELIVERIES = "evidence/wordpress/*";
const CATALOG = ".dawnpost/wordpress/*";

const recallDeliveries = { get: [DELIVERIES] };
const askWordPress = { secrets: [PASSWORD_SECRET], get: [DELIVERIES] };
const listPosts = { get: [CATALOG], put: [CATALOG] };

export const WORDPRESS_NEEDS: TargetNeeds = {
  hosting: false,
  survey: [askWordPress, listPosts],
  recallPosts: [],
  takenSlugs: [askWordPress, listPosts],
  build: [],
  deploy: [askWordPress, listPosts, { get: ["posts/*", "drafts/amendments/*"], put: [DELIVERIES], messages: true }],
  staging: [],
  addressOf: [recallDeliveries],
  whyNotLive: [askWordPress],
};
