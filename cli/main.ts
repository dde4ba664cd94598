import { CommanderError } from "commander";
import { messageOf, UsageError } from "../functions/platform/errors.js";
import { program } from "./program.js";
import { tell } from "./terminal.js";

// The SDK is bundled, so its notice about future releases and Node 20 is not the user's concern.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";
// A reader such as `head` may leave early. The work goes on.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

function fail(error: unknown): void {
  if (error instanceof CommanderError) process.exitCode = error.exitCode && 2;
  else {
    tell(messageOf(error));
    process.exitCode = error instanceof UsageError ? 2 : 1;
  }
}

// Work that is left waiting for nothing must not pass for a success.
const UNFINISHED = 13;
let hasFinished = false;
process.on("exit", () => {
  if (!hasFinished) process.exitCode ||= UNFINISHED;
});

// No top-level await, as this is also built as CommonJS.
program()
  .parseAsync()
  .catch(fail)
  .finally(() => {
    hasFinished = true;
  });
