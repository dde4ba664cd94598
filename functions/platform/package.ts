import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** A path in the installed package. It resolves the same from the source and from a bundle. */
export const packagePath = (...parts: string[]): string =>
  join(dirname(createRequire(import.meta.url).resolve("dawnpost/package.json")), ...parts);
