import { Hono } from "hono";
import { html } from "hono/html";
import type { SentFile, SentResult } from "../../actions/add-sent.js";
import { plainPhrase } from "../../content/desk-words/index.js";
import { MAX_COMPANION_BYTES } from "../../inbox/linked-pictures.js";
import { isPictureFile, PICTURE_NAME } from "../../inbox/picture-files.js";
import { MAX_BYTES, MAX_CHARACTERS } from "../../inbox/read/limits.js";
import { oneLine } from "../../platform/text.js";
import { showHeaded } from "../frame.js";
import { checkbox, hidden, inEnglish, lineField, NO_SENDING_BY_ENTER, problem, textField, wasUsed } from "../parts.js";
import { READING_MS } from "../queue-view.js";
import { joinUploads, MEGABYTE, MOST, removePieces, storePiece, type Upload, uploadsIn } from "../uploads.js";
import { addressOf, type DeskEnv, type Form, formOf, idOfKey, seeOther, type Visit } from "../visit.js";
import type { Html, Voice } from "../voice.js";

export const NOTE_KEPT_AS = "note";

const tooMuch = (voice: Voice) =>
  plainPhrase(voice, "tooManyFiles", { count: MOST.files, size: MOST.bytes / MEGABYTE });

/** Its attributes are for the page's script, which checks the files and sends them. */
function filePicker(voice: Voice): Html {
  const { words, say } = voice;
  return html`<label>${words.files}<input type="file" name="files" multiple
 data-source-bytes="${MAX_BYTES}" data-picture-bytes="${MAX_COMPANION_BYTES}" data-picture-name="${PICTURE_NAME.source}"
 data-most-files="${MOST.files}" data-most-bytes="${MOST.bytes}" data-too-many="${tooMuch(voice)}"
 data-too-large="${words.fileTooLarge}" data-sending="${words.uploading}" data-failed="${words.uploadFailed}">
<small>${say("filesHint", { size: MAX_BYTES / MEGABYTE })}</small></label>${hidden("uploads", "")}`;
}

function showForm(visit: Visit, form: Form = {}, refusal?: Html | string) {
  const { voice, platform } = visit.var;
  const { words } = voice;
  // With verbatim, no writer would read it.
  const takesBrief = platform.settings.writer.model !== "verbatim";
  const brief = html`<div>${textField(words.brief, "brief", form, 2)}<small>${words.briefHint}</small></div>`;
  const main = html`${refusal && problem(refusal)}
<form method="post" action="add" enctype="multipart/form-data" autocomplete="off" data-keep="${NOTE_KEPT_AS}">${NO_SENDING_BY_ENTER}
${lineField(words.noteTitle, "title", form)}
${textField(words.note, "note", form, 9)}
${filePicker(voice)}
${takesBrief && brief}
${checkbox(words.addFirst, "next", form)}
<button type="submit">${words.addButton}</button>
<p role="status"></p>
</form>`;
  return showHeaded(visit, { title: words.addMaterial, tab: "add", main, status: refusal ? 422 : 200 });
}

/** The files in the form itself, from a browser that runs no script. */
async function attachedFiles(visit: Visit): Promise<SentFile[]> {
  const { files = [] } = await visit.req.parseBody({ all: true });
  const chosen = [files].flat().filter((file) => typeof file !== "string" && file.name !== "") as File[];
  return Promise.all(chosen.map(async (file) => ({ name: file.name, bytes: Buffer.from(await file.arrayBuffer()) })));
}

/** What keeps the whole form from being taken. */
async function lackIn(visit: Visit, form: Form, files: SentFile[]): Promise<Html | string | undefined> {
  const { platform, voice } = visit.var;
  if (files.length > MOST.files) return tooMuch(voice);
  const huge = files.find(({ name, bytes }) => isPictureFile(name) && bytes.length > MAX_COMPANION_BYTES);
  if (huge) return voice.say("fileTooLarge", { name: huge.name, size: MAX_COMPANION_BYTES / MEGABYTE });
  const { findUnusablePicture } = await import("../../actions/unusable-picture.js");
  const unusable = await findUnusablePicture(platform, files);
  if (unusable) return voice.say("pictureUnusable", { name: unusable.name });
  if ((form.note?.length ?? 0) > MAX_CHARACTERS) return voice.say("noteTooLong", { count: MAX_CHARACTERS });
  if (form.note || files.some(({ name }) => !isPictureFile(name))) return undefined;
  return files.length > 0 ? voice.words.pictureAlone : voice.words.addNothing;
}

function answer(visit: Visit, form: Form, { additions, lonePictures }: SentResult) {
  const { words, say } = visit.var.voice;
  const added = additions.flatMap((addition) => ("key" in addition ? idOfKey(addition.key) : []));
  const missing = additions.flatMap((addition) => addition.missing ?? []).length || undefined;
  const refused = additions.flatMap(({ name, ...addition }) =>
    addition.outcome === "not added" ? [html`<li>${say("notAdded", { name })}${inEnglish(addition.reason)}</li>`] : [],
  );
  // The pictures of a source that was refused are not alone by any fault of theirs.
  const advice = refused.length === 0 && words.pictureAlone;
  refused.push(...lonePictures.map((name) => html`<li>${say("notAdded", { name })} ${advice}</li>`));
  if (refused.length === 0) return seeOther(visit, "queue", { added, missing });

  const isNoteAdded = Boolean(form.note) && additions[0]?.outcome !== "not added";
  const rest = added.length > 0 && html`<a href="${addressOf("queue", { added, missing })}">${words.othersAdded}</a>`;
  const refusal = html`<ul>${refused}</ul>${rest}${isNoteAdded && wasUsed(NOTE_KEPT_AS)}`;
  return showForm(visit, isNoteAdded ? {} : form, refusal);
}

async function add(visit: Visit, form: Form, uploads: Upload[]) {
  const { platform, voice } = visit.var;
  const joined = await joinUploads(platform.files, uploads);
  if (joined === "incomplete") return showForm(visit, form, voice.words.chooseAgain);
  if (joined === "too much") return showForm(visit, form, tooMuch(voice));
  const files = [...joined, ...(await attachedFiles(visit))];
  const lack = await lackIn(visit, form, files);
  if (lack) return showForm(visit, form, lack);

  const { addSent } = await import("../../actions/add-sent.js");
  const { title = "", note = "", brief, next } = form;
  const sent = { title: oneLine(title, 200), note, files, brief, next: next !== undefined };
  return answer(visit, form, await addSent(platform, sent, platform.now() + READING_MS));
}

export const addPages = new Hono<DeskEnv>()
  .get("/add", (visit) => showForm(visit))
  .post(async (visit) => {
    const form = await formOf(visit);
    const uploads = uploadsIn(form.uploads);
    if (!uploads) return showForm(visit, form, visit.var.voice.words.chooseAgain);
    const response = await add(visit, form, uploads);
    await removePieces(visit.var.platform, uploads);
    return response;
  })
  .post("/upload", async (visit) => {
    const isStored = await storePiece(visit.var.platform.files, await visit.req.parseBody());
    return visit.body(null, isStored ? 204 : 400);
  });
