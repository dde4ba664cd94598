import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { review } from "../../functions/desk/respond.js";
import { codeOf, messageOf, UsageError } from "../../functions/platform/errors.js";
import { basePathOf } from "../../functions/platform/names.js";
import { staticHandler } from "../../functions/targets/hosted/static-server.js";
import { openTarget } from "../../functions/targets/open.js";
import type { Options } from "../home.js";
import { openSite } from "../open-home.js";
import { print, tell } from "../terminal.js";

/** As for a function URL. */
const MAX_BODY_BYTES = 6_000_000;

/** A post or a tag may be called "review" too. */
const isReviewLink = (url: string) => /\/review\/[^/.?]+(\?|$)/.test(url) && !/\/(posts|tags)\/review\//.test(url);

async function serveReview(options: Options, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const { method = "GET", url = "", headers } = request;
  if (method === "POST" && !(Number(headers["content-length"]) <= MAX_BODY_BYTES)) {
    response.writeHead(413, { connection: "close" }).end();
    return;
  }
  const body = method === "POST" ? await text(request) : "";
  const [rawPath = "", rawQueryString] = url.split("?");
  const event = { rawPath, rawQueryString, requestContext: { http: { method } }, body };
  // Opened anew each time, so that a long-running server follows the settings file.
  const page = await review(() => openSite(options))(event, { getRemainingTimeInMillis: () => 60_000 });
  response.writeHead(page.statusCode, page.headers).end(page.body, page.isBase64Encoded ? "base64" : "utf8");
}

export async function serve(options: Options & { port: number; host: string }): Promise<void> {
  const site = await openSite(options);
  const { settings, env, flag } = site;
  if (env) return print(`The deployment serves itself, at ${settings.site.url}`);
  const { ownSite } = await openTarget(site);
  if (ownSite && !(await ownSite.isBuilt())) tell(`Nothing is built yet. Run: dawnpost build ${flag}`);
  const base = basePathOf(settings);
  const serveSite = staticHandler(join(options.dir ?? ".", "public"), base);
  const server = createServer((request, response) => {
    if (!isReviewLink(request.url ?? "")) return serveSite(request, response);
    serveReview(options, request, response).catch((error) => {
      tell(`The review page failed: ${messageOf(error)}`);
      response.writeHead(500).end("Something went wrong, and dawnpost serve has printed what. Trying again is safe.");
    });
  });
  await once(server.listen(options.port, options.host), "listening").catch((error) => {
    throw codeOf(error) === "EADDRINUSE"
      ? new UsageError(`Port ${options.port} is in use. Choose another with --port.`)
      : error;
  });
  const host = options.host.includes(":") ? `[${options.host}]` : options.host.replace("127.0.0.1", "localhost");
  print(`Serving http://${host}:${(server.address() as AddressInfo).port}${base}`);
}
