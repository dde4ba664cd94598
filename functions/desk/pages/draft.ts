// One draft, opened either by its link or from the desk.

import { Hono } from "hono";
import { approve, hashOfEdit, reject } from "../../actions/decide.js";
import { type DraftFate, fateOfDraft } from "../../actions/draft-fate.js";
import { fateForToken } from "../../actions/review-link.js";
import { messageOf, TransientError, UsageError } from "../../platform/errors.js";
import type { SavedDraft } from "../../records/draft.js";
import { contentTypeOfPicture, loadPictures } from "../../records/draft-pictures.js";
import { draftIdOf } from "../../records/draft-store.js";
import { fingerprintOf } from "../../records/draft-text.js";
import { asRule, ruleFor } from "../../writing/rules.js";
import { editIn, typedTextIn } from "../editor.js";
import { chosenPictures } from "../picture-choices.js";
import { type DeskEnv, type Form, formOf, seeOther, type Visit } from "../visit.js";
import { type Settled, showDecided } from "./decided.js";
import { type DraftPlace, showReview } from "./review.js";

type FindFate = (visit: Visit) => Promise<DraftFate | undefined>;

/** It names the exact text, so that a page which has stood open cannot approve a later one. */
export const draftAddress = (draft: SavedDraft<"held">): string => `draft-${draftIdOf(draft)}-${fingerprintOf(draft)}`;

function placeOf(visit: Visit): DraftPlace {
  const lastPart = visit.req.path.split("/").at(-1) ?? "";
  const [id] = /[\da-f]{16}/.exec(lastPart) ?? [];
  return { address: encodeURIComponent(lastPart), editKeptAs: `edit ${id}`, ruleKeptAs: `rule ${id}` };
}

const ruleIn = (visit: Visit, { reason = "", words = "" }: Form) => asRule(ruleFor(reason, words, visit.var.voice.tag));

async function sendPicture(visit: Visit, fate: DraftFate | undefined, name: string) {
  const [picture] = fate?.kind === "held" ? await loadPictures(visit.var.platform.files, fate.draft, [name]) : [];
  if (!picture) return visit.body(null, 404);
  return visit.body(new Uint8Array(picture.bytes), 200, { "content-type": contentTypeOfPicture(name) });
}

const open = (findFate: FindFate) => async (visit: Visit) => {
  const fate = await findFate(visit);
  const picture = visit.req.query("picture");
  if (picture) return sendPicture(visit, fate, picture);
  return fate?.kind === "held"
    ? showReview(visit, placeOf(visit), fate.draft)
    : showDecided(visit, placeOf(visit), fate);
};

/** What is missing from the form, in the owner's language. */
function lackIn(visit: Visit, form: Form): string | undefined {
  const { words } = visit.var.voice;
  if (form.action === "reject") return ruleIn(visit, form) ? undefined : words.needsRule;
  const edit = editIn(form);
  return edit && !(edit.title.trim() && edit.body.trim()) ? words.needsText : undefined;
}

/** True if it started a run. */
async function carryOut(visit: Visit, draft: SavedDraft<"held">, form: Form): Promise<boolean> {
  const { platform } = visit.var;
  if (form.action === "approve") return Boolean(await approve(platform, draft, editIn(form), chosenPictures(form)));
  if (form.action !== "reject") throw new UsageError("Choose one of the buttons.");
  return Boolean((await reject(platform, draft, ruleIn(visit, form), form.source === "retry")).execution);
}

/** Whether the form asks for what has been decided, as after a double tap. */
function isRepeat(visit: Visit, fate: Settled | undefined, form: Form): boolean {
  if (!fate || fate.kind === "void") return false;
  const { decision } = fate;
  if (decision.verdict === "rejected") {
    const isAlike = ruleIn(visit, form) === decision.rule && (form.source === "retry") === decision.retry;
    return form.action === "reject" && isAlike;
  }
  const edit = editIn(form);
  return form.action === "approve" && (edit && hashOfEdit(edit)) === decision.typed_sha256;
}

function answerTooLate(visit: Visit, fate: Settled | undefined, form: Form) {
  const place = placeOf(visit);
  if (isRepeat(visit, fate, form)) return seeOther(visit, place.address, { sent: 1 });
  return showDecided(visit, place, fate, typedTextIn(form));
}

async function runAgain(visit: Visit, fate: DraftFate | undefined) {
  const { platform } = visit.var;
  const awaitsRun = fate?.kind === "approved" || (fate?.kind === "rejected" && fate.decision.retry);
  const started = awaitsRun ? platform.now() : undefined;
  if (awaitsRun) await platform.executions.start("publish", {});
  return seeOther(visit, placeOf(visit).address, { started });
}

const decide = (findFate: FindFate) => async (visit: Visit) => {
  const { platform, log } = visit.var;
  const place = placeOf(visit);
  const [fate, form] = await Promise.all([findFate(visit), formOf(visit)]);
  if (form.action === "run") return runAgain(visit, fate);
  if (fate?.kind !== "held") return answerTooLate(visit, fate, form);
  const lack = lackIn(visit, form);
  if (lack) return showReview(visit, place, fate.draft, form, lack);

  const before = platform.now();
  try {
    const hasStarted = await carryOut(visit, fate.draft, form);
    return seeOther(visit, place.address, { sent: 1, started: hasStarted ? before : undefined });
  } catch (error) {
    // The decision may be stored although what follows from it failed. Only what is stored can say.
    const now = await findFate(visit);
    const isRefusal = error instanceof UsageError || error instanceof TransientError;
    if (now?.kind === "held" && !isRefusal) throw error;
    if (!(error instanceof UsageError)) log.error(`A decision met a fault: ${messageOf(error)}`);
    if (now?.kind === "held") return showReview(visit, place, now.draft, form, error as Error);
    return answerTooLate(visit, now, form);
  }
};

const byLink: FindFate = (visit) => fateForToken(visit.var.platform, visit.req.param("token") ?? "");

const bySession: FindFate = (visit) => {
  const [, id = "", meant] = (visit.req.param("draft") ?? "").split("-");
  return fateOfDraft(visit.var.platform, id, (fingerprint) => fingerprint === meant);
};

// Mail scanners open links, so nothing but a POST may act.
export const linkedDraftPages = new Hono<DeskEnv>().get("/:token", open(byLink)).post(decide(byLink));

export const draftPages = new Hono<DeskEnv>()
  .get("/:draft{draft-[0-9a-f]+-[0-9a-f]+}", open(bySession))
  .post(decide(bySession));
