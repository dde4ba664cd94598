import { setTimeout as sleep } from "node:timers/promises";
import { TransientError } from "./errors.js";
import type { Files, Ledger, PutOptions } from "./seams.js";
import { utf8 } from "./text.js";

/** The format version that every stored record carries. */
export const FORMAT = 1;

export const encodeRecord = (value: unknown, indent?: number): string =>
  JSON.stringify({ format: FORMAT, ...(value as object) }, undefined, indent);

export function decodeRecord<T>(text: string, name: string): T {
  let record: { format?: unknown };
  try {
    record = JSON.parse(text);
  } catch {
    // The parser's own message quotes the text, which may be private.
    throw new Error(`${name} is damaged: it is not valid JSON. Restore it from a backup, or remove it.`);
  }
  const { format, ...value } = record ?? {};
  if (format !== FORMAT)
    throw new Error(`${name} has format ${format}, and this dawnpost reads ${FORMAT}. Upgrade it.`);
  return value as T;
}

/** The options for storing a Markdown file. */
export const AS_MARKDOWN = { contentType: "text/markdown; charset=utf-8" };

export async function getText(files: Files, key: string): Promise<string | undefined> {
  const file = await files.get(key);
  return file && utf8(file.body, key);
}

export async function getRecord<T>(files: Files, key: string): Promise<{ value: T; version: string } | undefined> {
  const file = await files.get(key);
  return file && { value: decodeRecord<T>(utf8(file.body, key), key), version: file.version };
}

export const putRecord = (files: Files, key: string, value: object, options?: PutOptions): Promise<boolean> =>
  files.put(key, `${encodeRecord(value, 1)}\n`, { contentType: "application/json", ...options });

/** Repeats a read and a conditional write until the write holds. */
export async function untilWritten(what: string, write: () => Promise<boolean>): Promise<void> {
  for (let attempt = 0; attempt < 40; attempt++) {
    if (await write()) return;
    await sleep(Math.random() * 5 * attempt);
  }
  throw new TransientError(`Too many writers changed ${what} at once.`);
}

/** Changes a ledger entry atomically. `change` may run several times, and returns undefined to leave the entry. */
export async function update<T>(
  ledger: Ledger,
  group: string,
  key: string,
  change: (current: T | undefined) => T | undefined | Promise<T | undefined>,
  expiresAt?: number,
): Promise<T | undefined> {
  let result: T | undefined;
  await untilWritten(`${group}/${key}`, async () => {
    const entry = await ledger.get<T>(group, key);
    const stored = entry && JSON.stringify(entry.value);
    // Entries are JSON, and this copies them several times faster than structuredClone.
    const next = await change(stored === undefined ? undefined : JSON.parse(stored));
    result = next ?? entry?.value;
    if (next === undefined || JSON.stringify(next) === stored) return true;
    return ledger.put(group, key, next, entry?.version, expiresAt);
  });
  return result;
}
