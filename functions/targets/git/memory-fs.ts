import type { PromiseFsClient } from "isomorphic-git";

/** Just enough of a file system for a bare clone. Nothing is left on disk, however a run ends. */
export function memoryFs(): PromiseFsClient {
  // Folders are not stored. One exists if there is a file below it.
  const files = new Map<string, Buffer>();
  // The library looks for a loose file before every packed object. Making a new error each time would be slow.
  const notFound = Object.assign(new Error("No such file"), { code: "ENOENT" });

  /** The files below a folder, by their paths from it. */
  function pathsBelow(folder: string): string[] {
    const prefix = `${folder}/`;
    const paths = [...files.keys()].filter((path) => path.startsWith(prefix));
    return paths.map((path) => path.slice(prefix.length));
  }

  async function stat(path: string) {
    const isFile = files.has(path);
    if (!isFile && pathsBelow(path).length === 0) throw notFound;
    return { isFile: () => isFile, isDirectory: () => !isFile, isSymbolicLink: () => false };
  }

  async function readFile(path: string, options?: string | { encoding?: string }) {
    const file = files.get(path);
    if (!file) throw notFound;
    const wantsText = typeof options === "string" || options?.encoding;
    return wantsText ? file.toString() : file;
  }

  async function readdir(folder: string) {
    const names = pathsBelow(folder).map((path) => path.split("/")[0]);
    return [...new Set(names)];
  }

  return {
    promises: {
      stat,
      lstat: stat,
      readFile,
      readdir,
      writeFile: async (path: string, data: string | Uint8Array) => files.set(path, Buffer.from(data)),
      unlink: async (path: string) => files.delete(path),
      mkdir: async () => {},
      rmdir: async () => {},
      readlink: () => Promise.reject(notFound),
      symlink: () => Promise.reject(notFound),
    },
  };
}
