import { update } from "./records.js";
import type { JobPlatform, Message } from "./seams.js";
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

const send = (platform: JobPlatform, { subject, ...rest }: Message) =>
  platform.messages.send({ subject: `[dawnpost${platform.env ? ` ${platform.env}` : ""}] ${subject}`, ...rest });

/**
 * Tells the owner, unless a message with this key has gone out. Once it returns, one has. It is for a sender with no
 * rival, such as the lock's holder. One that dies just after sending causes a second copy: better than none.
 */
export async function notifyOnce(platform: JobPlatform, key: string, subject: string, body: string): Promise<void> {
  if ((await platform.ledger.get<Delivery>("messages", idOf(key)))?.value.sent) return;
  await send(platform, { subject, body });
  await record(platform, key, true);
}

/** Claims the sending of what a key stands for. It is `taken` if another has begun, and may yet die. */
export async function claim(platform: JobPlatform, key: string): Promise<"claimed" | "taken" | "sent"> {
  const { ledger } = platform;
  const id = idOf(key);
  const now = platform.now();
  const entry = await ledger.get<Delivery>("messages", id);
  if (entry?.value.sent) return "sent";
  if (entry && entry.value.until > now) return "taken";
  const sending = { sent: false, until: now + 2 * MINUTE };
  return (await ledger.put("messages", id, sending, entry?.version, expiryOf(platform))) ? "claimed" : "taken";
}

/** Sends one message for all these claimed keys. If that fails, they can be claimed again at once. */
export async function sendClaimed(platform: JobPlatform, keys: string[], message: Message): Promise<void> {
  try {
    await send(platform, message);
  } catch (error) {
    for (const key of keys) await record(platform, key, false);
    throw error;
  }
  for (const key of keys) await record(platform, key, true);
}

/** `notifyOnce` for senders that may race. False if another has begun, and may yet die, so the caller must ask again. */
export async function tryToNotifyOnce(
  platform: JobPlatform,
  key: string,
  subject: string,
  body: string,
  marks: Pick<Message, "isAlert"> = {},
): Promise<boolean> {
  const state = await claim(platform, key);
  if (state === "claimed") await sendClaimed(platform, [key], { subject, body, ...marks });
  return state !== "taken";
}
