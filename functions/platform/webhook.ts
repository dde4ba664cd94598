import { TransientError } from "./errors.js";
import { kindOf } from "./message-kind.js";
import { oneOf } from "./patterns.js";
import type { Message, Parameters } from "./seams.js";

export const WEBHOOK_SECRET = "secrets/webhook";

/** Discord refuses a longer message. */
const MAX_CHARACTERS = 2000;
/** And it takes only this many in quick succession. */
const MAX_PARTS = 5;
const LEFT_OUT = "[… Some lines are left out here.]\n";
const PART_CHARACTERS = MAX_CHARACTERS - LEFT_OUT.length;

/** As much as fits: up to the end, a line's end or a space, and otherwise as far as a whole character or entity. */
const PART = new RegExp(
  oneOf(
    `[^]{1,${PART_CHARACTERS}}$`,
    `[^]{1,${PART_CHARACTERS - 1}}\\n`,
    `[^]{1,${PART_CHARACTERS - 1}} `,
    `[^]{1,${PART_CHARACTERS}}(?<![\\ud800-\\udbff]|&\\w{0,3})`,
  ),
  "g",
);

/** The remedy stands at a message's end, so a very long one loses its middle. */
export function inParts(text: string): string[] {
  const parts = text.match(PART) ?? [];
  return parts.length <= MAX_PARTS ? parts : [...parts.slice(0, MAX_PARTS - 1), LEFT_OUT + parts.at(-1)];
}

/** Slack and Discord read these as markup, so a title could otherwise ping a channel. */
function asPlainText(text: string): string {
  const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  return escaped.replace(/@(?=(everyone|here)\b)/g, "@\u2060");
}

async function post(url: string, text: string, kind: string): Promise<void> {
  const response = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ text, kind, unfurl_links: false }),
    signal: AbortSignal.timeout(10_000),
    // The URL is a secret, and fetch's own errors may quote it.
  }).catch(() => undefined);
  await response?.body?.cancel();
  if (!response?.ok)
    throw new TransientError(`The alert webhook ${response ? `answered ${response.status}` : "gave no answer"}.`);
}

/** Discord takes Slack's format only at the webhook's address with /slack added. */
const DISCORD_WEBHOOK = /(\/api(?:\/v\d+)?\/webhooks\/\d{17,}\/[\w-]+)\/?(?=\?|$)/;

/** Posts a message as Slack's incoming webhooks take it. `setting` is a URL, or `secret` for the stored one. */
export async function postToWebhook(setting: string, parameters: Parameters, message: Message): Promise<void> {
  const url = setting === "secret" ? await parameters.get(WEBHOOK_SECRET) : setting;
  if (!url) throw new Error(`alerts.webhook is "secret", but ${WEBHOOK_SECRET} (DAWNPOST_WEBHOOK) is not set.`);
  const text = asPlainText(`${message.subject}\n${message.body}`);
  for (const part of inParts(text)) await post(url.replace(DISCORD_WEBHOOK, "$1/slack"), part, kindOf(message));
}
