import { anyOf } from "../../platform/patterns.js";

// A server refuses a request that allows more output than the model can give, or than its context has room for.

/** With less than this, no article or verdict is finished. */
const FEWEST_TOKENS = 1024;

const OUTPUT_CAP = anyOf(
  {
    bedrock: /model limit of (\d+)/, // The maximum tokens you requested exceeds the model limit of 10000
    anthropic: /max_tokens: \d+ > (\d+)/, // max_tokens: 16000 > 8192, which is the maximum allowed
    openAi: /at most (\d+) completion tokens/, // This model supports at most 4096 completion tokens
    upperBound: /tokens\W+must be (?:less than or equal to|<=|between \d+ and) \W?(\d+)/, // `max_tokens` must be <= 8192
    range: /max_tokens[^[]{0,40}\[\d+, ?(\d+)\]/, // the valid range of max_tokens is [1, 8192]
  },
  "i",
);
const CONTEXT = anyOf(
  {
    vllm: /maximum context length is (\d+)/,
    anthropic: /context limit: \d+ \+ \d+ > (\d+)/, // input length and `max_tokens` exceed context limit: 9 + 16000 > 16000
    tgi: /max_new_tokens\W+must be <= (\d+)/,
  },
  "i",
);
const INPUT = anyOf(
  {
    vllm: /(\d+) (?:in the messages|input tokens)/,
    openRouter: /(\d+) of text input/,
    anthropic: /context limit: (\d+) \+/,
    tgi: /(\d+) `inputs` tokens/,
  },
  "i",
);

const numberIn = (pattern: RegExp, message: string) => Number(pattern.exec(message)?.slice(1).find(Boolean));

export const CAP_TOO_LOW = `It allows fewer than ${FEWEST_TOKENS} output tokens, which is too few for an article. Change writer.model.`;

export const statesOutputCap = (refusal: string): boolean => OUTPUT_CAP.test(refusal);

/** The limit with which to ask again. Undefined if the refusal is about something else, or if no useful one is left. */
export function lowerTokenLimit(refusal: string, asked: number): number | undefined {
  const context = numberIn(CONTEXT, refusal);
  const room = context - numberIn(INPUT, refusal);
  // A server that stops counting the input at the first token too many would give way one token at a time.
  const limitByContext = /at least \d+ input/.test(refusal) ? Math.min(room, Math.floor(asked / 2)) : room;
  const limit = context ? limitByContext : numberIn(OUTPUT_CAP, refusal);
  return limit >= FEWEST_TOKENS && limit < asked ? limit : undefined;
}
