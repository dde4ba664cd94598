import * as v from "valibot";
import type { Settings } from "../../platform/settings.js";
import type { WriterOptions } from "../contract.js";
import { unavailable, unusable } from "./errors.js";
import { pricesOf } from "./prices.js";
import type { Call, Prompt, Reply } from "./server.js";

export interface Model {
  name: string;
  /** One paid call. Throws an UnusableReplyError unless the reply is complete and has this shape. */
  ask<T>(prompt: Prompt, shape: v.GenericSchema<unknown, T>): Promise<T>;
  /** One tiny paid call, to find out whether the model can be called at all. */
  probe(): Promise<void>;
}

/** Far more than an article needs, because a model's reasoning counts towards this limit too. */
const MAX_TOKENS = 16_000;

/** For a server that reports no usage. The guess is high, so that the budget runs out early rather than late. */
const guessTokens = (text: string): number => Math.ceil(Buffer.byteLength(text) / 3);

/** Some models put their reasoning before the answer, and end it with `</think>`. */
function withoutReasoning(reply: string): string {
  const startsWithAnswer = /^\s*[{`]/.test(reply);
  return startsWithAnswer ? reply : reply.replace(/^.*?<\/think>/s, "");
}

/** The JSON object in a reply, if there is one. A model may wrap it in a code fence or put a preamble before it. */
function jsonIn(reply: string): unknown {
  const answer = withoutReasoning(reply);
  const json = answer.slice(answer.indexOf("{"), answer.lastIndexOf("}") + 1);
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

export async function connect(settings: Settings, options: WriterOptions): Promise<Model> {
  const name = settings.writer.model;
  const modelId = name.slice(name.indexOf(":") + 1);
  const server = name.startsWith("bedrock:") ? await import("./bedrock.js") : await import("./openai.js");
  const send = server.createSend(modelId, settings, options);
  const prices = pricesOf(settings);

  async function sendAndReportUsage(call: Call): Promise<Reply> {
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
      const reply = await sendAndReportUsage({ ...prompt, maxTokens: MAX_TOKENS });
      if (reply.fault) throw unusable(name, reply.fault);
      const result = v.safeParse(shape, jsonIn(reply.text));
      if (!result.success) throw unusable(name, "malformed");
      return result.output;
    },
    async probe() {
      // The reply is ignored. A reasoning model may be cut off here, which still shows that it can be called.
      await sendAndReportUsage({
        system: "This is a connection test.",
        user: "Reply with OK.",
        maxTokens: 64,
        mayQuoteServer: true,
      });
    },
  };
}
