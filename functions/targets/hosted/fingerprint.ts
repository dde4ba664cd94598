/** Filled in by scripts/build.mjs, and for tests by vitest.config.ts. See scripts/renderer-fingerprint.mjs. */
declare const RENDERER_FINGERPRINT: string;

/** A hash of all code that reads posts and renders the site. What other code cached or rendered may be stale. */
export const rendererFingerprint = (): string => RENDERER_FINGERPRINT;
