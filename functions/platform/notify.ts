import { update } from "./records.js";
import type { JobPlatform } from "./seams.js";
import { sha256 } from "./text.js";
import { DAY, MINUTE } from "./time.js";

interface Delivery {
  sent: boolean;
  /** Until then, someone is sending it. */
  until: number;
}

/**
 * Tells the owner, unless a message with this key has gone out. False if someone else is sending it now.
 * A sender that dies just after sending causes a second copy: better than none.
 */
export async function notify(platform: JobPlatform, key: string, subject: string, body: string): Promise<boolean> {
  const { ledger, messages } = platform;
  const [id, now] = [sha256(key).slice(0, 32), platform.now()];
  const expiresAt = now + 60 * DAY;
  const entry = await ledger.get<Delivery>("messages", id);
  if (entry?.value.sent) return true;
  if (entry && entry.value.until > now) return false;
  if (!(await ledger.put("messages", id, { sent: false, until: now + 2 * MINUTE }, entry?.version, expiresAt))) {
    return false;
  }
  let sent = false;
  try {
    await messages.send({ subject: `[dawnpost${platform.env ? ` ${platform.env}` : ""}] ${subject}`, body });
    sent = true;
  } finally {
    await update<Delivery>(ledger, "messages", id, () => ({ sent, until: 0 }), expiresAt);
  }
  return true;
}
