import { renderUnicodeCompact } from "uqr";
import { SIGN_IN_MINUTES, signInLink, signOutEverywhere } from "../../functions/actions/sessions.js";
import { UsageError } from "../../functions/platform/errors.js";
import { hasDesk } from "../../functions/platform/settings.js";
import { iso } from "../../functions/platform/time.js";
import type { Options } from "../home.js";
import { openSite } from "../open-home.js";
import { print, report, tell } from "../terminal.js";

const [WHITE_ON_BLACK, USUAL_COLOURS] = ["\x1b[97;40m", "\x1b[0m"];

/** Its blocks are the light squares, so on a terminal with a light theme it would show as a negative. */
function qrCode(url: string): string {
  const lines = renderUnicodeCompact(url, { border: 2 }).split("\n");
  return lines.map((line) => (process.stderr.isTTY ? WHITE_ON_BLACK + line + USUAL_COLOURS : line)).join("\n");
}

export async function desk(options: Options & { signOut?: boolean }): Promise<void> {
  const site = await openSite(options);
  const { settings, env, flag } = site;
  if (options.signOut) {
    await signOutEverywhere(site);
    return print("Every device is signed out, and unused sign-in links are void.");
  }
  if (!hasDesk(settings)) {
    const cause = settings.desk === false ? "desk is false" : 'it is by default with "review: never"';
    throw new UsageError(
      `The desk is off, as ${cause}. Set "desk: true" in dawnpost.yaml${env ? ", and deploy" : ""}.`,
    );
  }

  const { url, expiresAt } = await signInLink(site);
  if (!options.json) process.stderr.write(`${qrCode(url)}\n`);
  report(options, { url, expires_at: iso(expiresAt) }, () => url);
  if (options.json) return;
  tell(`It signs in one device, within ${SIGN_IN_MINUTES} minutes. Whoever has it can run the site.`);
  if (!env) tell(`It needs this to be running: dawnpost serve ${flag}`);
  if (!settings.reviewUrl)
    tell("A phone cannot reach localhost. For that, or for another port, set reviewUrl: see docs/desk.md.");
}
