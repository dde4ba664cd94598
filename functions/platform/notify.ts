import { update } from "./records.js";
import type { JobPlatform } from "./seams.js";
import { sha256 } from "./text.js";
import { DAY, MINUTE } from "./time.js";

interface Delivery {
  sent: boolean;
  /** Until then, someone is sending it. */
  until: number;
}

const idOf = (key: string) => sha256(key).slice(0, 32);
const expiryOf = ({ now }: JobPlatform) => now() + 60 * DAY;

const record = (platform: JobPlatform, key: string, sent: boolean) =>
  update<Delivery>(platform.ledger, "messages", idOf(key), () => ({ sent, until: 0 }), expiryOf(platform));

/**
 * Tells the owner, unless a message with this key has gone out. Once it returns, one has. It is for a sender with no
 * rival, such as the lock's holder. One that dies just after sending causes a second copy: better than none.
 */
export async function notifyOnce(platform: JobPlatform, key: string, subject: string, body: string): Promise<void> {
  if ((await platform.ledger.get<Delivery>("messages", idOf(key)))?.value.sent) return;
  await platform.messages.send({ subject: `[dawnpost${platform.env ? ` ${platform.env}` : ""}] ${subject}`, body });
  await record(platform, key, true);
}

/** `notifyOnce` for senders that may race. False if another has begun, and may yet die, so the caller must ask again. */
export async function tryToNotifyOnce(
  platform: JobPlatform,
  key: string,
  subject: string,
  body: string,
): Promise<boolean> {
  const { ledger } = platform;
  const id = idOf(key);
  const now = platform.now();
  const entry = await ledger.get<Delivery>("messages", id);
  if (entry?.value.sent) return true;
  if (entry && entry.value.until > now) return false;
  const sending = { sent: false, until: now + 2 * MINUTE };
  if (!(await ledger.put("messages", id, sending, entry?.version, expiryOf(platform)))) return false;
  try {
    await notifyOnce(platform, key, subject, body);
  } catch (error) {
    await record(platform, key, false);
    throw error;
  }
  return true;
}
