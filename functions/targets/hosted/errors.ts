import { UnreadableFileError } from "../../platform/errors.js";

/** A post, page or picture is no longer as it was when the snapshot was taken. */
export class SourceChangedError extends Error {
  override name = "SourceChangedError";
  constructor(key: string) {
    super(`${key} changed while the site was being built. Build it again.`);
  }
}

/** A post or page cannot be read as one. The message names the file. */
export class BrokenFileError extends Error {
  override name = "BrokenFileError";
  constructor(
    message: string,
    /** True if the file seems to say that it must not be published. */
    readonly looksPrivate = false,
  ) {
    super(message);
  }
}

/** A file that may not be read is passed over as a broken one is. */
export function brokenIfUnreadable(error: unknown): never {
  throw error instanceof UnreadableFileError ? new BrokenFileError(error.message) : error;
}

export function undefinedIfUnreadable(error: unknown): undefined {
  if (!(error instanceof UnreadableFileError)) throw error;
}
