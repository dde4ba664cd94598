import { deskLanguageOf } from "../content/desk-words/index.js";
import { AS_MARKDOWN, getText, untilWritten } from "../platform/records.js";
import type { Files } from "../platform/seams.js";
import { oneLine, utf8 } from "../platform/text.js";

const RULES_FILE = "rules.md";
const MAX_CHARACTERS = 50_000;

/** The reasons for a rejection, each with the rule that it suggests. */
export function reasonsIn(siteLanguage: string) {
  const { words } = deskLanguageOf(siteLanguage);
  return [
    { name: "says-nothing", label: words.saysNothing, rule: words.saysNothingRule },
    { name: "unsupported", label: words.unsupported, rule: words.unsupportedRule },
    { name: "tone", label: words.tone, rule: words.toneRule },
    { name: "other", label: words.other, rule: "" },
  ];
}

/**
 * The rule to add after a rejection. If the owner typed nothing, it is the one that the reason suggests. Their own
 * words get the reason's label, as in "Tone: too chatty", since they may make no sense without it.
 */
export function ruleFor(reason: string, ownWords: string, siteLanguage: string): string {
  const { label, rule: suggested = "" } = reasonsIn(siteLanguage).find(({ name }) => name === reason) ?? {};
  if (!ownWords.trim()) return suggested;
  const needsLabel = suggested !== "" && !ownWords.startsWith(suggested);
  return needsLabel ? `${label}: ${ownWords.trim()}` : ownWords;
}

const COMMENT = /<!--[\s\S]*?-->/g;
const HEADING = /^#+(\s|$)/;
/** "- ", "• ", "1. ", "2) " */
const LIST_MARK = /^\s*([-*+•]|\d+[.)])\s+/;
/** Any run of heading and list marks, such as "- # ". */
const LEADING_MARKS = /^((#+|[-*+•]|\d+[.)])(\s+|$))+/;

/** Each line is one rule. Headings, comments and list marks are for the owner, and no model sees them. */
const rulesIn = (text: string): string[] =>
  text
    .replace(COMMENT, "")
    .split(/[\r\n]+/)
    .map((line) => line.replace(LIST_MARK, "").trim())
    .filter((line) => line !== "" && !HEADING.test(line));

export async function readRules(files: Files): Promise<string[]> {
  const text = (await getText(files, RULES_FILE)) ?? "";
  if (text.length > MAX_CHARACTERS) throw new Error(`${RULES_FILE} is over ${MAX_CHARACTERS} characters. Shorten it.`);
  return rulesIn(text);
}

/** The owner's words as one line, without anything that `readRules` would take for a comment, heading or list mark. */
export function asRule(words: string): string {
  const line = oneLine(words.replaceAll("<!--", " "), 1000);
  return line.replace(LEADING_MARKS, "");
}

/** Appends a rule, unless it is there already. */
export async function addRule(files: Files, rule: string): Promise<void> {
  await untilWritten(RULES_FILE, async () => {
    const file = await files.get(RULES_FILE);
    const text = file ? utf8(file.body, RULES_FILE) : "";
    if (rulesIn(text).includes(rule)) return true;
    const newline = text.includes("\r\n") ? "\r\n" : "\n";
    const lastLineIsOpen = text !== "" && !text.endsWith("\n");
    const before = lastLineIsOpen ? text + newline : text;
    const options = { ifVersion: file?.version ?? null, ...AS_MARKDOWN };
    return files.put(RULES_FILE, `${before}- ${rule}${newline}`, options);
  });
}
