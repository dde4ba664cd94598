import { TransientError } from "./errors.js";
import type { Message, Parameters } from "./seams.js";

export const WEBHOOK_SECRET = "secrets/webhook";

/** Posts a message as Slack's incoming webhooks take it. `setting` is a URL, or `secret` for the stored one. */
export async function postToWebhook(setting: string, parameters: Parameters, message: Message): Promise<void> {
  const url = setting === "secret" ? await parameters.get(WEBHOOK_SECRET) : setting;
  if (!url) throw new Error(`alerts.webhook is "secret", but ${WEBHOOK_SECRET} (DAWNPOST_WEBHOOK) is not set.`);
  // Slack reads these three as markup, so a title could otherwise ping a channel.
  const text = `${message.subject}\n${message.body}`
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;");
  const response = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ text, unfurl_links: false }),
    signal: AbortSignal.timeout(10_000),
    // The URL is a secret, and fetch's own errors may quote it.
  }).catch(() => undefined);
  await response?.body?.cancel();
  if (!response?.ok)
    throw new TransientError(`The alert webhook ${response ? `answered ${response.status}` : "gave no answer"}.`);
}
