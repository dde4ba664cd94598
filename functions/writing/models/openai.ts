import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { text as readText } from "node:stream/consumers";
import * as v from "valibot";
import { codeOf, TransientError } from "../../platform/errors.js";
import { oneOf } from "../../platform/patterns.js";
import type { Settings } from "../../platform/settings.js";
import type { WriterOptions } from "../contract.js";
import { invalid, type ReplyFault, refused, SAYS_NO_PICTURES, SAYS_TOO_LONG, unavailable, unusable } from "./errors.js";
import type { Attachment, Call, Reply, Send } from "./server.js";
import { CAP_TOO_LOW, lowerTokenLimit, statesOutputCap } from "./token-limit.js";

/** A count that makes no sense is treated as missing, since the reply itself may be fine. */
const tokenCount = v.fallback(v.optional(v.pipe(v.number(), v.minValue(0))), undefined);
const completionShape = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    choices: v.array(
      v.object({
        finish_reason: v.nullish(v.string()),
        message: v.nullish(v.object({ content: v.optional(v.unknown()), refusal: v.nullish(v.string()) })),
      }),
    ),
    usage: v.nullish(v.object({ prompt_tokens: tokenCount, completion_tokens: tokenCount })),
  }),
);

type Completion = v.InferOutput<typeof completionShape>;
type RequestBody = Record<string, unknown>;

const FAULT_BY_FINISH_REASON = new Map<unknown, ReplyFault>([
  ["length", "cutOff"],
  ["content_filter", "filtered"],
]);

/** Once a server has accepted a request, OpenRouter reports a failure inside a 200: at the top, or in the choice. */
const withError = v.object({ error: v.object({ code: v.fallback(v.number(), 502) }) });
const lateFailureShape = v.pipe(
  v.string(),
  v.parseJson(),
  v.union([
    withError,
    v.pipe(
      v.object({ choices: v.tuple([withError]) }),
      v.transform(({ choices }) => choices[0]),
    ),
  ]),
);

/** Fields that some servers refuse, with the words in which they do. Each limit is tried in turn, and at last none. */
const REFUSABLE_FIELDS = [
  { field: "response_format", refusal: /response_format|json_schema|structured output/i },
  { field: "max_tokens", refusal: /max_tokens/ },
  { field: "max_completion_tokens", refusal: /max_completion_tokens/ },
];

/** Each of these takes about one token or more. */
const WORD = new RegExp(
  oneOf(
    /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]{1,2}/u, // Chinese and Japanese, which have no spaces
    /[\p{L}\p{M}]{1,16}/u,
    /\d+/,
  ),
  "gu",
);
const SMALLEST_CONTEXT_TOKENS = 2048;

/** Ollama drops what does not fit its context and answers anyway. It then counts fewer tokens than we sent words. */
function wasPromptTruncated({ system, user }: Call, inputTokens: number | undefined): boolean {
  if (!inputTokens) return false;
  const words = (system + user).match(WORD)?.length ?? 0;
  return words > SMALLEST_CONTEXT_TOKENS && inputTokens < 0.9 * words;
}

function faultOf({ choices: [choice], usage }: Completion, call: Call): ReplyFault | undefined {
  if (wasPromptTruncated(call, usage?.prompt_tokens)) return "tooLong";
  if (choice?.message?.refusal) return "filtered";
  if (choice?.finish_reason === "stop") return undefined;
  return FAULT_BY_FINISH_REASON.get(choice?.finish_reason) ?? "malformed";
}

function replyOf(completion: Completion, call: Call): Reply {
  const content = completion.choices[0]?.message?.content;
  return {
    text: typeof content === "string" ? content : "",
    fault: faultOf(completion, call),
    inputTokens: completion.usage?.prompt_tokens,
    outputTokens: completion.usage?.completion_tokens,
    maxTokens: call.maxTokens,
  };
}

/** The field that the server refused, if the request can be sent again without it. */
function refusedField(request: RequestBody, body: string): string | undefined {
  // Such a refusal names the limit too, and dropping that would only hide the cause.
  if (SAYS_TOO_LONG.test(body) || statesOutputCap(body)) return undefined;
  return REFUSABLE_FIELDS.find(({ field, refusal }) => request[field] && refusal.test(body))?.field;
}

const partsOf = ({ label, format, bytes }: Attachment) => [
  { type: "text", text: label },
  { type: "image_url", image_url: { url: `data:image/${format};base64,${Buffer.from(bytes).toString("base64")}` } },
];

/** Without pictures it is a plain string, which every server takes. */
const userContentOf = ({ user, attachments = [] }: Call) =>
  attachments.length > 0 ? [{ type: "text", text: user }, ...attachments.flatMap(partsOf)] : user;

const TOO_LARGE = 413;

/** The status that a response stands for. */
function statusOf(httpStatus: number, body: string): number {
  const failure = httpStatus === 200 ? v.safeParse(lateFailureShape, body) : undefined;
  return failure?.success ? failure.output.error.code : httpStatus;
}

/** Turns a failed response into an error that says what to do, and whose class says whether a retry can help. */
function explain(status: number, body: string, model: string, serverSays: string | undefined): Error {
  const refusal = (remedy: string) => refused(model, `HTTP ${status}`, remedy, serverSays);
  if (status === 403 && /moderation|flagged/i.test(body)) return unusable(model, "filtered");
  if (status === 401 || status === 403) return refusal("Check the API key, and that it may use this model.");
  if (status === 402 || body.includes("insufficient_quota")) return refusal("The account has no credit left.");
  // A status below 400 gets here only with a redirect, or with a body that is no completion.
  if (status < 400 || status === 404 || status === 405)
    return refusal("Check that the server has this model, and that writer.baseUrl is its API, usually ending in /v1.");
  // A 429 may speak of too many tokens too, but means too many in a minute.
  if (status === 413 || (status !== 429 && SAYS_TOO_LONG.test(body))) return unusable(model, "tooLong");
  if (status === 408 || status === 429 || status >= 500) return unavailable(model, `HTTP ${status}`, serverSays);
  return statesOutputCap(body) ? refusal(CAP_TOO_LOW) : invalid(model, serverSays);
}

export function createSend(modelId: string, { writer }: Settings, { apiKey, signal }: WriterOptions): Send {
  const url = new URL(`${writer.baseUrl?.replace(/\/$/, "")}/chat/completions`);
  const key = apiKey?.trim();
  if (key && /[^ -~]/.test(key))
    throw new Error(`The API key for ${writer.model} holds a stray character. Set it again.`);
  const headers = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) };
  // Once the server has refused a field, later calls leave it out.
  const refusedFields = new Set<string>();

  // This does not use fetch, which gives up after five minutes without headers. A local model can take longer.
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
      const fault = `${codeOf(error) ?? "no connection"} at ${url.origin}`;
      throw new TransientError(
        `The model ${writer.model} did not answer (${fault}). Check that its server is running.`,
      );
    }
  }

  function requestOf(call: Call): RequestBody {
    const request: RequestBody = {
      model: modelId,
      messages: [
        { role: "system", content: call.system },
        { role: "user", content: userContentOf(call) },
      ],
      [refusedFields.has("max_tokens") ? "max_completion_tokens" : "max_tokens"]: call.maxTokens,
      reasoning_effort: writer.effort,
      response_format: call.schema && {
        type: "json_schema",
        json_schema: { name: "reply", strict: true, schema: call.schema },
      },
    };
    for (const field of refusedFields) delete request[field];
    return request;
  }

  const withoutKey = (text: string) => (key ? text.replaceAll(key, "[key]") : text);

  return async (call) => {
    let { maxTokens, attachments = [] } = call;
    while (true) {
      const request = requestOf({ ...call, maxTokens, attachments });
      const { status: httpStatus, body } = await post(request);
      const status = statusOf(httpStatus, body);
      const completion = v.safeParse(completionShape, body);
      if (status === 200 && completion.success) return replyOf(completion.output, { ...call, maxTokens });

      const isInvalid = status === 400 || status === 422;
      const lowerLimit = isInvalid ? lowerTokenLimit(body, maxTokens) : undefined;
      const field = isInvalid ? refusedField(request, body) : undefined;
      const mayRefusePictures = isInvalid || status === TOO_LARGE || SAYS_NO_PICTURES.test(body);
      if (lowerLimit) maxTokens = lowerLimit;
      else if (field) refusedFields.add(field);
      else if (attachments.length > 0 && mayRefusePictures) attachments = [];
      else throw explain(status, body, writer.model, call.mayQuoteServer ? withoutKey(body) : undefined);
    }
  };
}
