import { heldBackIn } from "../../content/article.js";
import { isAt, type SavedDraft, type Transition } from "../../records/draft.js";
import { THIN } from "../../records/refusal.js";
import { withPicturesHeldBack } from "../../writing/hold-back.js";
import type { HiddenName } from "../../writing/privacy/names.js";
import { GROUNDS, type Written } from "../../writing/writer.js";
import { callModel } from "../call-model.js";
import { NOTHING_IN_HAND, type StepResult, withDraft } from "../state.js";
import { draftInHand, type Run, step } from "../step.js";

type Unwritten = SavedDraft<"picked" | "flawed">;

const REFUSED_AS = {
  thin: THIN,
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
    // What the owner overruled for one note, or what is known of a part's people, would not hold for the joined file.
    const standsApart = draft.overruled !== undefined || draft.origin?.part !== undefined;
    const mayBeJoined = refusal.thin && draft.stage === "picked" && model !== "verbatim" && !standsApart;
    return mayBeJoined ? { stage: "thin", refusal } : { stage: "refused", refusal };
  }
  const withheld = allWithheld(draft.withheld ?? [], written.withheld);
  if ("division" in written) return { stage: "divided", division: written.division, withheld };
  // Nor does a repair give a picture a second chance with the judge.
  const heldBack = draft.stage === "flawed" ? heldBackIn(draft.article) : [];
  const article = withPicturesHeldBack(
    written.article,
    (name) => heldBack.find((each) => each.name === name)?.heldBack,
  );
  const repaired = draft.stage === "flawed";
  return { stage: "written", article, withheld, model, repaired, removed: undefined };
}

function matchNotes(run: Run, draft: SavedDraft<"offered">): Promise<SavedDraft> {
  return callModel(run, draft, async (writer, brief) => {
    const chosen = await writer.matchNotes(
      brief,
      draft.notes.map(({ text }) => text),
    );
    const notes = draft.notes.filter((_, index) => chosen.includes(index));
    return notes.length > 0 ? { stage: "matched", notes } : { stage: "refused" };
  });
}

/** A source that becomes other files hands its turn on to them. */
function resultFor({ state }: Run, draft: SavedDraft): StepResult {
  const handsTurnOn = isAt(draft, "divided", "matched");
  return handsTurnOn ? { ...withDraft(draft), sourcesTried: (state.sourcesTried ?? 1) - 1 } : withDraft(draft);
}

/** One model call: the article or its repair, a source's parts, or the notes to join with it. */
export const write = step("Write", async (run) => {
  const draft = await draftInHand(run);
  if (draft?.stage === "offered") return resultFor(run, await matchNotes(run, draft));
  // An earlier try of this step may have saved its result and lost its reply.
  if (isAt(draft, "written", "divided", "matched")) return resultFor(run, draft);
  if (!isAt(draft, "picked", "flawed")) return NOTHING_IN_HAND;

  const repair = draft.stage === "flawed" ? { article: draft.article, findings: draft.findings } : undefined;
  const saved = await callModel(run, draft, async (writer, brief) =>
    transitionFor(draft, await writer.write(brief, repair), run.platform.settings.writer.model),
  );
  return resultFor(run, saved);
});
