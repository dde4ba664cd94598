import { html } from "hono/html";
import type { LeftOutPicture } from "../inbox/pictures/index.js";
import { inEnglish } from "./parts.js";
import type { Html, Voice } from "./voice.js";

/** What an article lacks, so that the owner need not wonder. */
export function leftOutSection(
  { words }: Voice,
  sentences: string[] = [],
  pictures: LeftOutPicture[] = [],
): Html | false {
  const items = [
    ...sentences.map((text) => html`<li><q dir="auto">${text}</q> ${words.failedChecks}</li>`),
    ...pictures.map(({ picture, reason }) => html`<li>${inEnglish(`${picture} ${reason}`)}</li>`),
  ];
  return (
    items.length > 0 &&
    html`<section class="desk"><h2>${words.leftOut}</h2><ul class="left-out">${items}</ul></section>`
  );
}
