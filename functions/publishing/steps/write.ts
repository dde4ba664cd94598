import { articleOf, findDraft, refusal } from "../draft.js";
import { consult } from "../model.js";
import { step } from "../run.js";

export const write = step("Write", async (state, context) => {
  const { files, settings } = context.platform;
  let draft = await findDraft(files, state.draft);
  if (draft?.stage === "picked" || draft?.stage === "flawed") {
    const repair = draft.stage === "flawed" ? { article: articleOf(draft), findings: draft.findings ?? [] } : undefined;
    draft = await consult(state, context, draft, async (writer, brief) => {
      const written = await writer.write(brief, repair);
      if ("thin" in written) {
        return refusal(
          "It is too thin for an article. Add to it, or join it with another source.",
          [written.thin],
          true,
        );
      }
      return { stage: "written", article: written.article, model: settings.writer.model, repaired: Boolean(repair) };
    });
  }
  return { next: draft?.stage === "written" ? "Check" : "Pick" };
});
