import type { PromiseFsClient } from "isomorphic-git";

/** Just enough of a file system for a bare clone. Nothing is left on disk, however a run ends. */
export function memoryFs(): PromiseFsClient {
  const files = new Map<string, Buffer>();
  // One error serves all: the library looks for a loose file before every packed object, and stack traces are slow.
  const absent = Object.assign(new Error("No such file"), { code: "ENOENT" });
  const missing = () => Promise.reject(absent);
  const below = (path: string) =>
    [...files.keys()].filter((key) => key.startsWith(`${path}/`)).map((key) => key.slice(path.length + 1));
  async function stat(path: string) {
    if (!files.has(path) && below(path).length === 0) await missing();
    return { isFile: () => files.has(path), isDirectory: () => !files.has(path), isSymbolicLink: () => false };
  }
  return {
    promises: {
      async readFile(path: string, options?: string | { encoding?: string }) {
        const file = files.get(path) ?? (await missing());
        return typeof options === "string" || options?.encoding ? file.toString() : file;
      },
      writeFile: async (path: string, data: string | Uint8Array) => files.set(path, Buffer.from(data)),
      unlink: async (path: string) => files.delete(path),
      readdir: async (path: string) => [...new Set(below(path).map((key) => key.split("/")[0]))],
      mkdir: async () => {},
      rmdir: async () => {},
      stat,
      lstat: stat,
      readlink: missing,
      symlink: missing,
    },
  };
}
