import { TransientError } from "../../platform/errors.js";

// A server's own message can quote the prompt, so none of these errors takes it, not even as a cause.

/** The model answered, but not usably: filtered, cut off, malformed, or the source did not fit. */
export class UnusableReplyError extends Error {
  override name = "UnusableReplyError";
}

const REPLY_FAULTS = {
  filtered: "filtered or refused its reply",
  cutOff: "stopped before the end of its reply. Shorten the source, or lower writer.effort",
  tooLong: "cannot hold this source in its context. Split the source, or give the model a larger context",
  malformed: "gave a malformed reply",
  noVerdict: "gave no verdict on at least one sentence",
};

export type ReplyFault = keyof typeof REPLY_FAULTS;

export const unusable = (model: string, fault: ReplyFault): UnusableReplyError =>
  new UnusableReplyError(`The model ${model} ${REPLY_FAULTS[fault]}.`);

export const unavailable = (model: string, why: string): TransientError =>
  new TransientError(`The model ${model} did not answer (${why}).`);

/** `serverSays` is given only for a request that held nothing private. */
export const invalid = (model: string, serverSays?: string): Error =>
  new Error(
    `The model ${model} refused the request as invalid. Check writer.model and writer.effort. ${
      serverSays ? `The server says: ${serverSays}` : "dawnpost doctor shows what the server says."
    }`,
  );

export const SAYS_TOO_LONG =
  /(input|prompt) is too (long|large)|too many (input|total)|context[ _](length|size|window|limit)/i;
