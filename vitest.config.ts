import { defineConfig } from "vitest/config";
import { defineRendererFingerprint } from "./scripts/renderer-fingerprint.mjs";

const define = await defineRendererFingerprint(import.meta.dirname);
const shared = { setupFiles: ["test/support/setup.ts"], testTimeout: 60_000, hookTimeout: 120_000 };

// Vitest empties the `define` that it is given, so each project needs a copy.
const project = (test: object) => ({ define: { ...define }, test: { ...shared, ...test } });

export default defineConfig({
  test: {
    maxWorkers: 2,
    globalSetup: "test/support/build.ts",
    projects: [
      project({ name: "npm", include: ["test/**/*.test.ts"], exclude: ["test/programs/**"] }),
      // These need programs that npm does not install; .ci/run provides them.
      project({ name: "programs", include: ["test/programs/**/*.test.ts"], testTimeout: 300_000 }),
    ],
  },
});
