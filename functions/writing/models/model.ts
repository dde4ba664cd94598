import * as v from "valibot";
import type { Settings } from "../../platform/settings.js";
import type { WriterOptions } from "../contract.js";
import { ModelStalledError, refused, unusable } from "./errors.js";
import { jsonObjectsIn } from "./json-in-reply.js";
import { pricesOf } from "./prices.js";
import type { Call, Prompt, Reply } from "./server.js";

export interface ProbeResult {
  /** Set if the server allows fewer output tokens than are asked for. */
  lowerLimit?: number;
}

export interface Model {
  name: string;
  /** One paid call. Throws an UnusableReplyError unless the reply is complete and has this shape. */
  ask<T>(prompt: Prompt, shape: v.GenericSchema<unknown, T>): Promise<T>;
  /** One tiny paid call with the limit and the schema of a real one, to find out whether the model takes those. */
  probe(schema: object): Promise<ProbeResult>;
}

/** Far more than an article needs, because a model's reasoning counts towards this limit too. */
const MAX_TOKENS = 16_000;

/** For a server that reports no usage. The guess is high, so that the budget runs out early rather than late. */
const guessTokens = (text: string): number => Math.ceil(Buffer.byteLength(text) / 3);
/** A picture of 1,600 by 1,200 pixels costs about this much. */
const TOKENS_PER_PICTURE = 2600;

const guessInputTokens = ({ system, user, attachments = [] }: Call): number =>
  guessTokens(system + user) + attachments.length * TOKENS_PER_PICTURE;

export async function connect(settings: Settings, options: WriterOptions): Promise<Model> {
  const name = settings.writer.model;
  const modelId = name.slice(name.indexOf(":") + 1);
  const server = name.startsWith("bedrock:") ? await import("./bedrock.js") : await import("./openai.js");
  const send = server.createSend(modelId, settings, options);
  const prices = pricesOf(settings);

  async function sendAndReportUsage(call: Call): Promise<Reply> {
    const reply = await send(call).catch((error) => {
      throw options.signal.aborted ? new ModelStalledError(name) : error;
    });
    const inputTokens = reply.inputTokens || guessInputTokens(call);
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
      const results = jsonObjectsIn(reply.text).map((object) => v.safeParse(shape, object));
      const last = results.findLast(({ success }) => success);
      if (!last?.success) throw unusable(name, "malformed");
      return last.output;
    },
    async probe(schema) {
      const { text, fault, maxTokens } = await sendAndReportUsage({
        system: "This is a connection test.",
        user: 'Reply with JSON and nothing else, such as {"thin": true}.',
        schema,
        maxTokens: MAX_TOKENS,
        mayQuoteServer: true,
      });
      // A reply that is cut off still shows that the model can be called.
      if (!fault && jsonObjectsIn(text).length === 0) {
        throw refused(name, "no JSON", "It answers, but not in JSON. Change writer.model.", text || "nothing");
      }
      return maxTokens < MAX_TOKENS ? { lowerLimit: maxTokens } : {};
    },
  };
}
