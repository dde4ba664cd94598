import { TransientError } from "../../platform/errors.js";
import { oneOf } from "../../platform/patterns.js";
import { oneLine } from "../../platform/text.js";

// Errors end up in logs and alerts, and a server's own message can quote the private source. So these errors leave
// that message out, and do not keep it as a cause either.

/** The model answered, but not usably: filtered, cut off, malformed, or the source did not fit. */
export class UnusableReplyError extends Error {
  override name = "UnusableReplyError";
  /** True if the same request may well get a good reply. A filter or a limit would only strike again. */
  readonly isSlip: boolean;

  constructor(model: string, fault: ReplyFault) {
    super(`The model ${model} ${REPLY_FAULTS[fault]}.`);
    this.isSlip = fault === "malformed" || fault === "noVerdict";
  }
}

const REPLY_FAULTS = {
  filtered: "filtered or refused its reply",
  cutOff: "stopped before the end of its reply. Shorten the source, or lower writer.effort",
  tooLong: "cannot hold this source in its context. Split the source, or give the model a larger context",
  malformed: "gave a malformed reply",
  noVerdict: "gave no verdict on at least one sentence",
};

export type ReplyFault = keyof typeof REPLY_FAULTS;

export const unusable = (model: string, fault: ReplyFault): UnusableReplyError => new UnusableReplyError(model, fault);

/** The model gave no answer before the step's time was up. */
export class ModelStalledError extends TransientError {
  constructor(model: string, sourceName?: string) {
    const about = sourceName ? ` about ${sourceName}` : "";
    const remedy = "If that lasts, check the server's load, lower writer.effort, or shorten the source.";
    super(`The model ${model} timed out: it gave no answer${about} in time. ${remedy}`);
  }
}

/** Pass the server's words only for a request that held nothing private. */
const quoting = (serverSays?: string) =>
  serverSays ? `The server says: ${oneLine(serverSays, 300)}` : "dawnpost doctor shows what the server says.";

export const unavailable = (model: string, why: string, serverSays?: string): TransientError =>
  new TransientError(`The model ${model} did not answer (${why}). ${quoting(serverSays)}`);

export const refused = (model: string, why: string, remedy: string, serverSays?: string): Error =>
  new Error(`The model ${model} cannot be used${why && ` (${why})`}. ${remedy} ${quoting(serverSays)}`);

export const invalid = (model: string, serverSays?: string): Error =>
  new Error(
    `The model ${model} refused the request as invalid. Check writer.model and writer.effort. ${quoting(serverSays)}`,
  );

/** Such as "This model doesn't support the image content block". Servers say so with many a status, 404 and 500 too. */
export const SAYS_NO_PICTURES = /image|vision|multi-?modal|mmproj/i;

/** The ways in which servers say that a prompt does not fit. */
export const SAYS_TOO_LONG = new RegExp(
  oneOf(
    /(input|prompt) is too (long|large)/, // Input is too long for requested model
    /too many (input|total)/, // Too many input tokens
    /context[ _](length|size|window|limit)/, // context_length_exceeded
  ),
  "i",
);
