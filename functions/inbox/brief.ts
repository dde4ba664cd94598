import { UnreadableFileError, UnusableSourceError } from "../platform/errors.js";
import type { FileEntry, Files } from "../platform/seams.js";
import { decode, normalise } from "./read/decode.js";

export const MAX_BRIEF_CHARACTERS = 2000;
/** Room for the longest brief in any encoding. */
const MAX_BYTES = 8 * MAX_BRIEF_CHARACTERS;

const tooLong = () => new UnusableSourceError("The brief has more than 2,000 characters. Shorten it.");

/** Refuses a brief's file by its listed size, so that it need not be fetched. */
export function checkBriefSize(bytes: number): void {
  if (bytes > MAX_BYTES) throw tooLong();
}

/** Throws UnusableSourceError. */
export async function briefIn(bytes: Uint8Array): Promise<string> {
  checkBriefSize(bytes.length);
  const text = await decode(Buffer.from(bytes)).catch((error) => {
    if (!(error instanceof UnusableSourceError)) throw error;
    throw new UnusableSourceError("The brief is not plain text. Save it again with the encoding UTF-8.");
  });
  const brief = normalise(text).trim();
  if ([...brief].length > MAX_BRIEF_CHARACTERS) throw tooLong();
  return brief;
}

/** Undefined if there is none, or it is empty. A brief that cannot be read holds up its source. */
export async function readBrief(files: Files, sourceKey: string, entry?: FileEntry): Promise<string | undefined> {
  if (!entry) return undefined;
  checkBriefSize(entry.size);
  try {
    if (entry.obstacle) throw new UnreadableFileError(entry.key, entry.obstacle);
    const file = await files.get(entry.key);
    return (file && (await briefIn(file.body))) || undefined;
  } catch (cause) {
    throw cause instanceof UnreadableFileError ? new UnreadableFileError(sourceKey, cause.obstacle, { cause }) : cause;
  }
}
