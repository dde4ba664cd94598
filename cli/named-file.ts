import { readFileSync, statSync } from "node:fs";
import { UsageError } from "../functions/platform/errors.js";
import { utf8 } from "../functions/platform/text.js";

/** The text of a file named on the command line. */
export function readNamedFile(path: string): string {
  if (!statSync(path, { throwIfNoEntry: false })) throw new UsageError(`${path} does not exist.`);
  return utf8(readFileSync(path), path);
}
