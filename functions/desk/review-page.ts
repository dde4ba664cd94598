import { nameOf } from "../inbox/queue.js";
import type { Settings } from "../platform/settings.js";
import { type Draft, doubtsOf } from "../records/draft.js";
import { wordingOf } from "../records/draft-text.js";
import { picturesLeftOutOf } from "../records/pictures-left-out.js";
import { escapeText } from "../targets/hosted/theme/index.js";
import { REASONS } from "../writing/rules.js";
import { DESK, frame } from "./frame.js";
import { REVIEW_SCRIPT } from "./page-style.js";
import { pictureChoices } from "./picture-choices.js";
import { tappableArticle } from "./tappable-article.js";

/** What the owner last submitted, so that a refused form loses nothing. */
export type Form = Record<string, string | undefined>;

/** Above the article, so that nobody approves without having seen them. */
function doubtsPanel(draft: Draft<"held">): string {
  const items = doubtsOf(draft).map(({ sentence, problem }) => {
    const quote = sentence ? `<q dir="auto">${escapeText(sentence)}</q>` : "";
    return `<li>${quote}${escapeText(problem)}</li>`;
  });
  if (items.length === 0) return "";
  return `<section class="doubts" aria-labelledby="doubts">
<h2 id="doubts">Check this before you approve</h2>
<ul>${items.join("")}</ul>
</section>`;
}

/** What the article lacks, so that the owner need not wonder. */
function leftOutPanel(draft: Draft<"held">): string {
  const lines = [
    ...(draft.removed ?? []).map(
      (text) => `<q dir="auto">${escapeText(text)}</q> failed the checks, or went with what did.`,
    ),
    ...picturesLeftOutOf(draft).map(({ picture, reason }) => escapeText(`${picture} ${reason}`)),
  ];
  if (lines.length === 0) return "";
  return `<section ${DESK}><h2>Left out</h2><ul class="left-out">${lines.map((line) => `<li>${line}</li>`).join("")}</ul></section>\n`;
}

/** A form that folds away. The one that the owner last sent stays open. */
function foldedForm(form: Form, action: string, summary: string, fields: string, button: string): string {
  return `<details${form.action === action ? " open" : ""}><summary>${summary}</summary><form method="post" action="#">
${fields}
<button type="submit" name="action" value="${action}">${button}</button></form></details>`;
}

function editForm(draft: Draft<"held">, form: Form): string {
  const { tags, ...wording } = wordingOf(draft);
  const values: Form = { ...wording, tags: tags.join(", "), ...form };
  const value = (name: string) => escapeText(values[name] ?? "");
  const fields = `<label>Title<input type="text" name="title" dir="auto" required value="${value("title")}"></label>
<label>Description<textarea name="description" dir="auto" rows="3">${value("description")}</textarea></label>
<label>Tags, with commas between them<input type="text" name="tags" dir="auto" value="${value("tags")}"></label>
<label>Text, in Markdown<textarea name="body" dir="auto" rows="16" required>${value("body")}</textarea></label>${pictureChoices(draft, form)}`;
  return foldedForm(form, "edit", "Edit first", fields, "Approve my version");
}

function rejectForm(form: Form): string {
  const values: Form = { source: "set-aside", ...form };
  function radio(name: string, option: string, label: string, attributes = ""): string {
    const checked = values[name] === option ? " checked" : "";
    return `<label><input type="radio" name="${name}" value="${option}" required${checked}${attributes}>${label}</label>`;
  }
  const reasons = Object.entries(REASONS).map(([key, { label, rule }]) =>
    radio("reason", key, label, ` data-rule="${rule}"`),
  );
  const sourceChoices = radio("source", "set-aside", "Set it aside") + radio("source", "retry", "Try it again");
  const fields = `<fieldset><legend>What is wrong?</legend>${reasons.join("")}</fieldset>
<label>A rule for the next articles, in your words<textarea name="words" dir="auto" rows="3" maxlength="900">${escapeText(values.words ?? "")}</textarea></label>
<fieldset><legend>And the source?</legend>${sourceChoices}</fieldset>`;
  return foldedForm(form, "reject", "Reject", fields, "Reject and add the rule");
}

/** `problem` says why the form that the owner sent was refused. */
export function reviewPage(settings: Settings, draft: Draft<"held">, form: Form = {}, problem?: string): string {
  const hint =
    draft.model === "verbatim" ? "These are the source's own words." : "Tap a sentence to see the passages behind it.";
  const alert = problem ? `<p class="problem" role="alert">Nothing was changed. ${escapeText(problem)}</p>` : "";
  const body = `<header ${DESK}>
<p><strong>Draft for <bdi>${escapeText(settings.site.title)}</bdi></strong>, from <bdi>${escapeText(nameOf(draft.source.key))}</bdi>. ${hint} <a href="#decide">Decide</a></p>
${alert}${doubtsPanel(draft)}</header>
<main>
${tappableArticle(settings, draft)}
${leftOutPanel(draft)}<section ${DESK} id="decide" aria-labelledby="decision">
<h2 id="decision">Your decision</h2>
<form method="post" action="#">${pictureChoices(draft, form)}<button type="submit" name="action" value="approve">Approve and publish</button></form>
${editForm(draft, form)}
${rejectForm(form)}
</section>
</main>
<script>${REVIEW_SCRIPT}</script>`;
  return frame(settings, "Review", body);
}
