import type { ReplyFault } from "./errors.js";

export interface Attachment {
  /** How the prompt refers to it, such as "Picture 1". */
  label: string;
  format: "jpeg" | "png";
  bytes: Uint8Array;
}

export interface Prompt {
  system: string;
  user: string;
  /** The reply's JSON Schema, for servers that can enforce one. */
  schema?: object;
  /** Pictures. A server that refuses them is asked again without. */
  attachments?: Attachment[];
}

export interface Call extends Prompt {
  maxTokens: number;
  /** True if the prompt holds nothing private, so that an error may repeat what the server said about it. */
  mayQuoteServer?: boolean;
}

export interface Reply {
  text: string;
  /** Why the text cannot be used. Unset if the model finished normally. */
  fault?: ReplyFault;
  inputTokens?: number;
  outputTokens?: number;
  /** The limit that the server accepted. */
  maxTokens: number;
}

/** Makes one call. Each kind of server, Bedrock or OpenAI-compatible, provides such a function. */
export type Send = (call: Call) => Promise<Reply>;
