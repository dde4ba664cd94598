import { articleOf, type Draft, findDraft, refusal } from "../../records/draft.js";
import { GROUNDS, type Written } from "../../writing/writer.js";
import { consult } from "../call-model.js";
import { step } from "../run.js";

const SUMMARIES = {
  thin: "It is too thin for an article. Add to it, or join it with another source.",
  private: "The writer took it for private, or for not meant to be published.",
};

function refusedByWriter(draft: Draft, { refused, reason }: Extract<Written, { refused: string }>): Partial<Draft> {
  const ground = GROUNDS[refused];
  return refusal(SUMMARIES[refused], {
    details: [reason],
    thin: refused === "thin",
    grounds: [ground],
    isOverrulable: !draft.overruled?.includes(ground),
  });
}

export const write = step("Write", async (state, context) => {
  const { files, settings } = context.platform;
  const draft = await findDraft(files, state.draft);
  if (draft?.stage !== "picked" && draft?.stage !== "flawed") {
    return { next: draft?.stage === "written" ? "Check" : "Pick" };
  }
  const repair = draft.stage === "flawed" ? { article: articleOf(draft), findings: draft.findings ?? [] } : undefined;
  const saved = await consult(state, context, draft, async (writer, brief) => {
    const written = await writer.write(brief, repair);
    if ("refused" in written) return refusedByWriter(draft, written);
    // A repair cannot get a name through by no longer listing it.
    const withheld = new Map([...written.withheld, ...(draft.withheld ?? [])].map((hidden) => [hidden.name, hidden]));
    return {
      stage: "written",
      article: written.article,
      withheld: [...withheld.values()],
      model: settings.writer.model,
      repaired: Boolean(repair),
    };
  });
  return { next: saved.stage === "written" ? "Check" : "Pick" };
});
