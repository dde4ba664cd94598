import { hash } from "node:crypto";
import { build } from "esbuild";

/** Everything that reads posts or renders the hosted site is imported from here, directly or not. */
const ENTRY_POINT = "functions/targets/hosted/build.ts";

/** The `define` option that gives the code the script of its search page. */
async function defineSearchScript(root) {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: ["functions/targets/hosted/search/page.ts"],
    bundle: true,
    format: "esm",
    minify: true,
    tsconfigRaw: {},
    write: false,
    logLevel: "error",
  });
  return { SEARCH_SCRIPT: JSON.stringify(outputFiles[0].text) };
}

/**
 * A hash of the code that builds the hosted site, with its libraries, in the checkout at `root`.
 * It hashes a bundle of its own, since the CLI's and Lambda's bundles each minify that code differently.
 */
export async function fingerprintRenderer(root) {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: [ENTRY_POINT],
    bundle: true,
    format: "esm",
    platform: "node",
    mainFields: ["module", "main"],
    // It only cleans pictures, and which of its packages are installed depends on the machine.
    external: ["sharp"],
    define: await defineSearchScript(root),
    // Minifying drops comments and file paths, so neither changes the hash.
    minify: true,
    legalComments: "none",
    // esbuild ignores tsconfig.json in a checkout below node_modules, so it is ignored everywhere.
    tsconfigRaw: {},
    write: false,
    logLevel: "error",
  });
  return hash("sha256", outputFiles[0].contents);
}

/** The `define` option, for esbuild or Vitest, that gives the code its fingerprint and that script. */
export async function defineRendererFingerprint(root) {
  return { ...(await defineSearchScript(root)), RENDERER_FINGERPRINT: JSON.stringify(await fingerprintRenderer(root)) };
}
