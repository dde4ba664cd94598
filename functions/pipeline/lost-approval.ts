import { nameOf } from "../inbox/queue.js";
import { notifyOrKeep } from "../platform/kept-messages.js";
import type { Platform } from "../platform/seams.js";
import { keepApprovedEdit } from "../records/approved-edit.js";
import { decisionOn, type SavedDraft } from "../records/draft.js";

/** Call it before a draft is dropped unpublished. If the owner had approved it, they are told, and their edit is kept. */
export async function tellOfLostApproval(platform: Platform, draft: SavedDraft, why: string): Promise<void> {
  const decision = decisionOn(draft);
  const slug = "slug" in draft ? draft.slug : undefined;
  if (decision?.verdict !== "approved" || !slug) return;

  const lines = [`You approved "${slug}", but its source ${nameOf(draft.source.key)} ${why}`];
  if (decision.edit) {
    const key = await keepApprovedEdit(platform, slug, decision.edit);
    lines.push(
      `Your edit is kept in ${key}. To publish it as it is, give it a free date and move it to posts/${slug}.md.`,
      "Then also take the source out of the inbox, or it becomes a second post.",
    );
  }
  const subject = "An approved article was not published";
  await notifyOrKeep(platform, `lost-approval/${draft.key}/${decision.at}`, subject, lines.join("\n\n"));
}
