import type { Settings } from "../../platform/settings.js";

const KNOWN = new Map([["bedrock:global.anthropic.claude-sonnet-5-5", { input: 2, output: 10 }]]);

/** High on purpose: with an unknown price, the budget should run out early rather than late. */
const CAUTIOUS = { input: 15, output: 75 };

/** US dollars per million tokens. */
export const pricesOf = ({ writer }: Settings): { input: number; output: number } =>
  writer.usdPerMillionTokens ?? KNOWN.get(writer.model) ?? CAUTIOUS;
