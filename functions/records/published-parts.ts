import type { Origin } from "../inbox/origin.js";
import { getRecord, putRecord } from "../platform/records.js";
import type { Files } from "../platform/seams.js";

const keyOf = ({ id, part }: Origin) => `evidence/sources/parts/${id}.${part}.json`;

/** Does nothing for a source that is no part. */
export async function markPartPublished(files: Files, origin: Origin | undefined, slug: string): Promise<void> {
  if (origin?.part) await putRecord(files, keyOf(origin), { slug });
}

/** For each of a split's parts, the post that it has become, if any. Some may be retracted by now. */
export async function publishedParts(files: Files, id: string, count: number): Promise<(string | undefined)[]> {
  const keys = Array.from({ length: count }, (_, index) => keyOf({ id, part: index + 1 }));
  const records = await Promise.all(keys.map((key) => getRecord<{ slug: string }>(files, key)));
  return records.map((record) => record?.value.slug);
}
