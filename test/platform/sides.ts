import { fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { S3 } from "@aws-sdk/client-s3";
import { buildSync } from "esbuild";
import { onTestFinished } from "vitest";
import { BucketFiles } from "../../functions/platform/aws/bucket-files.js";
import { scratch } from "../support/scratch.js";

/** Lets the next request that matches land, and drops its reply. Settles once that has happened. */
export const loseReply = (endpoint, matches) =>
  new Promise((lost) => {
    const before = endpoint.intercept;
    endpoint.intercept = async (request, pass) => {
      if (!matches(request)) return pass();
      endpoint.intercept = before;
      await pass();
      lost(request);
    };
  });

/** The bucket "content" at an endpoint, as the Files contract takes it. */
export const bucketAt = (endpoint) => ({
  files: new BucketFiles(new S3(), "content"),
  addFolder: (Key) => new S3().putObject({ Bucket: "content", Key, Body: new Uint8Array() }),
  loseReply: (method) => loseReply(endpoint, (request) => request.method === method),
});

/** Starts processes that run `source`, which can import the project's TypeScript, and waits for a message from each. */
export async function startProcesses(count, source) {
  const outfile = join(scratch(), "process.mjs");
  const stdin = { contents: source, resolveDir: "functions/platform" };
  buildSync({ stdin, outfile, bundle: true, platform: "node", format: "esm" });
  return Promise.all(
    Array.from({ length: count }, async () => {
      const child = fork(outfile, { execArgv: [] });
      onTestFinished(() => void child.kill("SIGKILL"));
      const [said] = await once(child, "message");
      return Object.assign(child, { said });
    }),
  );
}
