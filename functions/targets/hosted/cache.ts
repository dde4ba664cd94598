import type { Site } from "./site.js";

type CacheName = "catalog" | "deployed";

const FORMAT = 1;
const keyOf = (name: CacheName) => `.dawnpost/site/${name}.json`;

/** Changes with the cache. Undefined if there is none. */
export const versionOfCache = async ({ files }: Site, name: CacheName): Promise<string | undefined> =>
  (await files.stat(keyOf(name)))?.version;

/** On one machine, three steps of a run read each cache in the same process. This lets them parse it once. */
const lastSeen = new Map<CacheName, { bytes: Buffer; value: unknown }>();

/** A cache that is damaged or of another format counts as absent. Callers share the value, and must not change it. */
export async function readCache<T>({ files }: Site, name: CacheName): Promise<T | undefined> {
  const file = await files.get(keyOf(name));
  if (!file) return undefined;
  const bytes = Buffer.from(file.body.buffer, file.body.byteOffset, file.body.length);
  const last = lastSeen.get(name);
  if (last?.bytes.equals(bytes)) return last.value as T;
  try {
    const { format, value } = JSON.parse(bytes.toString());
    if (format !== FORMAT) return undefined;
    lastSeen.set(name, { bytes, value });
    return value;
  } catch {
    return undefined;
  }
}

export async function writeCache<T>({ files }: Site, name: CacheName, value: T): Promise<void> {
  const bytes = Buffer.from(JSON.stringify({ format: FORMAT, value }));
  await files.put(keyOf(name), bytes, { contentType: "application/json", isCache: true });
  lastSeen.set(name, { bytes, value });
}
