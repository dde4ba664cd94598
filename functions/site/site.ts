import type { Platform } from "../platform/seams.js";

export type Site = Pick<Platform, "settings" | "files" | "publicFiles" | "invalidate" | "now">;

/** Requests in flight, under the 50 sockets of the AWS SDK's default agent. */
export const CONCURRENCY = 32;

const FORMAT = 1;
const keyOf = (name: string) => `.dawnpost/site/${name}.json`;

/** A cache that is damaged or of another format counts as absent. */
export async function readCache<T>({ files }: Site, name: string): Promise<T | undefined> {
  const file = await files.get(keyOf(name));
  if (!file) return undefined;
  try {
    const { format, value } = JSON.parse(new TextDecoder().decode(file.body));
    return format === FORMAT ? value : undefined;
  } catch {
    return undefined;
  }
}

export async function writeCache<T>({ files }: Site, name: string, value: T): Promise<void> {
  await files.put(keyOf(name), JSON.stringify({ format: FORMAT, value }), { contentType: "application/json" });
}
