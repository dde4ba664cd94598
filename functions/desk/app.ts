// The owner's web pages. `dawnpost serve` and the function URL both serve this one app.

import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { csrf } from "hono/csrf";
import { createMiddleware } from "hono/factory";
import { html } from "hono/html";
import { HTTPException } from "hono/http-exception";
import { getPath } from "hono/utils/url";
import { contextFor } from "../jobs/handlers.js";
import { messageOf } from "../platform/errors.js";
import { RunLogger } from "../platform/log.js";
import { DESK_FOLDER, ownersUrlOf } from "../platform/names.js";
import { hasDesk } from "../platform/settings.js";
import { showGone, showHeaded } from "./frame.js";
import { addPages } from "./pages/add.js";
import { correctPages } from "./pages/correct.js";
import { draftPages, linkedDraftPages } from "./pages/draft.js";
import { homePages } from "./pages/home.js";
import { postPages } from "./pages/post.js";
import { postsPages } from "./pages/posts.js";
import { publishingPages } from "./pages/publishing.js";
import { queuePages } from "./pages/queue.js";
import { setAsidePages } from "./pages/set-aside.js";
import { requireSession, signInPages, signOutPages } from "./pages/sign-in.js";
import { sourcePages } from "./pages/source.js";
import { inEnglish } from "./parts.js";
import { MEGABYTE, MOST } from "./uploads.js";
import type { DeskEnv, DeskPlatform, Visit } from "./visit.js";
import { voiceOf } from "./voice.js";

const DESK = `/${DESK_FOLDER}`;
/** Room for the longest article in any script, and for one piece of an upload. */
const MAX_FORM_BYTES = 4 * MEGABYTE;
const FORM_TYPE = /^(application\/x-www-form-urlencoded|multipart\/form-data)\b/i;

/** The end of a path that is the desk's or a draft's link. A proxy may leave any folders before it. */
const OWNERS_PATH = /\/(_desk(\/[^/]*)?|(?<!\/(posts|tags)\/)review\/[^/.]+)$/;

export const isOwnersPath = (path: string): boolean => OWNERS_PATH.test(path);

const HEADERS = {
  "cache-control": "no-store",
  // An address may be the key to a draft, so it must not travel on. Under "no-referrer", forms would name no origin.
  "referrer-policy": "same-origin",
  "x-robots-tag": "noindex",
  "x-content-type-options": "nosniff",
};

/** The check of origins looks only at forms, so nothing else is let through to it. */
const onlyForms = createMiddleware<DeskEnv>(async (visit, next) => {
  const { method } = visit.req;
  if (!["GET", "HEAD", "POST"].includes(method)) return visit.body(null, 405, { allow: "GET, HEAD, POST" });
  if (method === "POST" && !FORM_TYPE.test(visit.req.header("content-type") ?? "")) return visit.body(null, 415);
  return next();
});

/** Behind a proxy, the request's own address is not the one that the browser has. */
const fromOwnOrigin = csrf({
  origin: (origin, visit) =>
    [visit.req.url, ownersUrlOf(visit.var.platform.settings)].some((own) => new URL(own).origin === origin),
});

const onlyWithDesk = createMiddleware<DeskEnv>(async (visit, next) =>
  hasDesk(visit.var.platform.settings) ? next() : visit.text("Not found", 404),
);

function showError(error: Error, visit: Visit) {
  const { voice, log, isSignedIn } = visit.var;
  if (!voice) {
    // Nobody can be recognised without the settings, so nobody is told why.
    console.error(`The desk could not open the site: ${messageOf(error)}`);
    return visit.text("The site's settings could not be read. The server's log says why.", 500);
  }
  const { words } = voice;
  if (error instanceof HTTPException) {
    const texts: Record<number, string> = { 403: words.foreignForm, 413: words.tooLarge };
    const main = html`<p>${texts[error.status] ?? words.failedText}</p>`;
    return showHeaded(visit, { title: words.nothingChanged, main, status: error.status });
  }
  log.error(`Desk: ${messageOf(error)}`, { status: "error" });
  const main = html`<p>${words.failedText}</p>${isSignedIn && inEnglish(messageOf(error))}`;
  return showHeaded(visit, { title: words.failed, main, status: 500 });
}

/** `connect` is called for each request, so that a long-running server follows the settings. */
export function deskApp(connect: () => Promise<DeskPlatform>): Hono<DeskEnv> {
  const ownPath = (request: Request) => OWNERS_PATH.exec(getPath(request))?.[0] ?? getPath(request);
  const app = new Hono<DeskEnv>({ getPath: ownPath });
  app.use(async (visit, next) => {
    for (const [name, value] of Object.entries(HEADERS)) visit.header(name, value);
    const platform = await connect();
    visit.set("platform", platform);
    visit.set("log", new RunLogger(platform, contextFor("desk")));
    visit.set("voice", voiceOf(platform.settings));
    await next();
  });
  app.use(onlyForms, fromOwnOrigin);

  const formLimit = bodyLimit({ maxSize: MAX_FORM_BYTES });
  app.use("/review/*", formLimit).route("/review", linkedDraftPages);
  for (const door of ["/", DESK.slice(0, -1)]) app.get(door, onlyWithDesk, (visit) => visit.redirect(DESK_FOLDER));
  app.use(`${DESK}*`, onlyWithDesk);
  app.use(`${DESK}sign-in`, formLimit).route(DESK, signInPages);

  // Every route below this line needs a session.
  app.use(`${DESK}*`, requireSession, bodyLimit({ maxSize: MOST.bytes + MAX_FORM_BYTES }));
  for (const pages of [
    homePages,
    publishingPages,
    signOutPages,
    addPages,
    queuePages,
    sourcePages,
    setAsidePages,
    postsPages,
    postPages,
    correctPages,
    draftPages,
  ]) {
    app.route(DESK, pages);
  }
  return app.notFound(showGone).onError(showError);
}
