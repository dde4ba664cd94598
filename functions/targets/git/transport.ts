import { buffer } from "node:stream/consumers";
import type { HttpClient } from "isomorphic-git";
import { codeOf, TransientError } from "../../platform/errors.js";
import type { GitSite } from "./presets.js";

export interface Access {
  token?: string;
  /** For each request, with its whole answer. */
  timeoutMs?: number;
}

const packet = (line: string) => `${(line.length + 5).toString(16).padStart(4, "0")}${line}\n`;

/** isomorphic-git has no partial clone, and a blog's pictures can be a thousand times the size of its text. */
const withoutLargeFiles = (request: string) =>
  request
    .replace(/^\w{4}(want .*)\n/, (_, want) => packet(`${want} filter`))
    .replace(/deepen \d+\n/, (deepen) => deepen + packet("filter blob:limit=128k"));

async function* once(bytes: Uint8Array) {
  yield bytes;
}

function refusal(status: number, { url }: GitSite, token?: string): Error {
  const answer = `The git host answered ${status} for ${url}.`;
  if (status >= 500 || status === 429 || status === 408) return new TransientError(answer);
  if (status >= 300 && status < 400)
    return new Error(`${answer} Set target.git.url to the current clone URL, with .git.`);
  const secret = "the git token (DAWNPOST_GIT_TOKEN on one machine, SSM on AWS)";
  const remedy = token ? `check that ${secret} is current and may write to this repository` : `set ${secret}`;
  return new Error(
    `${answer} ${status === 401 || status === 403 ? "Access was refused:" : "Check target.git.url, and"} ${remedy}.`,
  );
}

/** HTTP for isomorphic-git, with the token, a time limit, and errors that say whether to try again. */
export function transport(site: GitSite, { token, timeoutMs = 60_000 }: Access, skipLargeFiles: boolean): HttpClient {
  const login = token && {
    authorization: `Basic ${Buffer.from(`${site.username ?? "x-access-token"}:${token}`).toString("base64")}`,
  };
  let hostFilters = false;

  async function send(url: string, init: RequestInit) {
    try {
      // A redirect is not followed, so the token goes only where the owner said.
      const response = await fetch(url, { ...init, redirect: "manual", signal: AbortSignal.timeout(timeoutMs) });
      return { response, bytes: Buffer.from(await response.arrayBuffer()) };
    } catch (error) {
      const { name, cause } = error as Error;
      const fault =
        name === "TimeoutError" ? `no answer within ${timeoutMs / 1000} s` : (codeOf(cause) ?? "network fault");
      throw new TransientError(`Could not reach ${site.url} (${fault}).`);
    }
  }

  return {
    async request({ url, method = "GET", headers, body: chunks }) {
      let body = chunks && (await buffer(chunks));
      if (body && hostFilters && url.endsWith("/git-upload-pack"))
        body = Buffer.from(withoutLargeFiles(body.toString()));
      // Reading a large clone takes seconds, in which the host may drop an idle connection unnoticed.
      const { response, bytes } = await send(url, {
        method,
        body,
        headers: { ...headers, ...login, connection: "close" },
      });
      if (response.status !== 200) throw refusal(response.status, site, token);
      if (!response.headers.get("content-type")?.startsWith("application/x-git-"))
        throw new Error(
          `${site.url} does not answer as a git repository. Set target.git.url to its HTTP(S) clone URL.`,
        );
      if (url.endsWith("=git-upload-pack"))
        hostFilters = skipLargeFiles && /\0.*(?<=[ \0])filter[ \n]/.test(bytes.toString());
      return {
        url,
        statusCode: 200,
        statusMessage: "OK",
        headers: Object.fromEntries(response.headers),
        body: once(bytes),
      };
    },
  };
}
