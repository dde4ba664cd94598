// Every run retries a correction or a retraction before it publishes. So one that cannot succeed is refused at once.

import { UsageError } from "../../platform/errors.js";
import type { Amendment } from "../../records/amendment.js";
import type { KnownPost } from "./listing.js";
import { fetchPost, whyHidden } from "./posts.js";
import { RefusedError, ROLE_REMEDY } from "./refusals.js";
import type { Site } from "./site.js";

export async function requireAmendable({ api }: Site, { listed, summary }: KnownPost, kind: Amendment["kind"]) {
  const remote = await fetchPost(api, summary).catch((error) => {
    const lacksRight = error instanceof RefusedError && error.reason === "role";
    throw lacksRight
      ? new UsageError(`WordPress does not let ${api.username} change "${listed.slug}". ${ROLE_REMEDY}`)
      : error;
  });
  if (kind === "retract") return;
  if (!remote) throw new UsageError(`"${listed.slug}" has been deleted in WordPress.`);
  const state = whyHidden(remote);
  if (state)
    throw new UsageError(`"${listed.slug}" is ${state}, so it needs no correction. Just edit it in WordPress.`);
}
