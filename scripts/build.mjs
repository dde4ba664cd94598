// Builds dist/: the Lambda bundles, the CLI, the constructs with their types, and the state machines for the local runner.
import { execFileSync } from "node:child_process";
import { chmodSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { noticesFor } from "./notices.mjs";
import { buildPictureLibrary, withWasmSharp } from "./picture-library.mjs";
import { defineRendererFingerprint } from "./renderer-fingerprint.mjs";

const root = resolve(import.meta.dirname, "..");
const define = await defineRendererFingerprint(root);

const bundle = (options) =>
  build({
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    platform: "node",
    target: "node20",
    mainFields: ["module", "main"],
    define,
    // Some bundled libraries still call require.
    banner: { js: 'import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);' },
    metafile: true,
    logLevel: "error",
    ...options,
  });

/** The local runner gives every task a handler and runs a definition that tests have validated, so these never load. */
const withoutRemoteParts = {
  name: "without-remote-parts",
  setup(esbuild) {
    const filter = /^(@aws-sdk\/(client-lambda|credential-providers)|asl-validator)$/;
    esbuild.onResolve({ filter }, ({ path }) => ({ path, namespace: "unused" }));
    esbuild.onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "module.exports = {}" }));
  },
};

function bundleLambdas() {
  return bundle({
    entryPoints: readdirSync("functions/lambda").map((name) => `functions/lambda/${name}`),
    outdir: "dist/lambda",
    outExtension: { ".js": ".mjs" },
    plugins: [withWasmSharp],
  });
}

async function bundleCli() {
  const plugins = [withoutRemoteParts, withWasmSharp];
  await bundle({ entryPoints: { main: "cli/launch.ts" }, outdir: "dist/cli", banner: {} });
  chmodSync("dist/cli/main.js", 0o755);
  const entryPoints = { whole: "cli/main.ts", "reading-thread": "functions/targets/hosted/reading-thread.ts" };
  return bundle({ entryPoints, outdir: "dist/cli", plugins });
}

/** Leaves out what the CLI loads on demand for other commands, for a deployment and for the site's jobs. */
const withOnlyOwnCommands = {
  name: "with-only-own-commands",
  setup(esbuild) {
    const filter = /\/(commands\/\w+|pipeline\/.+|aws-home|dry-run)\.js$/;
    esbuild.onResolve({ filter }, ({ path, kind }) => {
      const isLeftOut = kind === "dynamic-import" && !path.endsWith("commands/run.js");
      return isLeftOut ? { path, external: true } : undefined;
    });
  },
};

/** See cli/launch.ts. CommonJS loads Node's own modules faster, too. */
function bundleOwnCommandRun() {
  return bundle({
    entryPoints: ["cli/main.ts"],
    outfile: "dist/cli/own-command.cjs",
    format: "cjs",
    splitting: false,
    banner: {},
    define: { ...define, "import.meta.url": "__filename" },
    plugins: [withOnlyOwnCommands, withoutRemoteParts],
  });
}

/** Users bundle this one again, perhaps as CommonJS, so it is plain CommonJS with no banner. */
function bundleJobLibrary() {
  return bundle({
    entryPoints: ["functions/jobs/index.ts"],
    outfile: "dist/job/index.cjs",
    format: "cjs",
    splitting: false,
    banner: {},
  });
}

function bundleConstructs() {
  return bundle({
    entryPoints: ["infra/index.ts", "infra/app.ts", "infra/definitions.ts"],
    outdir: "dist/infra",
    external: ["aws-cdk-lib", "constructs"],
    minify: false,
  });
}

/** The local runner uses the state machines that AWS would get, so they are taken from a stack. It needs the bundles. */
async function writeStateMachines() {
  const { App } = await import("aws-cdk-lib");
  const { DawnpostStack } = await import("../dist/infra/index.js");
  const { definitionsIn } = await import("../dist/infra/definitions.js");
  const outdir = mkdtempSync(join(tmpdir(), "dawnpost-build-"));
  const settings = { site: { title: "Local" }, alerts: "off" };
  const stack = new DawnpostStack(new App({ outdir }), "Local", { environmentName: "local", settings });
  writeFileSync("dist/machines.json", JSON.stringify(definitionsIn(stack)));
  writeFileSync("dist/command-machines.json", JSON.stringify(definitionsIn(await commandStack(outdir))));
  rmSync(outdir, { recursive: true });
}

/** Two jobs with every state that a command can need. The runner puts in each command's own timeout and retries. */
async function commandStack(outdir) {
  const { App, Duration, Stack, aws_lambda: lambda } = await import("aws-cdk-lib");
  const { JobMonitor, ScheduledJob } = await import("../dist/infra/index.js");
  const stack = new Stack(new App({ outdir }), "Commands");
  const standIn = lambda.Function.fromFunctionName(stack, "Command", "command");
  const shared = {
    monitor: new JobMonitor(stack, "Monitor", { environmentName: "local", alerts: "off" }),
    schedule: { every: Duration.hours(1), from: "start" },
    handler: standIn,
    expectedDuration: Duration.minutes(1),
    idempotent: true,
  };
  new ScheduledJob(stack, "Plain", { ...shared, name: "plain" });
  new ScheduledJob(stack, "Verified", { ...shared, name: "verified", verify: standIn });
  return stack;
}

function writeTypeDeclarations() {
  const flags = ["--declaration", "--emitDeclarationOnly", "--noCheck", "--outDir", "dist/types"];
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", ...flags], { stdio: "inherit" });
}

process.chdir(root);
rmSync("dist", { recursive: true, force: true });

const bundles = await Promise.all([
  bundleLambdas(),
  buildPictureLibrary(),
  bundleCli(),
  bundleOwnCommandRun(),
  bundleJobLibrary(),
  bundleConstructs(),
]);
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", noticesFor(bundles.map(({ metafile }) => metafile)));
await writeStateMachines();
writeTypeDeclarations();
