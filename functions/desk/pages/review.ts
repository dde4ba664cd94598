import { html, raw } from "hono/html";
import { withoutNeedlessEscapes } from "../../content/editable-markdown.js";
import { nameOf } from "../../inbox/queue.js";
import { type Draft, doubtsOf } from "../../records/draft.js";
import { fingerprintOf, wordingOf } from "../../records/draft-text.js";
import { picturesLeftOutOf } from "../../records/pictures-left-out.js";
import { reasonsIn } from "../../writing/rules.js";
import { discardButton, editIn, editorFields, fieldsFor, refusalNotice } from "../editor.js";
import { show } from "../frame.js";
import { leftOutSection } from "../left-out.js";
import { flag, hidden, inEnglish, NO_SENDING_BY_ENTER, unusedText } from "../parts.js";
import { pictureChoices } from "../picture-choices.js";
import { tappableArticle } from "../tappable-article.js";
import type { Form, Visit } from "../visit.js";
import type { Html, Voice } from "../voice.js";

/** Where a draft's page is, and the names under which the browser keeps what is typed into its two forms. */
export interface DraftPlace {
  address: string;
  editKeptAs: string;
  ruleKeptAs: string;
}

/** Above the article, so that nobody approves without having seen them. */
function doubtsPanel({ words }: Voice, draft: Draft<"held">): Html | false {
  const items = doubtsOf(draft).map(
    ({ sentence, problem }) => html`<li>${sentence && html`<q dir="auto">${sentence}</q>`}${inEnglish(problem)}</li>`,
  );
  return items.length > 0 && html`<div class="notice problem"><h2>${words.doubts}</h2><ul>${items}</ul></div>`;
}

/** The one button sends the editor's fields too, whether they are folded away or not. */
function approveForm(voice: Voice, place: DraftPlace, draft: Draft<"held">, sent: Form): Html {
  const { words } = voice;
  const wording = wordingOf(draft);
  const isEdited = editIn(sent) !== undefined;
  const form = { ...fieldsFor({ ...wording, body: withoutNeedlessEscapes(wording.body) }), ...sent };
  return html`<form method="post" action="${place.address}" data-keep="${place.editKeptAs}" data-version="${fingerprintOf(draft)}"${flag("data-edited", isEdited)}>
${NO_SENDING_BY_ENTER}${hidden("action", "approve")}${pictureChoices(voice, draft, form)}
<details${flag("open", isEdited)}><summary>${words.edit}</summary><div>${editorFields(voice, form)}${discardButton(voice)}</div></details>
<button type="submit"><span data-unless-edited${flag("hidden", isEdited)}>${words.approve}</span><span data-if-edited${flag("hidden", !isEdited)}>${words.approveEdited}</span></button>
</form>`;
}

function rejectForm({ words, tag }: Voice, place: DraftPlace, draft: Draft<"held">, sent: Form): Html {
  const form: Form = { source: "set-aside", ...sent };
  function radio(name: string, option: string, label: string, attributes?: Html): Html {
    const checked = flag("checked", form[name] === option);
    return html`<label class="option"><input type="radio" name="${name}" value="${option}" required${checked}${attributes}>${label}</label>`;
  }
  const reasons = reasonsIn(tag).map(({ name, label, rule }) =>
    radio("reason", name, label, html` data-rule="${rule}"`),
  );
  return html`<details${form.action === "reject" && raw(" open")}><summary>${words.reject}</summary>
<form method="post" action="${place.address}" data-keep="${place.ruleKeptAs}" data-version="${fingerprintOf(draft)}">
${NO_SENDING_BY_ENTER}${hidden("action", "reject")}
<fieldset><legend>${words.whatIsWrong}</legend>${reasons}</fieldset>
<label>${words.ruleInYourWords}<textarea name="words" dir="auto" rows="3" maxlength="900">${form.words}</textarea></label>
<fieldset><legend>${words.andTheSource}</legend>${radio("source", "set-aside", words.setItAside)}${radio("source", "retry", words.tryAgain)}</fieldset>
<button type="submit">${words.rejectNow}</button>
</form></details>`;
}

/** A refused form comes back as it was `sent`, with the reason. */
export function showReview(
  visit: Visit,
  place: DraftPlace,
  draft: Draft<"held">,
  sent: Form = {},
  refusal?: Error | string,
) {
  const { voice, platform } = visit.var;
  const { words, say } = voice;
  const { settings } = platform;
  const origin = say("draftFrom", { site: settings.site.title, name: nameOf(draft.source.key) });
  const hint = draft.model === "verbatim" ? words.ownWords : words.tapSentence;
  const main = html`<div class="desk preamble">
<p>${origin} ${hint} <a href="#decide">${words.decide}</a></p>
${refusal && refusalNotice(voice, refusal)}${doubtsPanel(voice, draft)}</div>
${tappableArticle(voice, settings, draft)}
${leftOutSection(voice, draft.removed, picturesLeftOutOf(draft))}
<section class="desk" id="decide"><h2>${words.yourDecision}</h2>
${unusedText(voice, place.editKeptAs)}
${approveForm(voice, place, draft, sent)}
${rejectForm(voice, place, draft, sent)}
</section>`;
  return show(visit, { title: words.review, main, status: refusal ? 422 : 200 });
}
