import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { text as readText } from "node:stream/consumers";
import * as v from "valibot";
import { codeOf } from "../../platform/errors.js";
import type { Settings } from "../../platform/settings.js";
import { oneLine } from "../../platform/text.js";
import type { WriterOptions } from "../contract.js";
import { invalid, type ReplyFault, SAYS_TOO_LONG, unavailable, unusable } from "./errors.js";
import type { Call, Reply, Send } from "./server.js";

const tokens = v.fallback(v.optional(v.pipe(v.number(), v.minValue(0))), undefined);
const completion = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    choices: v.array(
      v.object({
        finish_reason: v.nullish(v.string()),
        message: v.nullish(v.object({ content: v.optional(v.unknown()), refusal: v.nullish(v.string()) })),
      }),
    ),
    usage: v.nullish(v.object({ prompt_tokens: tokens, completion_tokens: tokens })),
  }),
);

const FAULTS = new Map<unknown, ReplyFault>([
  ["length", "cutOff"],
  ["content_filter", "filtered"],
]);

/** Fields that some servers refuse and a call can do without, with the words in which they are refused. */
const OPTIONAL = { response_format: /response_format|json_schema|structured output/i, max_tokens: /max_tokens/ };

/** Ollama drops what does not fit its context and answers anyway. It shows as fewer tokens than the prompt has words. */
function wasTruncated({ system, user }: Call, inputTokens: number | undefined): boolean {
  const words = (system + user).match(/[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]{1,2}|[\p{L}\p{M}]{1,16}|\d+/gu)?.length ?? 0;
  // No context is smaller than 2,048 tokens.
  return !!inputTokens && words > 2048 && inputTokens < 0.9 * words;
}

function replyOf({ choices: [choice], usage }: v.InferOutput<typeof completion>, call: Call): Reply {
  const { content, refusal } = choice?.message ?? {};
  let fault = choice?.finish_reason === "stop" ? undefined : (FAULTS.get(choice?.finish_reason) ?? "malformed");
  if (refusal) fault = "filtered";
  if (wasTruncated(call, usage?.prompt_tokens)) fault = "tooLong";
  const text = typeof content === "string" ? content : "";
  return { text, fault, inputTokens: usage?.prompt_tokens, outputTokens: usage?.completion_tokens };
}

function explain(status: number, body: string, model: string, call: Call): Error {
  const refused = (remedy: string) => new Error(`The model ${model} cannot be used (HTTP ${status}). ${remedy}`);
  if (status === 401 || status === 403) return refused("Check the API key, and that it may use this model.");
  if (status === 402 || body.includes("insufficient_quota")) return refused("The account has no credit left.");
  if (status < 400 || status === 404 || status === 405)
    return refused("Check that the server has this model, and that writer.baseUrl is its API, usually ending in /v1.");
  if (status === 413 || (status !== 429 && SAYS_TOO_LONG.test(body))) return unusable(model, "tooLong");
  if (status === 408 || status === 429 || status >= 500) return unavailable(model, `HTTP ${status}`);
  return invalid(model, call.mayQuoteServer ? oneLine(body, 300) : undefined);
}

export function createSend(name: string, { writer }: Settings, { apiKey, signal }: WriterOptions): Send {
  const url = new URL(`${writer.baseUrl?.replace(/\/$/, "")}/chat/completions`);
  const key = apiKey?.trim();
  if (key && /[^ -~]/.test(key))
    throw new Error(`The API key for ${writer.model} holds a stray character. Set it again.`);
  const headers = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) };
  const dropped = new Set<string>();

  // Not fetch, which gives up after five minutes without headers: a local model can take longer.
  async function post(body: object): Promise<{ status: number; body: string }> {
    try {
      const response = await new Promise<IncomingMessage>((resolve, reject) =>
        (url.protocol === "https:" ? https : http)
          .request(url, { method: "POST", headers, signal }, resolve)
          .on("error", reject)
          .end(JSON.stringify(body)),
      );
      return { status: response.statusCode ?? 0, body: await readText(response) };
    } catch (error) {
      throw unavailable(writer.model, `${codeOf(error) ?? "no connection"} at ${url.origin}`);
    }
  }

  return async (call) => {
    for (;;) {
      const request: Record<string, unknown> = {
        model: name,
        messages: [
          { role: "system", content: call.system },
          { role: "user", content: call.user },
        ],
        max_tokens: call.maxTokens,
        reasoning_effort: writer.effort,
        response_format: call.schema && {
          type: "json_schema",
          json_schema: { name: "reply", strict: true, schema: call.schema },
        },
      };
      for (const field of dropped) delete request[field];
      const { status, body } = await post(request);
      const parsed = v.safeParse(completion, body);
      if (status === 200 && parsed.success) return replyOf(parsed.output, call);
      const [refused] = Object.entries(OPTIONAL).find(([field, words]) => request[field] && words.test(body)) ?? [];
      if (!refused || (status !== 400 && status !== 422)) throw explain(status, body, writer.model, call);
      dropped.add(refused);
    }
  };
}
