import { messageOf } from "../platform/errors.js";

export interface Fetched {
  /** 0 if there was no answer. */
  status: number;
  text: string;
  /** What happened, to follow the URL in a sentence. */
  told: string;
}

/** Fetches a page as a reader would. No query string is added: it would dodge the very caches that readers meet. */
export async function fetchPage(url: string): Promise<Fetched> {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(20_000), headers: { "user-agent": "dawnpost" } });
    return { status: response.status, text: await response.text(), told: `answered ${response.status}` };
  } catch (error) {
    return { status: 0, text: "", told: `gave no answer (${messageOf((error as Error).cause ?? error)})` };
  }
}
