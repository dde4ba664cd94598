import { Hono } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import { createMiddleware } from "hono/factory";
import { html } from "hono/html";
import {
  isSignedIn,
  isUnusedLink,
  newSecret,
  SESSION_DAYS,
  signIn,
  signOutEverywhere,
} from "../../actions/sessions.js";
import { sha256 } from "../../platform/text.js";
import { DAY } from "../../platform/time.js";
import { showHeaded } from "../frame.js";
import { buttonForm } from "../parts.js";
import { type DeskEnv, formOf, seeOther, type Visit } from "../visit.js";

/** A browser sends a host's cookies to all of its ports, and two sites may be served on one machine. */
const cookieName = (visit: Visit) => `dawnpost-${sha256(visit.var.platform.flag).slice(0, 8)}`;

const hasSession = (visit: Visit) => isSignedIn(visit.var.platform, getCookie(visit, cookieName(visit)));

function keepSession(visit: Visit, session: string, days: number): void {
  // Behind a proxy, only the browser knows that it speaks HTTPS.
  const secure = (visit.req.header("origin") ?? visit.req.url).startsWith("https:");
  // With no path it goes to the desk's folder alone, wherever a proxy has put that.
  const options = { path: undefined, httpOnly: true, secure, sameSite: "Lax", maxAge: (days * DAY) / 1000 } as const;
  setCookie(visit, cookieName(visit), session, options);
}

function showSignedOut(visit: Visit, title: string) {
  const { words } = visit.var.voice;
  const main = html`<p>${words.signedOutText}</p><pre dir="ltr">dawnpost desk</pre>`;
  return showHeaded(visit, { title, main, status: 403 });
}

/** The owner may open a used link again, from their browser's history. */
const turnAway = async (visit: Visit) =>
  (await hasSession(visit)) ? seeOther(visit, "./") : showSignedOut(visit, visit.var.voice.words.linkUsed);

export const requireSession = createMiddleware<DeskEnv>(async (visit, next) => {
  if (!(await hasSession(visit))) return showSignedOut(visit, visit.var.voice.words.signedOut);
  visit.set("isSignedIn", true);
  return next();
});

export const signInPages = new Hono<DeskEnv>()
  // A QR scanner or a chat app opens the link first, so nothing but a POST may use it up.
  .get("/sign-in", async (visit) => {
    const { platform, voice } = visit.var;
    const link = visit.req.query("link") ?? "";
    if (!(await isUnusedLink(platform, link))) return turnAway(visit);
    const form = buttonForm("sign-in", voice.words.signIn, { link, visit: newSecret() });
    const main = html`<p>${voice.say("signInText", { days: SESSION_DAYS })}</p>${form}`;
    return showHeaded(visit, { title: voice.words.signIn, main });
  })
  .post(async (visit) => {
    const form = await formOf(visit);
    const session = await signIn(visit.var.platform, form.link ?? "", form.visit ?? "");
    if (!session) return turnAway(visit);
    keepSession(visit, session, SESSION_DAYS);
    return seeOther(visit, "./");
  });

export const signOutPages = new Hono<DeskEnv>().post("/sign-out", async (visit) => {
  await signOutEverywhere(visit.var.platform);
  keepSession(visit, "", 0);
  visit.header("clear-site-data", '"storage"');
  return seeOther(visit, "./");
});
