import type { JobPlatform, Platform } from "../../platform/seams.js";

/** The parts of the platform that building the site needs. */
export type Site = JobPlatform & Pick<Platform, "settings" | "files" | "publicFiles" | "publicDir" | "invalidate">;

/** How many files are read or written at once. It is under the 50 sockets of the AWS SDK's default agent. */
export const CONCURRENCY = 48;
