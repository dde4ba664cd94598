// Step Functions matches on an error's name, so each class sets its own: a minifier renames classes.

/** Wrong usage or settings. The message names the setting and the remedy. The CLI exits 2. */
export class UsageError extends Error {
  override name = "UsageError";
}

/** A fault that may pass. The state machine retries the step. */
export class TransientError extends Error {
  override name = "TransientError";
}

/** A source that cannot become a post. The message is the reason shown to the owner, and says what to do. */
export class UnusableSourceError extends Error {
  override name = "UnusableSourceError";
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message || codeOf(error) || error.name : String(error);

export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;
