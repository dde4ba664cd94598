import type { Context } from "hono";
import type { JobSpec } from "../jobs/spec.js";
import type { RunLogger } from "../platform/log.js";
import type { Platform } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import type { Voice } from "./voice.js";

export type DeskPlatform = Platform & { jobs(): Promise<JobSpec[]> };

/** What every route is given. */
export interface DeskEnv {
  Variables: { platform: DeskPlatform; voice: Voice; log: RunLogger; isSignedIn?: boolean };
}

/** One request. */
export type Visit = Context<DeskEnv>;

/** A form's text fields. */
export type Form = Record<string, string | undefined>;

export async function formOf(visit: Visit): Promise<Form> {
  const fields = Object.entries(await visit.req.parseBody());
  // A browser sends every line end as CRLF.
  const texts = fields.flatMap(([name, value]) => (typeof value === "string" ? [[name, tidied(value)]] : []));
  return Object.fromEntries(texts);
}

/** A text as it comes back from a field that nobody has touched. */
export const tidied = (text: string): string =>
  text
    .replace(/\r\n?/g, "\n")
    .replace(/^\s*\n/, "")
    .trimEnd();

/** Stands for a file in an address, so that no name is in a browser's history or a proxy's log. */
export const idOfKey = (key: string): string => sha256(key).slice(0, 16);

/** Relative, like every address of the desk, so that it works below any path that a proxy gives it. */
export function addressOf(page: string, query: Record<string, string | number | string[] | undefined> = {}): string {
  const pairs = Object.entries(query).flatMap(([name, value = []]) => [value].flat().map((each) => [name, `${each}`]));
  return pairs.length > 0 ? `${page}?${new URLSearchParams(pairs as [string, string][])}` : page;
}

/** After a form, so that a reload shows how things stand and does nothing again. */
export const seeOther = (visit: Visit, ...address: Parameters<typeof addressOf>): Response =>
  visit.redirect(addressOf(...address), 303);
