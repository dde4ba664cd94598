import { buffer } from "node:stream/consumers";
import type { HttpClient } from "isomorphic-git";
import { codeOf, TransientError } from "../../platform/errors.js";
import { offersFilter, requestForBlobs, withoutContents } from "./partial-clone.js";
import type { GitSite } from "./presets.js";

export interface Access {
  token?: string;
  /** For each request, with its whole answer. */
  timeoutMs?: number;
}

function authorizationHeader({ username = "x-access-token" }: GitSite, token?: string): Record<string, string> {
  if (!token) return {};
  const credentials = Buffer.from(`${username}:${token}`).toString("base64");
  return { authorization: `Basic ${credentials}` };
}

function errorForStatus(status: number, { url }: GitSite, token?: string): Error {
  const answer = `The git host answered ${status} for ${url}.`;
  const mayPass = status >= 500 || status === 429 || status === 408;
  if (mayPass) return new TransientError(answer);
  const isRedirect = status >= 300 && status < 400;
  if (isRedirect) return new Error(`${answer} Set target.git.url to the current clone URL, with .git.`);

  const secret = "the git token (DAWNPOST_GIT_TOKEN on one machine, SSM on AWS)";
  const remedy = token ? `check that ${secret} is current and may write to this repository` : `set ${secret}`;
  if (status === 401 || status === 403) return new Error(`${answer} Access was refused: ${remedy}.`);
  // Hosts also answer 404 for a private repository that the token may not see.
  return new Error(`${answer} Check target.git.url, and ${remedy}.`);
}

/** isomorphic-git wants a response's body as a stream. */
async function* asStream(bytes: Uint8Array) {
  yield bytes;
}

export interface Transport extends HttpClient {
  /** Whether fetches leave out the files' contents. That is known once the host has listed its branches. */
  isPartial(): boolean;
  /** The host's answer to a request for these contents. */
  fetchBlobs(ids: string[]): Promise<Buffer>;
}

/** HTTP for isomorphic-git, with the token, a time limit, and errors that say whether to try again. */
export function transport(site: GitSite, { token, timeoutMs = 60_000 }: Access): Transport {
  let usesFilter = false;

  async function send(url: string, init: RequestInit) {
    try {
      // A redirect is not followed, so the token goes only where the owner said.
      const response = await fetch(url, { ...init, redirect: "manual", signal: AbortSignal.timeout(timeoutMs) });
      return { response, bytes: Buffer.from(await response.arrayBuffer()) };
    } catch (error) {
      const { name, cause } = error as Error;
      const timedOut = name === "TimeoutError";
      const fault = timedOut ? `no answer within ${timeoutMs / 1000} s` : codeOf(cause);
      throw new TransientError(`Could not reach ${site.url} (${fault ?? "network fault"}).`);
    }
  }

  function checkResponse({ status, headers }: Response): void {
    if (status !== 200) throw errorForStatus(status, site, token);
    if (!headers.get("content-type")?.startsWith("application/x-git-")) {
      throw new Error(`${site.url} does not answer as a git repository. Set target.git.url to its HTTP(S) clone URL.`);
    }
  }

  async function exchange(url: string, method: string, headers?: Record<string, string>, body?: Buffer<ArrayBuffer>) {
    // Reading a large clone takes seconds, in which the host may drop an idle connection unnoticed.
    const allHeaders = { ...headers, ...authorizationHeader(site, token), connection: "close" };
    const answer = await send(url, { method, body, headers: allHeaders });
    checkResponse(answer.response);
    return answer;
  }

  return {
    isPartial: () => usesFilter,
    async fetchBlobs(ids) {
      const url = `${site.url.replace(/\/$/, "")}/git-upload-pack`;
      const headers = { "content-type": "application/x-git-upload-pack-request" };
      return (await exchange(url, "POST", headers, Buffer.from(requestForBlobs(ids)))).bytes;
    },
    async request({ url, method = "GET", headers, body: chunks }) {
      const listsBranches = url.endsWith("=git-upload-pack");
      const isFetch = url.endsWith("/git-upload-pack");

      let body = chunks && (await buffer(chunks));
      if (body && isFetch && usesFilter) body = Buffer.from(withoutContents(body.toString()));
      const { response, bytes } = await exchange(url, method, headers, body);
      if (listsBranches) usesFilter = offersFilter(bytes.toString());

      return {
        url,
        statusCode: 200,
        statusMessage: "OK",
        headers: Object.fromEntries(response.headers),
        body: asStream(bytes),
      };
    },
  };
}
