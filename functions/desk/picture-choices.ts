import { heldBackIn } from "../content/article.js";
import type { Draft } from "../records/draft.js";
import { escapeText } from "../targets/hosted/theme/index.js";

const FIELD = "picture-";

/** Relative to the review page, so that the draft's link is the key to its pictures too. */
export const pictureUrl = (name: string): string => `?picture=${name}`;

/** The pictures that the judge did not clear, each with a box that is not ticked until the owner ticks it. */
export function pictureChoices({ article }: Draft<"held">, form: Record<string, string | undefined>): string {
  const choices = heldBackIn(article).map(({ name, description, caption, heldBack = "" }) => {
    const checked = form[FIELD + name] ? " checked" : "";
    const words = [description, caption].flatMap((each) => each?.text ?? []).join(" – ");
    return `<div class="choice"><img src="${pictureUrl(name)}" alt="${escapeText(description.text)}">
<p dir="auto">${escapeText(words)}</p><p><strong>Held back.</strong> ${escapeText(heldBack)}</p>
<label><input type="checkbox" name="${FIELD}${name}"${checked}>Publish this picture too</label></div>`;
  });
  return choices.length > 0
    ? `<fieldset><legend>Pictures for you to decide</legend>${choices.join("")}</fieldset>`
    : "";
}

/** The names of the pictures whose boxes are ticked. */
export const chosenPictures = (form: Record<string, string | undefined>): string[] =>
  Object.keys(form).flatMap((field) => (field.startsWith(FIELD) ? [field.slice(FIELD.length)] : []));
