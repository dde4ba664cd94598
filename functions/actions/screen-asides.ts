// A model also gets words that are not in a source's text: its brief, and the descriptions of its pictures.
import type { Illustrated } from "../inbox/read/found-picture.js";
import { UnusableSourceError } from "../platform/errors.js";
import { findCredentials } from "../writing/privacy/credentials.js";
import { asShown } from "../writing/privacy/shown.js";

const credentialIn = async (text: string) => (await findCredentials(text, await asShown(text)))[0];

/** Throws UnusableSourceError. A mark is no fault here, since a brief may well say "leave out what is confidential". */
export async function screenBrief(brief: string): Promise<void> {
  const credential = await credentialIn(brief);
  if (!credential) return;
  throw new UnusableSourceError(
    `The brief holds ${credential.kind} in line ${credential.line}. Remove or reword that.`,
  );
}

/** If any description holds a credential, the pictures go on without theirs. */
export async function withSafeDescriptions(illustrated: Illustrated): Promise<Illustrated> {
  const descriptions = illustrated.pictures.map(({ description }) => description).join("\n\n");
  if (!descriptions.trim() || !(await credentialIn(descriptions))) return illustrated;
  return { ...illustrated, pictures: illustrated.pictures.map((picture) => ({ ...picture, description: "" })) };
}
