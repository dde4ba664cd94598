import { Hono } from "hono";
import { html } from "hono/html";
import { BY_OWNER } from "../../actions/arrange-queue.js";
import { listSetAside, type SetAsideFile } from "../../actions/list-set-aside.js";
import { NotReleasedError, type Released, release } from "../../actions/release.js";
import { isCompanion, nameOf } from "../../inbox/queue.js";
import { readReason } from "../../inbox/source.js";
import { UnusableSourceError, UsageError } from "../../platform/errors.js";
import { sha256 } from "../../platform/text.js";
import { HOW_TO_RELEASE } from "../../records/refusal.js";
import { showGone, showHeaded } from "../frame.js";
import { buttonForm, inEnglish, paged, problem, row, rows } from "../parts.js";
import { lookAtQueue } from "../queue-view.js";
import { sourceText } from "../source-text.js";
import { addressOf, type DeskEnv, formOf, idOfKey, seeOther, type Visit } from "../visit.js";
import type { Html, Voice } from "../voice.js";
import type { News } from "./queue.js";

const RELEASE_NEWS: Record<Released["overrules"], News> = {
  article: "releasedArticle",
  source: "releasedSource",
  nothing: "releasedNothing",
};

const findById = async (visit: Visit, id: string | undefined) =>
  (await listSetAside(visit.var.platform.files)).find(({ key }) => idOfKey(key) === id);

function reasonHtml({ words }: Voice, reason: string): Html | string {
  if (reason === BY_OWNER) return words.setAsideByYou;
  // The summary may come again beside its quotation, and the page has a button in place of the command.
  const [summary = "", ...details] = reason.replace(HOW_TO_RELEASE, "").trim().split("\n\n");
  const shown = details.some((detail) => detail.includes(summary)) ? details : [summary, ...details];
  return reason ? inEnglish(shown.join("\n\n").replaceAll(", as `dawnpost read` prints it", "")) : words.noReason;
}

async function listRow(visit: Visit, { key, at }: SetAsideFile): Promise<Html> {
  const { platform, voice } = visit.var;
  const [summary = ""] = (await readReason(platform.files, key)).split("\n");
  const below = html`${voice.time(at)}<br>${reasonHtml(voice, summary)}`;
  return row(addressOf("reason", { id: idOfKey(key) }), nameOf(key), below);
}

async function showReason(visit: Visit, { key }: SetAsideFile, refusal?: Html | string) {
  const { platform, voice } = visit.var;
  const { words } = voice;
  const reason = await readReason(platform.files, key);
  const form = buttonForm("release", words.release, { id: idOfKey(key), reason: sha256(reason) });
  const main = html`${refusal && problem(refusal)}
<div class="notice"><h2>${words.why}</h2>${reasonHtml(voice, reason.trim())}</div>
${!isCompanion(key) && html`<p class="hint">${words.releaseHint}</p>${form}`}
${await sourceText(visit, key)}`;
  return showHeaded(visit, { title: nameOf(key), tab: "setAside", main, status: refusal ? 409 : 200 });
}

function whyNotReleased({ words }: Voice, error: unknown): Html | string {
  if (error instanceof NotReleasedError) {
    return error.isOverrulable
      ? words.reasonChanged
      : html`${words.cannotRelease}${inEnglish(error.details.join("\n\n"))}`;
  }
  if (!(error instanceof UsageError || error instanceof UnusableSourceError)) throw error;
  return html`${words.cannotRelease}${inEnglish(error.message)}`;
}

export const setAsidePages = new Hono<DeskEnv>()
  .get("/set-aside", async (visit) => {
    const { platform, voice } = visit.var;
    const { items, pager } = paged(visit, "set-aside", await listSetAside(platform.files));
    const list = rows(await Promise.all(items.map((file) => listRow(visit, file))));
    const main = html`${list || html`<p>${voice.words.nothingSetAside}</p>`}${pager}`;
    return showHeaded(visit, { title: voice.words.setAside, tab: "setAside", main });
  })
  .get("/reason", async (visit) => {
    const file = await findById(visit, visit.req.query("id"));
    return file ? showReason(visit, file) : showGone(visit);
  })
  .post("/release", async (visit) => {
    const { platform, voice } = visit.var;
    const form = await formOf(visit);
    const file = await findById(visit, form.id);
    // After a double tap it is in the queue already.
    if (!file) return seeOther(visit, "queue");
    // A refused release adds to the reason. A second tap must not overrule that unread.
    const isAsShown = sha256(await readReason(platform.files, file.key)) === form.reason;
    if (!isAsShown) return showReason(visit, file, voice.words.reasonChanged);
    try {
      const { key, overrules, isRepeat } = await release(platform, file.key);
      const news: News[] = isRepeat ? [RELEASE_NEWS[overrules], "releasedRepeat"] : [RELEASE_NEWS[overrules]];
      if (overrules !== "nothing" && (await lookAtQueue(platform)).plan[0]?.key !== key) news.push("draftGoesFirst");
      return seeOther(visit, "queue", { news });
    } catch (error) {
      return showReason(visit, file, whyNotReleased(voice, error));
    }
  });
