import { html } from "hono/html";
import { nameOf } from "../inbox/queue.js";
import { MAX_BYTES } from "../inbox/read/limits.js";
import { UnreadableFileError, UnusableSourceError } from "../platform/errors.js";
import type { Files } from "../platform/seams.js";
import type { Visit } from "./visit.js";
import type { Html } from "./voice.js";

/** Undefined if it cannot be read. The page has the reason for that already. */
async function textOf(files: Files, key: string): Promise<string | undefined> {
  try {
    const entry = await files.stat(key);
    const file = entry && entry.size <= MAX_BYTES ? await files.get(key) : undefined;
    const { readSource } = await import("../inbox/read/index.js");
    return file && (await readSource(nameOf(key), file.body)).text;
  } catch (error) {
    if (error instanceof UnusableSourceError || error instanceof UnreadableFileError) return undefined;
    throw error;
  }
}

/** What a writer would get of a file. The file itself is never served. */
export async function sourceText(visit: Visit, key: string): Promise<Html | undefined> {
  const text = await textOf(visit.var.platform.files, key);
  return text ? html`<h2>${visit.var.voice.words.asRead}</h2><div class="text" dir="auto">${text}</div>` : undefined;
}
