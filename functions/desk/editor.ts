// The fields in which a draft or a post is edited, and what is said when an edit is refused.

import { html } from "hono/html";
import { LeftOverError } from "../actions/correct.js";
import { type PlacedFinding, PrivateDetailsError } from "../actions/owners-text.js";
import { sha256 } from "../platform/text.js";
import type { Edit } from "../records/draft.js";
import { hidden, inEnglish, lineField, problem, textField } from "./parts.js";
import { type Form, tidied } from "./visit.js";
import type { Html, Voice } from "./voice.js";

const FIELDS = ["title", "description", "tags", "body"] as const;
type Field = (typeof FIELDS)[number];

const hashOf = (value = "") => sha256(tidied(value)).slice(0, 12);

/** The fields as they are first shown. `shown` comes back with them, and tells which the owner has changed. */
export function fieldsFor({ title, description, tags, body }: Required<Edit>): Form {
  const values = { title, description, tags: tags.join(", "), body: tidied(body) };
  return { ...values, shown: FIELDS.map((field) => hashOf(values[field])).join(" ") };
}

export function isChanged(form: Form, field: Field): boolean {
  const shown = form.shown?.split(" ")[FIELDS.indexOf(field)];
  return form[field] !== undefined && hashOf(form[field]) !== shown;
}

/** Undefined if the owner has changed nothing. */
export function editIn(form: Form): Edit | undefined {
  if (!FIELDS.some((field) => isChanged(form, field))) return undefined;
  const { title = "", description = "", body = "" } = form;
  // A tag may hold a comma itself, so an untouched field is not split.
  const tags = isChanged(form, "tags") ? form.tags?.split(/[,،、，]/).map((tag) => tag.trim()) : undefined;
  return { title, description, body, tags: tags?.filter(Boolean) };
}

/**
 * The form to show again after `sent` was refused. A field that has changed in the post meanwhile gets its new text, so
 * that sending again undoes nothing. `unused` is what the owner had typed into such fields.
 */
export function broughtUpToDate(sent: Form, now: Form): { form: Form; unused: string } {
  const form: Form = { ...now, ...sent, shown: now.shown };
  const unused = [];
  for (const field of FIELDS) {
    const hasChangedInPost = isChanged({ ...now, shown: sent.shown }, field);
    if (!hasChangedInPost) continue;
    if (isChanged(sent, field)) unused.push(sent[field]);
    form[field] = now[field];
  }
  return { form, unused: unused.join("\n\n") };
}

/** All that was typed, for a page that cannot use it. Empty if nothing was. */
export function typedTextIn(form: Form): string {
  const typed = editIn(form) ? FIELDS.map((field) => form[field]) : [];
  return [...typed, form.note, form.words].filter(Boolean).join("\n\n");
}

export const editorFields = ({ words }: Voice, form: Form): Html => html`${hidden("shown", form.shown ?? "")}
${textField(words.title, "title", form, 2)}
${textField(words.description, "description", form, 3)}
${lineField(words.tags, "tags", form)}
${textField(words.body, "body", form, 16)}`;

/** The page's script shows it once something is typed. */
export const discardButton = ({ words }: Voice): Html =>
  html`<button type="button" class="quiet" data-discard data-if-edited hidden>${words.discard}</button>`;

function findingItem({ words, say }: Voice, { field, line, sentence, problem }: PlacedFinding): Html {
  const places = {
    title: words.inTitle,
    description: words.inDescription,
    tags: words.inTags,
    body: say("inBody", { line }),
    note: words.inNote,
  };
  return html`<li><strong>${places[field]}</strong><q dir="auto">${sentence}</q>${inEnglish(problem)}</li>`;
}

function explanationOf(voice: Voice, error: Error): Html {
  if (error instanceof PrivateDetailsError) {
    return html`${voice.words.holdsPrivate}<ul>${error.findings.map((finding) => findingItem(voice, finding))}</ul>`;
  }
  if (error instanceof LeftOverError) {
    return voice.say(error.field === "title" ? "leftInTitle" : "leftInDescription", { words: error.words });
  }
  return inEnglish(error.message);
}

/** Says why a form was refused. A string is in the owner's language already. */
export const refusalNotice = (voice: Voice, why: Error | string): Html =>
  problem(html`${voice.words.nothingChanged} ${typeof why === "string" ? why : explanationOf(voice, why)}`);
