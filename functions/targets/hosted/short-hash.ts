import { sha256 } from "../../platform/text.js";

/** Long enough to notice a change, and short enough for a file's name or for a cache with one for each file. */
export const shortHash = (content: string | Uint8Array): string => sha256(content).slice(0, 12);
