import type { IncomingMessage } from "node:http";
import { buffer } from "node:stream/consumers";
import followRedirects from "follow-redirects";
import { messageOf } from "../platform/errors.js";

export interface Fetched {
  /** 0 if there was no answer. */
  status: number;
  bytes: Buffer;
  text: string;
  /** What the server calls itself. */
  server: string;
  /** What happened, to follow the URL in a sentence. */
  told: string;
}

/**
 * Fetches a page as a reader would. No query string is added: it would dodge the very caches that readers meet.
 * The global `fetch` would do, but loading it takes a tenth of a whole run.
 */
export async function fetchPage(url: string): Promise<Fetched> {
  const { get } = url.startsWith("https:") ? followRedirects.https : followRedirects.http;
  const options = { signal: AbortSignal.timeout(20_000), agent: false, headers: { "user-agent": "dawnpost" } };
  try {
    const response = await new Promise<IncomingMessage>((resolve, reject) =>
      get(url, options, resolve).on("error", reject),
    );
    const { statusCode: status = 0, headers } = response;
    const bytes = await buffer(response);
    const text = new TextDecoder().decode(bytes);
    return { status, bytes, text, server: String(headers.server ?? ""), told: `answered ${status}` };
  } catch (error) {
    return { status: 0, bytes: Buffer.alloc(0), text: "", server: "", told: `gave no answer (${messageOf(error)})` };
  }
}
