import { Hono } from "hono";
import { html } from "hono/html";
import { LeftOverError, requestCorrection } from "../../actions/correct.js";
import { type PostNow, postNow } from "../../actions/post-now.js";
import { plainPhrase } from "../../content/desk-words/index.js";
import { changedFrontMatter, type FieldChanges } from "../../content/edit-front-matter.js";
import { withoutNeedlessEscapes } from "../../content/editable-markdown.js";
import { tidy } from "../../content/fields.js";
import { splitFrontMatter } from "../../content/front-matter.js";
import { isInOwnFormat, revisionOf } from "../../content/post.js";
import { UsageError } from "../../platform/errors.js";
import { today } from "../../platform/today.js";
import {
  broughtUpToDate,
  discardButton,
  editIn,
  editorFields,
  fieldsFor,
  isChanged,
  refusalNotice,
  typedTextIn,
} from "../editor.js";
import { showHeaded } from "../frame.js";
import { checkbox, flag, hidden, NO_SENDING_BY_ENTER, textField, unusedText } from "../parts.js";
import { addressOf, type DeskEnv, type Form, formOf, seeOther, type Visit } from "../visit.js";
import { amendAndShow, correctionKeptAs } from "./post.js";

type PostFile = NonNullable<PostNow["file"]>;

async function findFile(visit: Visit, slug: string): Promise<PostFile | undefined> {
  const now = await postNow(visit.var.platform, slug);
  const isCorrectable = now?.pending !== "retract" && now?.state !== "not on the site";
  return isCorrectable ? now?.file : undefined;
}

function showGoneWithText(visit: Visit, slug: string, sent: Form = {}) {
  const { voice } = visit.var;
  const main = html`<p>${voice.words.goneText}</p>${unusedText(voice, correctionKeptAs(slug), typedTextIn(sent))}`;
  return showHeaded(visit, { title: voice.words.gone, tab: "posts", main, status: 404 });
}

function showForm(visit: Visit, { text, post }: PostFile, sent: Form = {}, refusal?: Error | string) {
  const { voice } = visit.var;
  const { words } = voice;
  // The escapes in a file of the owner's own are as they wrote them.
  const body = isInOwnFormat(text) ? withoutNeedlessEscapes(post.body) : post.body;
  const { form, unused } = broughtUpToDate(sent, fieldsFor({ ...post, body }));
  const keptAs = correctionKeptAs(post.slug);
  const offersAsIs = refusal instanceof LeftOverError || sent.asIs !== undefined;
  const offersUnused = !refusal || unused !== "";
  const main = html`${refusal && refusalNotice(voice, refusal)}${offersUnused && unusedText(voice, keptAs, unused)}
<form method="post" action="${addressOf("correct", { slug: post.slug })}" data-keep="${keptAs}" data-version="${revisionOf(text)}"${flag("data-edited", refusal)}>
${NO_SENDING_BY_ENTER}${hidden("revision", revisionOf(text))}
${editorFields(voice, form)}
${textField(words.correctionNote, "note", form, 2)}
${offersAsIs && checkbox(words.publishAsIs, "asIs", form)}
<button type="submit">${words.publishCorrection}</button>${discardButton(voice)}
</form>`;
  const title = plainPhrase(voice, "correctHeading", { title: post.title });
  return showHeaded(visit, { title, tab: "posts", main, status: refusal ? 422 : 200 });
}

/** The post's file with what the owner has changed. All else stays as it was typed. */
function correctedText({ key, text }: PostFile, form: Form): string {
  const edit = editIn(form);
  if (!edit) return text;
  const changes: FieldChanges = {
    ...(isChanged(form, "title") && { title: tidy(edit.title) }),
    // The two others stand in for a description that is empty.
    ...(isChanged(form, "description") && {
      description: tidy(edit.description),
      summary: undefined,
      excerpt: undefined,
    }),
    // The field shows the categories among the tags.
    ...(edit.tags && { tags: edit.tags, categories: undefined }),
  };
  const matter = splitFrontMatter(key, text);
  const body = isChanged(form, "body") ? `${edit.body}\n` : matter.body.replace(/^\s*\n/, "");
  return `${changedFrontMatter(matter, changes)}\n\n${body}`;
}

/** What keeps the form from being taken, in the owner's language. */
function lackIn(visit: Visit, file: PostFile, form: Form): string | undefined {
  const { words } = visit.var.voice;
  if (form.revision !== revisionOf(file.text)) return words.postChanged;
  if (!form.title?.trim() || !form.body?.trim()) return words.needsText;
  return form.note?.trim() ? undefined : words.needsNote;
}

/** After a double tap, the post has changed since the page was opened, and by this very note. */
function isRepeat(visit: Visit, { text, post }: PostFile, form: Form): boolean {
  const latest = post.corrections.at(-1);
  const hasThisNote = latest?.date === today(visit.var.platform) && latest.note === tidy(form.note ?? "");
  const hasThisText =
    tidy(post.title) === tidy(form.title ?? "") && (!isChanged(form, "body") || post.body === form.body);
  return form.revision !== revisionOf(text) && hasThisNote && hasThisText;
}

export const correctPages = new Hono<DeskEnv>()
  .get("/correct", async (visit) => {
    const slug = visit.req.query("slug") ?? "";
    const file = await findFile(visit, slug);
    return file ? showForm(visit, file) : showGoneWithText(visit, slug);
  })
  .post(async (visit) => {
    const slug = visit.req.query("slug") ?? "";
    const [file, form] = await Promise.all([findFile(visit, slug), formOf(visit)]);
    if (!file) return showGoneWithText(visit, slug, form);
    if (isRepeat(visit, file, form)) return seeOther(visit, "post", { slug, sent: 1 });
    const lack = lackIn(visit, file, form);
    if (lack) return showForm(visit, file, form, lack);
    try {
      const options = { asIs: form.asIs !== undefined, isFromCurrentText: true };
      await requestCorrection(visit.var.platform, slug, form.note ?? "", correctedText(file, form), options);
    } catch (error) {
      if (error instanceof UsageError) return showForm(visit, file, form, error);
      throw error;
    }
    return amendAndShow(visit, slug);
  });
