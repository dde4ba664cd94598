import {
  BedrockRuntimeClient,
  ConverseCommand,
  type ConverseCommandInput,
  type ConverseCommandOutput,
  type OutputConfig,
} from "@aws-sdk/client-bedrock-runtime";
import { codeOf, messageOf } from "../../platform/errors.js";
import type { Settings } from "../../platform/settings.js";
import { oneLine } from "../../platform/text.js";
import type { WriterOptions } from "../contract.js";
import { invalid, type ReplyFault, SAYS_TOO_LONG, unavailable, unusable } from "./errors.js";
import type { Call, Reply, Send } from "./server.js";

const FAULTS = new Map<string | undefined, ReplyFault>([
  ["max_tokens", "cutOff"],
  ["content_filtered", "filtered"],
  ["guardrail_intervened", "filtered"],
  ["model_context_window_exceeded", "tooLong"],
]);

const SAYS_NO_SCHEMA = /output_?config\.format|text_?format|structured output|json.schema|support.{0,20}outputConfig/i;

const replyOf = ({ output, stopReason, usage }: ConverseCommandOutput): Reply => ({
  text: (output?.message?.content ?? []).map((block) => block.text ?? "").join(""),
  fault: stopReason === "end_turn" ? undefined : (FAULTS.get(stopReason) ?? "malformed"),
  inputTokens: usage?.inputTokens,
  outputTokens: usage?.outputTokens,
});

function explain(error: unknown, model: string, call: Call): Error {
  const { name, $metadata } = error as Error & { $metadata?: { httpStatusCode?: number } };
  const status = $metadata?.httpStatusCode ?? 0;
  const message = messageOf(error);
  const kind = name === "Error" ? "" : ` (${name})`;
  const refused = (remedy: string) => new Error(`The model ${model} cannot be used${kind}. ${remedy}`);

  if (name === "AccessDeniedException")
    return refused(
      "Allow bedrock:InvokeModel on the profile and the model. For an Anthropic model, an administrator must also " +
        "send the use-case form in the Bedrock console and call the model once.",
    );
  if (name === "ResourceNotFoundException")
    return refused(
      "It is unknown in this region, retired, or awaits its use-case form. Check writer.model and region.",
    );
  if (name === "ModelErrorException") return refused("It failed twice. If that lasts, change writer.model.");
  if (name === "ValidationException" && SAYS_TOO_LONG.test(message)) return unusable(model, "tooLong");
  if (/Credentials|Token/.test(name) || status === 401 || status === 403)
    return refused("AWS credentials are missing, wrong or expired. Sign in, or set AWS_PROFILE.");
  if (/^Region (is missing|not accepted)/.test(message))
    return refused("No valid AWS region is set. Set region in dawnpost.yaml, or AWS_REGION.");
  if (status >= 400 && status < 500 && status !== 408 && status !== 429)
    return invalid(model, call.mayQuoteServer ? oneLine(message, 300) : undefined);
  return unavailable(model, codeOf(error) ?? name);
}

export function createSend(modelId: string, settings: Settings, { signal }: WriterOptions): Send {
  // The state machine makes four tries of a step, so two attempts here are eight in an outage.
  const client = new BedrockRuntimeClient({ region: settings.region, maxAttempts: 2 });
  const { effort, model } = settings.writer;
  let takesSchema = true;

  function inputOf({ system, user, schema, maxTokens }: Call): ConverseCommandInput {
    const outputConfig: OutputConfig = { effort };
    if (schema && takesSchema)
      outputConfig.textFormat = {
        type: "json_schema",
        structure: { jsonSchema: { name: "reply", schema: JSON.stringify(schema) } },
      };
    // Current models refuse a temperature, a forced tool or thinking fields.
    return {
      modelId,
      system: [{ text: system }],
      messages: [{ role: "user", content: [{ text: user }] }],
      inferenceConfig: { maxTokens },
      outputConfig: effort || outputConfig.textFormat ? outputConfig : undefined,
    };
  }

  return async (call) => {
    let failedBefore = false;
    for (;;) {
      const input = inputOf(call);
      try {
        return replyOf(await client.send(new ConverseCommand(input), { abortSignal: signal }));
      } catch (error) {
        const { name, message } = error as Error;
        if (name === "ValidationException" && input.outputConfig?.textFormat && SAYS_NO_SCHEMA.test(message))
          takesSchema = false;
        else if (name === "ModelErrorException" && !failedBefore) failedBefore = true;
        else throw explain(error, model, call);
      }
    }
  };
}
