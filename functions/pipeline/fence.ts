import { LockLostError } from "../jobs/lock.js";
import type { Files, Platform } from "../platform/seams.js";

function guardWrites(files: Files, guard: () => void): Files {
  return {
    list: (folder, options) => files.list(folder, options),
    stat: (key) => files.stat(key),
    get: (key) => files.get(key),
    getStream: (key) => files.getStream(key),
    async put(key, body, options) {
      guard();
      return files.put(key, body, options);
    },
    async putStream(key, body, size) {
      guard();
      return files.putStream(key, body, size);
    },
    async move(from, to, version) {
      guard();
      return files.move(from, to, version);
    },
    async remove(keys) {
      guard();
      return files.remove(keys);
    },
  };
}

/**
 * A platform that writes no file once the lock's lease is over or the step's time is up. A process can stall inside a
 * step, as a laptop does when it sleeps, and another run may have taken over by the time that it wakes.
 */
export function fencedIn(platform: Platform, leaseEnd: number, signal: AbortSignal | undefined): Platform {
  function requireLock(): void {
    if (platform.now() >= leaseEnd || signal?.aborted) throw new LockLostError();
  }
  return {
    ...platform,
    files: guardWrites(platform.files, requireLock),
    publicFiles: guardWrites(platform.publicFiles, requireLock),
  };
}
