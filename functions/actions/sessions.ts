// Who may use the desk. Links and sessions are random, and the ledger holds only their hashes, so neither a backup nor
// a look at the table lets anyone in.

import { randomBytes } from "node:crypto";
import { DESK_FOLDER, ownersUrlOf } from "../platform/names.js";
import { update } from "../platform/records.js";
import type { Platform } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import { DAY, MINUTE } from "../platform/time.js";

export const SIGN_IN_MINUTES = 15;
export const SESSION_DAYS = 90;

const GROUP = "desk";

/** A link or a session. It holds for as long as its era is the present one, and signing out begins another. */
interface Pass {
  era: string;
}

interface Link extends Pass {
  expires_at: number;
  /** The hash of the session that it gave. */
  used_by?: string;
}

export const newSecret = (): string => randomBytes(16).toString("hex");

const linkKey = (token: string) => `link-${sha256(token)}`;
const sessionKey = (session: string) => `session-${sha256(session)}`;

const presentEra = async ({ ledger }: Platform) => (await ledger.get<Pass>(GROUP, "era"))?.value.era ?? "first";

async function findPass<Kind extends Pass>(platform: Platform, key: string) {
  const entry = await platform.ledger.get<Kind>(GROUP, key);
  return entry && entry.value.era === (await presentEra(platform)) ? entry : undefined;
}

/** An address that is good for one sign-in. It belongs on the owner's screen, and in no message or log. */
export async function signInLink(platform: Platform): Promise<{ url: string; expiresAt: number }> {
  const token = newSecret();
  const link: Link = { era: await presentEra(platform), expires_at: platform.now() + SIGN_IN_MINUTES * MINUTE };
  await update(platform.ledger, GROUP, linkKey(token), () => link, link.expires_at);
  return { url: `${ownersUrlOf(platform.settings)}${DESK_FOLDER}sign-in?link=${token}`, expiresAt: link.expires_at };
}

export async function isUnusedLink(platform: Platform, token: string): Promise<boolean> {
  const link = await findPass<Link>(platform, linkKey(token));
  return link !== undefined && link.value.used_by === undefined;
}

/**
 * Uses up a link, and gives its session. `visit` is a secret of the page whose button was pressed. A second press on
 * that page gets the same session, since a browser drops the reply to the first.
 */
export async function signIn(platform: Platform, token: string, visit: string): Promise<string | undefined> {
  const { ledger } = platform;
  const found = await findPass<Link>(platform, linkKey(token));
  if (!found || !visit) return undefined;
  const { era, expires_at } = found.value;
  const session = sha256(`${token} ${visit}`);
  const useUp = (link?: Link) => link && { ...link, used_by: link.used_by ?? sha256(session) };
  const used = await update<Link>(ledger, GROUP, linkKey(token), useUp, expires_at);
  if (used?.used_by !== sha256(session)) return undefined;
  await update<Pass>(ledger, GROUP, sessionKey(session), () => ({ era }), platform.now() + SESSION_DAYS * DAY);
  return session;
}

export const isSignedIn = async (platform: Platform, session: string | undefined): Promise<boolean> =>
  session !== undefined && (await findPass(platform, sessionKey(session))) !== undefined;

/** Ends every session, and voids the links that have not been used. */
export async function signOutEverywhere({ ledger }: Platform): Promise<void> {
  await update<Pass>(ledger, GROUP, "era", () => ({ era: newSecret() }));
}
