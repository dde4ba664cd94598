import { html } from "hono/html";
import type { Evidence } from "../../records/evidence.js";
import { leftOutSection } from "../left-out.js";
import { fact } from "../parts.js";
import { passageQuote } from "../tappable-article.js";
import type { Html, Voice } from "../voice.js";

function reviewOf({ words, say, time }: Voice, { review }: Evidence): Html | string {
  if (!review) return words.unreviewed;
  return say(review.edited ? "editedAt" : "approvedAt", { time: time(review.approved_at) });
}

function sentencesOf(voice: Voice, { model, sentences, passages }: Evidence): Html {
  const { words } = voice;
  if (model === "verbatim") return html`<p>${words.ownWords}</p>`;
  const items = sentences.map(({ text, cites }) => {
    const quotes = cites.map((cite) => passageQuote(voice, cite, passages[cite]));
    return html`<details><summary dir="auto">${text}</summary><div>${quotes.length > 0 ? quotes : words.citesNothing}</div></details>`;
  });
  return html`<p class="hint">${words.sentencesHint}</p><div class="plain">${items}</div>`;
}

/** Why a post says what it says. */
export function evidenceSection(voice: Voice, evidence: Evidence | undefined): Html {
  const { words, say } = voice;
  const heading = html`<h2>${words.evidence}</h2>`;
  if (!evidence) return html`${heading}<p>${words.noEvidence}</p>`;
  const { source, brief, model, usd } = evidence;
  return html`${heading}<dl class="facts">
${fact(words.source, html`<bdi>${source.name}</bdi>${brief && html`<small>${say("itsBrief", { brief })}</small>`}`)}
${fact(words.writer, html`<bdi>${model}</bdi>`)}
${fact(words.cost, voice.dollars(usd))}
${fact(words.review, reviewOf(voice, evidence))}
</dl>
${sentencesOf(voice, evidence)}${leftOutSection(voice, evidence.removed, evidence.pictures_left_out)}`;
}
