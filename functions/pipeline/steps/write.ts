import { heldBackIn } from "../../content/article.js";
import { isAt, type SavedDraft, type Transition } from "../../records/draft.js";
import { withPicturesHeldBack } from "../../writing/hold-back.js";
import type { HiddenName } from "../../writing/privacy/names.js";
import { GROUNDS, type Written } from "../../writing/writer.js";
import { callModel } from "../call-model.js";
import { NOTHING_IN_HAND, withDraft } from "../state.js";
import { draftInHand, step } from "../step.js";

type Unwritten = SavedDraft<"picked" | "flawed">;

const REFUSED_AS = {
  thin: "It is too thin for an article. Add to it, or join it with another source.",
  private: "The writer took it for private, or for not meant to be published.",
};

/** A repair cannot get a name through by no longer listing it. */
function allWithheld(earlier: HiddenName[], now: HiddenName[]): HiddenName[] {
  const isNew = ({ name }: HiddenName) => !earlier.some((known) => known.name === name);
  return [...earlier, ...now.filter(isNew)];
}

function transitionFor(draft: Unwritten, written: Written, model: string): Transition<"picked" | "flawed"> {
  if ("refused" in written) {
    const ground = GROUNDS[written.refused];
    const refusal = {
      summary: REFUSED_AS[written.refused],
      details: [written.reason],
      thin: written.refused === "thin",
      isVerdict: true,
      grounds: [ground],
      // The writer has been told of one release already, and another would tell it nothing new.
      isOverrulable: !draft.overruled?.includes(ground),
    };
    return { stage: "refused", refusal };
  }
  const withheld = allWithheld(draft.withheld ?? [], written.withheld);
  // Nor does a repair give a picture a second chance with the judge.
  const heldBack = draft.stage === "flawed" ? heldBackIn(draft.article) : [];
  const article = withPicturesHeldBack(
    written.article,
    (name) => heldBack.find((each) => each.name === name)?.heldBack,
  );
  const repaired = draft.stage === "flawed";
  return { stage: "written", article, withheld, model, repaired, removed: undefined };
}

/** One model call: the article, or its repair. */
export const write = step("Write", async (run) => {
  const draft = await draftInHand(run);
  // An earlier try of this step may have saved its result and lost its reply.
  if (!isAt(draft, "picked", "flawed")) return draft?.stage === "written" ? withDraft(draft) : NOTHING_IN_HAND;

  const repair = draft.stage === "flawed" ? { article: draft.article, findings: draft.findings } : undefined;
  const saved = await callModel(run, draft, async (writer, brief) =>
    transitionFor(draft, await writer.write(brief, repair), run.platform.settings.writer.model),
  );
  return withDraft(saved);
});
