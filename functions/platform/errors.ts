import { describeObstacle, type Obstacle } from "./obstacles.js";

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

/** A file or folder that is there and cannot be read. A folder's key ends in `/`. */
export class UnreadableFileError extends Error {
  override name = "UnreadableFileError";

  constructor(
    readonly key: string,
    readonly obstacle: Obstacle,
    options?: ErrorOptions,
  ) {
    super(describeObstacle(key, obstacle), options);
  }
}

/** A file that stays where it is, because it or the place that it should go to is out of dawnpost's reach. */
export class UnmovableFileError extends Error {
  override name = "UnmovableFileError";

  constructor(from: string, to: string, options?: ErrorOptions) {
    super(
      `${from} cannot be moved to ${to}. Let dawnpost read and write in both folders, and leave room for it.`,
      options,
    );
  }
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message || codeOf(error) || error.name : String(error);

export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

const REFUSED_BY_DISK = ["EACCES", "EPERM", "EROFS", "EBUSY"];
/** A file, or a link that leads nowhere, stands where a folder should be. */
const NOT_A_FOLDER = ["ENOTDIR", "EEXIST", "ENOENT", "ELOOP"];

/** True if a disk or S3 will go on refusing this write until the owner changes something. */
export const isRefusedWrite = (error: unknown): boolean =>
  [...REFUSED_BY_DISK, ...NOT_A_FOLDER].includes(codeOf(error) ?? "") || (error as Error).name === "AccessDenied";
