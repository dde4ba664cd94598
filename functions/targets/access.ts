/** What some work touches on AWS. The stack grants that and no more. */
export interface Access {
  /** Keys in the content bucket. */
  get?: string[];
  put?: string[];
  delete?: string[];
  /** Actions on the site bucket's objects. */
  site?: string[];
  /** Ledger groups that it changes, and those that it only reads. */
  ledger?: string[];
  ledgerRead?: string[];
  /** Ledger groups that it lists. */
  ledgerQuery?: string[];
  /** Names under `secrets/`. */
  secrets?: string[];
  messages?: boolean;
  /** It clears the CDN. */
  invalidates?: boolean;
}

/** What a deployment must provide for a target, by the target's method that needs it. */
export interface TargetNeeds {
  /** A site bucket, with a CDN in front of it. */
  hosting: boolean;
  survey: Access[];
  recallPosts: Access[];
  takenSlugs: Access[];
  build: Access[];
  deploy: Access[];
  staging: Access[];
  /** These two are only for a host that assigns addresses. */
  addressOf?: Access[];
  whyNotLive?: Access[];
}
