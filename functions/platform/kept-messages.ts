// A message that cannot be sent must not undo or hold up the work that it tells of. It waits in the ledger instead.

import { notifyOnce, tryToNotifyOnce } from "./notify.js";
import { update } from "./records.js";
import type { JobPlatform } from "./seams.js";

interface KeptMessage {
  key: string;
  subject: string;
  body: string;
}

interface Kept {
  messages: KeptMessage[];
}

/** A channel that stays broken must not grow the entry without end. */
const MAX_KEPT = 50;

const changeKept = ({ ledger }: JobPlatform, change: (messages: KeptMessage[]) => KeptMessage[]) =>
  update<Kept>(ledger, "messages", "kept", (kept) => ({ messages: change(kept?.messages ?? []).slice(-MAX_KEPT) }));

/** `notifyOnce`, except that a message which cannot be sent now is left to `sendKept`. */
export async function notifyOrKeep(platform: JobPlatform, key: string, subject: string, body: string): Promise<void> {
  try {
    await notifyOnce(platform, key, subject, body);
  } catch {
    await changeKept(platform, (messages) => [...messages.filter((each) => each.key !== key), { key, subject, body }]);
  }
}

/** Sends what was kept, oldest first. It throws at the first that fails again, which stays kept. */
export async function sendKept(platform: JobPlatform): Promise<void> {
  const kept = await platform.ledger.get<Kept>("messages", "kept");
  for (const { key, subject, body } of kept?.value.messages ?? []) {
    if (!(await tryToNotifyOnce(platform, key, subject, body))) continue;
    await changeKept(platform, (messages) => messages.filter((each) => each.key !== key));
  }
}
