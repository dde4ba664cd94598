import type { Readable } from "node:stream";
import type { Obstacle } from "./obstacles.js";
import type { Settings } from "./settings.js";

export interface FileEntry {
  key: string;
  /** Changes whenever the content does. */
  version: string;
  /** Epoch milliseconds. */
  modified: number;
  size: number;
  /** Set if it is known that this cannot be used. It may then be a folder, whose key ends in `/`. */
  obstacle?: Obstacle;
  /** True if the last thing done to it was a write in place, so that more may follow. Never on S3. */
  isWrittenInPlace?: boolean;
}

export interface ListOptions {
  /** Lists a folder that cannot be opened, with its obstacle. Otherwise that throws UnreadableFileError. */
  withClosedFolders?: boolean;
  /** Also marks each link, and each file that could not be read or moved away. */
  checkAccess?: boolean;
}

export interface StoredFile {
  body: Uint8Array;
  version: string;
}

export interface PutOptions {
  /** Write only if the file has this version, or with `null` only if it is absent. */
  ifVersion?: string | null;
  contentType?: string;
  cacheControl?: string;
  /** It can be rebuilt, so a write need not wait for the disk. */
  isCache?: boolean;
  /** Is told the new version by a store whose reply has it, which saves a request. */
  onVersion?(version: string): void;
}

/** S3, or a folder. Keys use `/`. A reader never sees half a file. */
export interface Files {
  /** Every file below `folder` (which ends in `/`, or is empty), in no particular order. Obstacles are listed too. */
  list(folder: string, options?: ListOptions): Promise<FileEntry[]>;
  /** One file's entry, without fetching it or listing its folder. */
  stat(key: string): Promise<FileEntry | undefined>;
  /** Undefined if it is absent. Throws UnreadableFileError if it is there and cannot be read. */
  get(key: string): Promise<StoredFile | undefined>;
  /** `get` for a file of any size. */
  getStream(key: string): Promise<Readable | undefined>;
  /** False if the condition did not hold. A file that already has this content counts as written. */
  put(key: string, body: Uint8Array | string, options?: PutOptions): Promise<boolean>;
  /** Writes a new file of any size. False if the key is taken. */
  putStream(key: string, body: Readable, size: number): Promise<boolean>;
  /**
   * Moves that version of `from` and overwrites nothing; repeating an interrupted move finishes it.
   * `taken`: `to` holds other content. `changed`: `from` is gone, or is no longer that version.
   * Throws UnmovableFileError if the move is refused.
   */
  move(from: string, to: string, version: string): Promise<"moved" | "taken" | "changed">;
  remove(keys: string[]): Promise<void>;
}

export interface LedgerEntry<T> {
  value: T;
  version: string;
}

/** DynamoDB, or files under `.dawnpost/`. Reads are consistent, and an expired entry is not returned. */
export interface Ledger {
  get<T>(group: string, key: string): Promise<LedgerEntry<T> | undefined>;
  /** Writes only if the entry has `ifVersion`, or with `undefined` only if it is absent. */
  put<T>(group: string, key: string, value: T, ifVersion: string | undefined, expiresAt?: number): Promise<boolean>;
  /** A group's entries, highest key first. */
  query<T>(group: string, limit?: number): Promise<{ key: string; value: T }[]>;
}

export interface ExecutionState {
  /** `unknown` is a process on another machine, or an execution that cannot be looked up. */
  status: "running" | "ended" | "unknown";
  /** How it ended, in words such as "timed out". */
  how?: string;
  /** The outcome line, where the execution kept one. */
  line?: string;
}

/** Step Functions, or processes. */
export interface Executions {
  /** Starts a job's state machine and returns the execution's id. */
  start(job: string, input: object): Promise<string>;
  stop(id: string): Promise<void>;
  state(id: string): Promise<ExecutionState>;
}

/** SSM Parameter Store, or environment variables and `.dawnpost/`. Names under `secrets/` are encrypted on AWS. */
export interface Parameters {
  get(name: string): Promise<string | undefined>;
  /** Keeps an existing value, and returns whichever is stored. */
  create(name: string, value: string): Promise<string>;
  remove(name: string): Promise<void>;
}

export interface Message {
  /** An alert is worth waking for, as are its reminders and its recovery. Anything else is a notice. */
  isAlert?: boolean;
  subject: string;
  body: string;
}

/** SNS, or standard error; either may pass a message on to a webhook. */
export interface Messages {
  send(message: Message): Promise<void>;
}

/** What every log line carries. */
export interface LogContext {
  job_name: string;
  run_id: string;
  started_at: string;
}

/** All that the jobs layer needs from its home. */
export interface JobPlatform {
  ledger: Ledger;
  executions: Executions;
  parameters: Parameters;
  messages: Messages;
  /** Epoch milliseconds. */
  now(): number;
  /** The flag that points a command at this home, such as `--env prod`. */
  flag: string;
  /** The deployment's name, on AWS. */
  env?: string;
  /** Takes the JSON log lines, which otherwise go to standard output. */
  writeLog?(line: string): void;
}

export interface Platform extends JobPlatform {
  settings: Settings;
  /** The site folder, or the content bucket. */
  files: Files;
  /** `public/`, or the site bucket. */
  publicFiles: Files;
  /** Clears the CDN. A repeated `reference` starts nothing new. */
  invalidate(reference: string): Promise<void>;
  /** On one machine, the folder that `publicFiles` are in. */
  publicDir?: string;
}
