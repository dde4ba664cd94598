import type { RequestListener } from "node:http";
import { unescape as decodePath } from "node:querystring";
import { codeOf } from "../../platform/errors.js";
import { FolderFiles } from "../../platform/local/folder-files.js";
import { contentTypeOf } from "./content-type.js";
import { CONTENT_SECURITY_POLICY } from "./csp.js";

/** For the one form of range that the search asks for. Any other is answered with the whole file, as HTTP allows. */
function partOf(body: Uint8Array, range = "") {
  const [, first, last] = /^bytes=(\d+)-(\d+)$/.exec(range) ?? [];
  const bytes = first && last ? body.subarray(Number(first), Number(last) + 1) : undefined;
  if (!bytes?.length) return undefined;
  return { bytes, range: `bytes ${first}-${Number(first) + bytes.length - 1}/${body.length}` };
}

/** Serves a built site below `basePath` (such as `/` or `/blog/`) as CloudFront does. */
export function staticHandler(publicDir: string, basePath: string): RequestListener {
  const files = new FolderFiles(publicDir);
  const base = decodePath(basePath).replace(/\/*$/, "/");
  // No name may start with a dot, which also keeps `..` out.
  const read = async (key: string) => (/(^|\/)\.|[\\\0]/.test(key) ? undefined : (await files.get(key))?.body);

  return async ({ method, url = "/", headers: { range } }, response) => {
    const send = (status: number, key: string, body: Uint8Array | string = "", headers = {}) =>
      response
        .writeHead(status, {
          "content-type": contentTypeOf(key),
          "cache-control": "no-store",
          "content-security-policy": CONTENT_SECURITY_POLICY,
          "x-content-type-options": "nosniff",
          ...headers,
        })
        .end(body);
    if (method !== "GET" && method !== "HEAD") return send(405, ".txt", "", { allow: "GET, HEAD" });
    const path = decodePath(url.replace(/\?.*/, "")).normalize();
    const redirect = (to: string) => send(302, ".txt", "", { location: encodeURI(to).replace(/^\/+/, "/") });
    if (path !== base && (path === "/" || `${path}/` === base)) return redirect(base);
    const notFound = async () => send(404, "404.html", (await read("404.html").catch(() => "")) || "Not found");
    try {
      if (path.startsWith(base)) {
        const key = path.slice(base.length) + (path.endsWith("/") ? "index.html" : "");
        const body = await read(key);
        const part = body && partOf(body, range);
        if (part) return send(206, key, part.bytes, { "content-range": part.range });
        if (body) return send(200, key, body);
        if (await read(`${key}/index.html`)) return redirect(`${path}/`);
      }
      return await notFound();
    } catch (error) {
      if (codeOf(error) === "ENAMETOOLONG") return notFound();
      return send(500, ".txt", "The file could not be read.");
    }
  };
}
