import { defineConfig } from "vitest/config";
import { defineRendererFingerprint } from "./scripts/renderer-fingerprint.mjs";

const define = await defineRendererFingerprint(import.meta.dirname);
const shared = { setupFiles: ["test/support/setup.ts"], testTimeout: 60_000, hookTimeout: 120_000 };

// Vitest empties the `define` that it is given, so each project needs a copy.
const project = (test: object) => ({ define: { ...define }, test: { ...shared, ...test } });

/** They need only npm too, but play many days or start many processes. */
const LONG = [
  "test/{owner,commands,faults}/**/*.test.ts",
  "test/cli/{commands,reruns}.test.ts",
  "test/privacy/{release,runs}.test.ts",
  "test/jobs/year.test.ts",
  "test/writing/evaluate.test.ts",
];

export default defineConfig({
  test: {
    maxWorkers: 2,
    globalSetup: "test/support/build.ts",
    projects: [
      project({ name: "npm", include: ["test/**/*.test.ts"], exclude: ["test/programs/**", ...LONG] }),
      project({ name: "long", include: LONG }),
      // These need programs that npm does not install; .ci/run provides them.
      project({ name: "programs", include: ["test/programs/**/*.test.ts"], testTimeout: 300_000 }),
    ],
  },
});
