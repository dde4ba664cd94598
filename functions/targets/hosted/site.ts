import type { JobPlatform, Platform } from "../../platform/seams.js";

export type Site = JobPlatform & Pick<Platform, "settings" | "files" | "publicFiles" | "invalidate">;

/** Requests in flight, under the 50 sockets of the AWS SDK's default agent. */
export const CONCURRENCY = 48;

const FORMAT = 1;
const keyOf = (name: string) => `.dawnpost/site/${name}.json`;

/** A local run reads each cache in three steps, and parses it once. Callers never change what they are given. */
const parsed = new Map<string, { bytes: Buffer; value: unknown }>();

/** A cache that is damaged or of another format counts as absent. */
export async function readCache<T>({ files }: Site, name: string): Promise<T | undefined> {
  const file = await files.get(keyOf(name));
  if (!file) return undefined;
  const bytes = Buffer.from(file.body.buffer, file.body.byteOffset, file.body.length);
  const last = parsed.get(name);
  if (last?.bytes.equals(bytes)) return last.value as T;
  try {
    const { format, value } = JSON.parse(bytes.toString());
    if (format !== FORMAT) return undefined;
    parsed.set(name, { bytes, value });
    return value;
  } catch {
    return undefined;
  }
}

export async function writeCache<T>({ files }: Site, name: string, value: T): Promise<void> {
  const bytes = Buffer.from(JSON.stringify({ format: FORMAT, value }));
  await files.put(keyOf(name), bytes, { contentType: "application/json", isCache: true });
  parsed.set(name, { bytes, value });
}
