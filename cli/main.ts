#!/usr/bin/env node
import { CommanderError } from "commander";
import { messageOf, UsageError } from "../functions/platform/errors.js";
import { program } from "./program.js";
import { tell } from "./terminal.js";

// The SDK is bundled, so its notice about future releases and Node 20 is not the user's concern.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";
// A reader such as `head` may leave early. The work goes on.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

try {
  await program().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode && 2;
  else {
    tell(messageOf(error));
    process.exitCode = error instanceof UsageError ? 2 : 1;
  }
}
