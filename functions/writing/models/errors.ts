import { TransientError } from "../../platform/errors.js";
import { oneOf } from "../../platform/patterns.js";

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

export const unavailable = (model: string, why: string): TransientError =>
  new TransientError(`The model ${model} did not answer (${why}).`);

/** Pass `serverSays` only for a request that held nothing private. */
export function invalid(model: string, serverSays?: string): Error {
  const detail = serverSays ? `The server says: ${serverSays}` : "dawnpost doctor shows what the server says.";
  return new Error(
    `The model ${model} refused the request as invalid. Check writer.model and writer.effort. ${detail}`,
  );
}

/** The ways in which servers say that a prompt does not fit. */
export const SAYS_TOO_LONG = new RegExp(
  oneOf(
    /(input|prompt) is too (long|large)/, // Input is too long for requested model
    /too many (input|total)/, // Too many input tokens
    /context[ _](length|size|window|limit)/, // context_length_exceeded
  ),
  "i",
);
