import { getText, untilWritten } from "../platform/records.js";
import type { Files } from "../platform/seams.js";
import { oneLine, utf8 } from "../platform/text.js";

const RULES = "rules.md";
const MAX_CHARACTERS = 50_000;

/** The reasons for a rejection, each with the rule that it suggests. */
export const REASONS = {
  "says-nothing": {
    label: "Says nothing",
    rule: "Every article must tell the reader something concrete from its source.",
  },
  unsupported: {
    label: "Unsupported claim",
    rule: "State nothing that the source does not state itself, and draw no conclusions.",
  },
  tone: { label: "Tone", rule: "Keep the tone plain and calm, with no sales language." },
  other: { label: "Other", rule: "" },
};

/** The rule for a reason: the owner's words where they gave any, which the reason's label makes sense of. */
export function ruleFor(reason: string, words: string): string {
  const { label, rule } = Object.hasOwn(REASONS, reason) ? REASONS[reason as keyof typeof REASONS] : REASONS.other;
  if (!words.trim()) return rule;
  return !rule || words.startsWith(rule) ? words : `${label}: ${words.trim()}`;
}

/** One rule a line. Headings, comments and list marks are for people. */
const rulesIn = (text: string) =>
  text
    .replace(/<!--[\s\S]*?-->/g, "")
    .split(/[\r\n]+/)
    .map((line) => line.replace(/^\s*([-*+•]|\d+[.)])\s+/, "").trim())
    .filter((line) => line && !/^#+(\s|$)/.test(line));

export async function readRules(files: Files): Promise<string[]> {
  const text = (await getText(files, RULES)) ?? "";
  if (text.length > MAX_CHARACTERS) throw new Error(`${RULES} is over ${MAX_CHARACTERS} characters. Shorten it.`);
  return rulesIn(text);
}

/** The owner's words as one line that reads back as a rule. */
export const asRule = (words: string): string =>
  oneLine(words.replaceAll("<!--", " "), 1000).replace(/^((#+|[-*+•]|\d+[.)])(\s+|$))+/, "");

/** Appends a rule, unless it is there already. */
export async function addRule(files: Files, rule: string): Promise<void> {
  await untilWritten(RULES, async () => {
    const file = await files.get(RULES);
    const text = file ? utf8(file.body, RULES) : "";
    if (rulesIn(text).includes(rule)) return true;
    const newline = text.includes("\r\n") ? "\r\n" : "\n";
    const before = text && !text.endsWith("\n") ? text + newline : text;
    const options = { ifVersion: file?.version ?? null, contentType: "text/markdown; charset=utf-8" };
    return files.put(RULES, `${before}- ${rule}${newline}`, options);
  });
}
