import { html } from "hono/html";
import { heldBackIn } from "../content/article.js";
import type { Draft } from "../records/draft.js";
import { checkbox, inEnglish } from "./parts.js";
import type { Form } from "./visit.js";
import type { Html, Voice } from "./voice.js";

const FIELD = "picture-";

/** Relative to the review page, so that whatever opens the draft opens its pictures too. */
export const pictureUrl = (name: string): string => `?picture=${name}`;

/** The pictures that the judge did not clear, each with a box that is not ticked until the owner ticks it. */
export function pictureChoices({ words }: Voice, { article }: Draft<"held">, form: Form): Html | false {
  const choices = heldBackIn(article).map(({ name, description, caption, heldBack = "" }) => {
    const texts = [description, caption].flatMap((each) => each?.text ?? []);
    return html`<div class="choice"><img src="${pictureUrl(name)}" alt="${description.text}">
<p dir="auto">${texts.join(" – ")}</p><p><strong>${words.heldBack}</strong> ${inEnglish(heldBack)}</p>
${checkbox(words.publishPicture, FIELD + name, form)}</div>`;
  });
  return choices.length > 0 && html`<fieldset><legend>${words.picturesToDecide}</legend>${choices}</fieldset>`;
}

/** The names of the pictures whose boxes are ticked. */
export const chosenPictures = (form: Form): string[] =>
  Object.keys(form).flatMap((field) => (field.startsWith(FIELD) ? [field.slice(FIELD.length)] : []));
