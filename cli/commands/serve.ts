import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { getRequestListener } from "@hono/node-server";
import { deskApp, isOwnersPath } from "../../functions/desk/app.js";
import { codeOf, UsageError } from "../../functions/platform/errors.js";
import { basePathOf } from "../../functions/platform/names.js";
import { hasDesk } from "../../functions/platform/settings.js";
import { staticHandler } from "../../functions/targets/hosted/static-server.js";
import { openTarget } from "../../functions/targets/open.js";
import type { Options } from "../home.js";
import { openHome, openSite } from "../open-home.js";
import { print, tell } from "../terminal.js";

function deskListener(options: Options) {
  const app = deskApp(async () => {
    const { site, jobs } = await openHome(options);
    return { ...(await site()), jobs };
  });
  // The runs that the desk starts share this process, and their fetch needs Node's own Request and Response.
  return getRequestListener(app.fetch, { overrideGlobalObjects: false });
}

export async function serve(options: Options & { port: number; host: string }): Promise<void> {
  const site = await openSite(options);
  const { settings, env, flag } = site;
  if (env) return print(`The deployment serves itself, at ${settings.site.url}`);
  const { ownSite } = await openTarget(site);
  if (ownSite && !(await ownSite.isBuilt())) tell(`Nothing is built yet. Run: dawnpost build ${flag}`);
  const base = basePathOf(settings);
  const serveSite = staticHandler(join(options.dir ?? ".", "public"), base);
  const serveDesk = deskListener(options);
  const server = createServer((request, response) => {
    const [path = ""] = (request.url ?? "").split("?");
    return isOwnersPath(path) ? serveDesk(request, response) : serveSite(request, response);
  });
  await once(server.listen(options.port, options.host), "listening").catch((error) => {
    throw codeOf(error) === "EADDRINUSE"
      ? new UsageError(`Port ${options.port} is in use. Choose another with --port.`)
      : error;
  });
  const host = options.host.includes(":") ? `[${options.host}]` : options.host.replace("127.0.0.1", "localhost");
  print(`Serving http://${host}:${(server.address() as AddressInfo).port}${base}`);
  if (!ownSite) tell(`That is for the desk and review links only. The site is at ${settings.site.url}`);
  if (hasDesk(settings)) tell(`For a link to the desk: dawnpost desk ${flag}`);
}
