import type { Sentence } from "../content/article.js";
import { nameOf } from "../inbox/queue.js";
import type { Settings } from "../platform/settings.js";
import { articleOf, doubtsOf, postOf, type SavedDraft, wordingOf, wordingOfArticle } from "../records/draft.js";
import { directionOf, escapeText, previewArticle, stylesheetFor } from "../targets/hosted/theme/index.js";
import { passagesOf } from "../writing/passages.js";
import { REASONS } from "../writing/rules.js";
import { REVIEW_SCRIPT, REVIEW_STYLE } from "./page-style.js";

/** What the owner last submitted, so that a refused form loses nothing. */
export type Form = Record<string, string | undefined>;

export const styleOf = (settings: Settings): string => stylesheetFor(settings) + REVIEW_STYLE;

// The desk speaks English, as the alerts do. The article keeps the site's language.
const DESK = 'class="desk" lang="en" dir="ltr"';

const frame = (settings: Settings, title: string, body: string) => `<!DOCTYPE html>
<html lang="${settings.site.language}" dir="${directionOf(settings.site.language)}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} – ${escapeText(settings.site.title)}</title>
<link rel="icon" href="data:,">
<style>${styleOf(settings)}</style>
</head>
<body>
${body}
</body>
</html>
`;

export const messagePage = (settings: Settings, title: string, text: string): string =>
  frame(settings, title, `<main ${DESK}><div class="heading"><h1>${title}</h1></div><p>${escapeText(text)}</p></main>`);

/** The article as the site renders it. Private-use characters mark each sentence through the rendering. */
function tappableArticle(settings: Settings, draft: SavedDraft): { html: string; sentences: Sentence[] } {
  const post = postOf(draft, draft.slug ?? "", draft.held_on ?? "", true);
  if (draft.model === "verbatim") return { html: previewArticle(settings, post), sentences: [] };
  const sentences: Sentence[] = [];
  const marked = (sentence: Sentence) => ({
    ...sentence,
    text: `\uE000${sentences.push(sentence)}\uE001${sentence.text.replace(/[\uE000-\uE002]/g, "")}\uE002`,
  });
  const article = articleOf(draft);
  const wording = wordingOfArticle({
    ...article,
    title: marked(article.title),
    description: marked(article.description),
    blocks: article.blocks.map((block) =>
      "sentences" in block ? { ...block, sentences: block.sentences.map(marked) } : block,
    ),
  });
  const html = previewArticle(settings, { ...post, ...wording }).replace(
    /\uE000(\d+)\uE001([^\uE002]*)\uE002/g,
    (_, number, text: string) =>
      `<a class="sentence" href="#source-${number}">${text.replace(/<\/?a\b[^>]*>/g, "")}</a>`,
  );
  return { html, sentences };
}

function passagePanels(sentences: Sentence[], source: string): string {
  const passages = passagesOf(source);
  const quote = (cite: number) =>
    `<blockquote dir="auto"><small lang="en" dir="ltr">Passage ${cite}</small>${escapeText(passages[cite - 1] ?? "")}</blockquote>`;
  const panels = sentences.map(
    ({ text, cites }, index) => `<div class="passages" id="source-${index + 1}" tabindex="0">
<div lang="en" dir="ltr"><strong>${cites.length > 0 ? "From the source" : "This cites no passage"}</strong> <a href="#closed">Close</a></div>
<p>${escapeText(text)}</p>${cites.map(quote).join("")}</div>`,
  );
  return `${panels.join("\n")}<span id="closed"></span>`;
}

/** Above the article, so that nobody approves without having seen them. */
function doubtsPanel(draft: SavedDraft): string {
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

function decisionForms(draft: SavedDraft, form: Form): string {
  const values: Form = { ...wordingOf(draft), source: "set-aside", ...form };
  const value = (name: string) => escapeText(values[name] ?? "");
  const radio = (name: string, option: string, label: string, extra = "") =>
    `<label><input type="radio" name="${name}" value="${option}" required${values[name] === option ? " checked" : ""}${extra}>${label}</label>`;
  const reasons = Object.entries(REASONS).map(([key, { label, rule }]) =>
    radio("reason", key, label, ` data-rule="${rule}"`),
  );
  const details = (action: string) => `<details${form.action === action ? " open" : ""}>`;
  return `<section ${DESK} id="decide" aria-labelledby="decision">
<h2 id="decision">Your decision</h2>
<form method="post" action="#"><button type="submit" name="action" value="approve">Approve and publish</button></form>
${details("edit")}<summary>Edit first</summary><form method="post" action="#">
<label>Title<input type="text" name="title" dir="auto" required value="${value("title")}"></label>
<label>Description<textarea name="description" dir="auto" rows="3">${value("description")}</textarea></label>
<label>Text, in Markdown<textarea name="body" dir="auto" rows="16" required>${value("body")}</textarea></label>
<button type="submit" name="action" value="edit">Approve my version</button></form></details>
${details("reject")}<summary>Reject</summary><form method="post" action="#">
<fieldset><legend>What is wrong?</legend>${reasons.join("")}</fieldset>
<label>A rule for the next articles, in your words<textarea name="words" dir="auto" rows="3" maxlength="900">${value("words")}</textarea></label>
<fieldset><legend>And the source?</legend>${radio("source", "set-aside", "Set it aside")}${radio("source", "retry", "Try it again")}</fieldset>
<button type="submit" name="action" value="reject">Reject and add the rule</button></form></details>
</section>`;
}

export function reviewPage(settings: Settings, draft: SavedDraft, form: Form = {}, problem?: string): string {
  const { html, sentences } = tappableArticle(settings, draft);
  const hint =
    sentences.length > 0 ? "Tap a sentence to see the passages behind it." : "These are the source's own words.";
  return frame(
    settings,
    "Review",
    `<header ${DESK}>
<p><strong>Draft for <bdi>${escapeText(settings.site.title)}</bdi></strong>, from <bdi>${escapeText(nameOf(draft.source.key))}</bdi>. ${hint} <a href="#decide">Decide</a></p>
${problem ? `<p class="problem" role="alert">Nothing was changed. ${escapeText(problem)}</p>` : ""}${doubtsPanel(draft)}</header>
<main>
${html}
${passagePanels(sentences, draft.text ?? "")}
${decisionForms(draft, form)}
</main>
<script>${REVIEW_SCRIPT}</script>`,
  );
}
