import {
  BedrockRuntimeClient,
  type ContentBlock,
  ConverseCommand,
  type ConverseCommandInput,
  type ConverseCommandOutput,
  type OutputConfig,
} from "@aws-sdk/client-bedrock-runtime";
import { codeOf, messageOf } from "../../platform/errors.js";
import { oneOf } from "../../platform/patterns.js";
import type { Settings } from "../../platform/settings.js";
import type { WriterOptions } from "../contract.js";
import { invalid, type ReplyFault, refused, SAYS_TOO_LONG, unavailable, unusable } from "./errors.js";
import type { Attachment, Call, Reply, Send } from "./server.js";
import { CAP_TOO_LOW, lowerTokenLimit, statesOutputCap } from "./token-limit.js";

const FAULT_BY_STOP_REASON = new Map<string | undefined, ReplyFault>([
  ["max_tokens", "cutOff"],
  ["content_filtered", "filtered"],
  ["guardrail_intervened", "filtered"],
  ["model_context_window_exceeded", "tooLong"],
]);

/** The ways in which Bedrock says that a model takes no schema. */
const SAYS_NO_SCHEMA = new RegExp(
  oneOf(
    /output_?config\.format/, // output_config.format: Extra inputs are not permitted
    /text_?format/,
    /structured output/,
    /json.schema/,
    /support.{0,20}outputConfig/, // This model doesn't support the outputConfig field
  ),
  "i",
);

function replyOf({ output, stopReason, usage }: ConverseCommandOutput, maxTokens: number): Reply {
  // A block of reasoning has no `text`.
  const blocks = output?.message?.content ?? [];
  const isComplete = stopReason === "end_turn";
  return {
    text: blocks.map((block) => block.text ?? "").join(""),
    fault: isComplete ? undefined : (FAULT_BY_STOP_REASON.get(stopReason) ?? "malformed"),
    inputTokens: usage?.inputTokens,
    outputTokens: usage?.outputTokens,
    maxTokens,
  };
}

const contentOf = ({ label, format, bytes }: Attachment): ContentBlock[] => [
  { text: label },
  { image: { format, source: { bytes } } },
];

function isSchemaRefusal(error: unknown): boolean {
  const { name, message } = error as Error;
  return name === "ValidationException" && SAYS_NO_SCHEMA.test(message);
}

/** Turns the SDK's error into one that says what to do, and whose class says whether a retry can help. */
function explain(error: unknown, model: string, call: Call): Error {
  const { name, $metadata } = error as Error & { $metadata?: { httpStatusCode?: number } };
  const status = $metadata?.httpStatusCode ?? 0;
  const message = messageOf(error);
  const serverSays = call.mayQuoteServer ? message : undefined;
  const refusal = (remedy: string) => refused(model, name === "Error" ? "" : name, remedy, serverSays);

  if (name === "AccessDeniedException")
    return refusal(
      "Unless the account has a payment problem, allow bedrock:InvokeModel on the profile and the model. For an " +
        "Anthropic model, an administrator must also send the use-case form in the Bedrock console and call it once.",
    );
  if (name === "ResourceNotFoundException")
    return refusal(
      "It is unknown in this region, retired, or awaits its use-case form. Check writer.model and region.",
    );
  if (name === "ModelErrorException") return refusal("It failed twice. If that lasts, change writer.model.");
  if (name === "ValidationException" && SAYS_TOO_LONG.test(message)) return unusable(model, "tooLong");
  if (name === "ValidationException" && statesOutputCap(message)) return refusal(CAP_TOO_LOW);
  if (/Credentials|Token/.test(name) || status === 401 || status === 403)
    return refusal("AWS credentials are missing, wrong or expired. Sign in, or set AWS_PROFILE.");
  if (/^Region (is missing|not accepted)/.test(message))
    return refusal("No valid AWS region is set. Set region in dawnpost.yaml, or AWS_REGION.");
  const isTimeoutOrThrottling = status === 408 || status === 429;
  if (status >= 400 && status < 500 && !isTimeoutOrThrottling) return invalid(model, serverSays);
  return unavailable(model, codeOf(error) ?? name, serverSays);
}

export function createSend(modelId: string, settings: Settings, { signal }: WriterOptions): Send {
  // Retries multiply: the state machine tries a step four times, so two attempts here make eight in an outage.
  const client = new BedrockRuntimeClient({ region: settings.region, maxAttempts: 2 });
  const { effort, model } = settings.writer;
  // Once the model has refused a schema, later calls send none. The prompt asks for the same JSON.
  let takesSchema = true;

  function inputOf({ system, user, schema, maxTokens, attachments = [] }: Call): ConverseCommandInput {
    const outputConfig: OutputConfig = { effort };
    if (schema && takesSchema)
      outputConfig.textFormat = {
        type: "json_schema",
        structure: { jsonSchema: { name: "reply", schema: JSON.stringify(schema) } },
      };
    // No temperature, forced tool or thinking field is sent, because current models refuse them.
    return {
      modelId,
      system: [{ text: system }],
      messages: [{ role: "user", content: [{ text: user }, ...attachments.flatMap(contentOf)] }],
      inferenceConfig: { maxTokens },
      outputConfig: effort || outputConfig.textFormat ? outputConfig : undefined,
    };
  }

  return async (call) => {
    let hasRetriedModelError = false;
    let { maxTokens, attachments = [] } = call;
    while (true) {
      const input = inputOf({ ...call, maxTokens, attachments });
      try {
        return replyOf(await client.send(new ConverseCommand(input), { abortSignal: signal }), maxTokens);
      } catch (error) {
        const isInvalid = (error as Error).name === "ValidationException";
        const lowerLimit = isInvalid ? lowerTokenLimit(messageOf(error), maxTokens) : undefined;
        if (lowerLimit) {
          maxTokens = lowerLimit;
        } else if (input.outputConfig?.textFormat && isSchemaRefusal(error)) {
          takesSchema = false;
        } else if (isInvalid && attachments.length > 0) {
          // Whether the model takes no pictures or these are too many for it, the article can do without.
          attachments = [];
        } else if ((error as Error).name === "ModelErrorException" && !hasRetriedModelError) {
          // The SDK does not retry this error, although a second try may work.
          hasRetriedModelError = true;
        } else {
          throw explain(error, model, call);
        }
      }
    }
  };
}
