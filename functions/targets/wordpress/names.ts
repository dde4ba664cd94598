// dawnpost knows a post by the slug that it had at first. Its owner knows it by its address, which may have changed.

import { unescape as percentDecoded } from "node:querystring";
import { UsageError } from "../../platform/errors.js";
import { type KnownPost, slugOf } from "./listing.js";

const slugsOf = ({ listed, summary }: KnownPost) => [listed.slug, slugOf(summary)];

/** The whole address, or its last part, such as 104, ?p=104 or frost.html. */
function isAddressOf({ summary: { link } }: KnownPost, name: string): boolean {
  const bare = (address: string) => percentDecoded(address).replace(/\/$/, "");
  const [address, typed] = [bare(link), bare(name)];
  return address === typed || address.endsWith(`/${typed}`) || address.endsWith(`?p=${typed}`);
}

/** dawnpost's slug for the post that the owner means. A post's number after its slug tells two of one name apart. */
export function slugMeantBy(known: KnownPost[], name: string): string {
  const isNamed = (post: KnownPost) =>
    slugsOf(post).some((slug) => name === slug || name === `${slug}-${post.summary.id}`);
  const bySlug = known.filter(isNamed);
  const named = bySlug.length > 0 ? bySlug : known.filter((post) => isAddressOf(post, name));
  if (new Set(named.map(({ listed }) => listed.slug)).size <= 1) return named[0]?.listed.slug ?? name;
  const choices = named.map(
    ({ listed, summary }) => `  ${slugOf(summary)}-${summary.id}  ${listed.date}  ${listed.title}`,
  );
  throw new UsageError(
    `More than one post is or was called "${name}". Give one of these names:\n${choices.join("\n")}`,
  );
}
