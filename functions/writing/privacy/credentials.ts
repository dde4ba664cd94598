import { type LineMatch, withLines } from "./finding.js";
import { findKeys } from "./keys.js";
import { findPasswords } from "./passwords.js";
import { asShown, withColumnNames } from "./shown.js";

/** The credentials in a text. Markdown can hide one or break it up, so it is searched as typed and as shown. */
export async function findCredentials(typed: string, shown: string): Promise<LineMatch[]> {
  const keys: LineMatch[] = [];
  const passwords: LineMatch[] = [];
  for (const text of new Set([typed, withColumnNames(shown)])) {
    keys.push(...withLines(await findKeys(text), text));
    for (const password of withLines(findPasswords(text), text)) {
      // Quotes are taken from the text as shown, and a release must hold for either spelling.
      const written = (await asShown(password.written)) || password.written;
      passwords.push({ ...password, written, value: written });
    }
  }
  return [...keys, ...passwords];
}

/** A line with a key needs no further finding about a credential: "token: ghp_…" is one secret. */
export function oncePerKey(credentials: LineMatch[]): LineMatch[] {
  const keys = new Map(credentials.filter(({ isCertain }) => isCertain).map((key) => [key.line, key]));
  return [...keys.values(), ...credentials.filter(({ line }) => !keys.has(line))];
}
