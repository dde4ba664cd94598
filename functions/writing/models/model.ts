import * as v from "valibot";
import type { Settings } from "../../platform/settings.js";
import type { WriterOptions } from "../writer.js";
import { type ReplyFault, unavailable, unusable } from "./errors.js";
import { pricesOf } from "./prices.js";

export interface Prompt {
  system: string;
  user: string;
  /** The reply's JSON Schema, for servers that can enforce one. */
  schema?: object;
}

export interface Call extends Prompt {
  maxTokens: number;
  /** The prompt holds nothing private, so an error may repeat the server's words. */
  harmless?: boolean;
}

export interface Reply {
  text: string;
  fault?: ReplyFault;
  inputTokens?: number;
  outputTokens?: number;
}

/** All that a kind of server has to provide. */
export type Send = (call: Call) => Promise<Reply>;

export interface Model {
  name: string;
  /** One paid call. Throws an UnusableReplyError unless the reply is complete and has this shape. */
  ask<T>(prompt: Prompt, shape: v.GenericSchema<unknown, T>): Promise<T>;
  probe(): Promise<void>;
}

/** Reasoning spends these too. */
const MAX_TOKENS = 16_000;

/** A high guess, for a server that reports no usage. */
const guessTokens = (text: string): number => Math.ceil(Buffer.byteLength(text) / 3);

/** Models without structured output wrap their JSON in a code fence, a preamble or their reasoning. */
function jsonIn(reply: string): unknown {
  const text = /^\s*[{`]/.test(reply) ? reply : reply.replace(/^.*?<\/think>/s, "");
  try {
    return JSON.parse(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1));
  } catch {
    return undefined;
  }
}

export async function connect(settings: Settings, options: WriterOptions): Promise<Model> {
  const name = settings.writer.model;
  const server = name.startsWith("bedrock:") ? await import("./bedrock.js") : await import("./openai.js");
  const send = server.createSend(name.slice(name.indexOf(":") + 1), settings, options);
  const prices = pricesOf(settings);

  async function pay(call: Call): Promise<Reply> {
    const reply = await send(call).catch((error) => {
      throw options.signal.aborted ? unavailable(name, "timed out") : error;
    });
    const inputTokens = reply.inputTokens || guessTokens(call.system + call.user);
    const outputTokens = reply.outputTokens || guessTokens(reply.text);
    const usd = (inputTokens * prices.input + outputTokens * prices.output) / 1e6;
    await options.onUsage({ inputTokens, outputTokens, usd });
    return reply;
  }

  return {
    name,
    async ask(prompt, shape) {
      const reply = await pay({ ...prompt, maxTokens: MAX_TOKENS });
      if (reply.fault) throw unusable(name, reply.fault);
      const result = v.safeParse(shape, jsonIn(reply.text));
      if (!result.success) throw unusable(name, "malformed");
      return result.output;
    },
    async probe() {
      // A reasoning model may be cut off here, which still shows that it can be called.
      await pay({ system: "This is a connection test.", user: "Reply with OK.", maxTokens: 64, harmless: true });
    },
  };
}
