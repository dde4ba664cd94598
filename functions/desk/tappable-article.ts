import { linksIn, type Sentence } from "../content/article.js";
import { bodyOf } from "../content/article-markdown.js";
import type { Settings } from "../platform/settings.js";
import type { Draft } from "../records/draft.js";
import { postOf } from "../records/draft-text.js";
import { escapeText, previewArticle } from "../targets/hosted/theme/index.js";
import { citablePassages } from "../writing/passages.js";
import { pictureUrl } from "./picture-choices.js";

// The site's renderer knows nothing of sentences. So each goes through it between characters from Unicode's private
// area, which then become the tags of a link.
const [OPEN, TEXT, CLOSE] = ["\uE000", "\uE001", "\uE002"];
const ANY_MARKER = new RegExp(`[${OPEN}${TEXT}${CLOSE}]`, "g");
const MARKED_SENTENCE = new RegExp(`${OPEN}(\\d+)${TEXT}([^${CLOSE}]*)${CLOSE}`, "g");

/** A link cannot hold another. The sentence's panel says where its links lead. */
const withoutLinks = (html: string) => html.replace(/<a\b[^>]*>/g, '<span class="link">').replaceAll("</a>", "</span>");

function passagePanel(sentence: Sentence, number: number, passages: string[]): string {
  const { text, cites } = sentence;
  const links = linksIn(sentence).map(
    ({ words, address }) => `<p class="links">${escapeText(words)}: <bdi>${escapeText(address)}</bdi></p>`,
  );
  const quotes = cites.map(
    (cite) =>
      `<blockquote dir="auto"><small lang="en" dir="ltr">Passage ${cite}</small>${escapeText(passages[cite - 1] ?? "")}</blockquote>`,
  );
  const heading = cites.length > 0 ? "From the source" : "This cites no passage";
  return `<div class="passages" id="source-${number}" tabindex="0">
<div lang="en" dir="ltr"><strong>${heading}</strong> <a href="#closed">Close</a></div>
<p>${escapeText(text)}</p>${links.join("")}${quotes.join("")}</div>`;
}

/** The article as the site renders it. Tapping a model's sentence opens a panel with the passages behind it. */
export function tappableArticle(settings: Settings, draft: Draft<"held">): string {
  const post = postOf(draft, { slug: draft.slug, date: draft.held_on }, true);
  const pictureUrls = new Map(draft.pictures?.map(({ name }) => [name, pictureUrl(name)]));
  if (draft.model === "verbatim") return previewArticle(settings, post, pictureUrls);

  const { article } = draft;
  const passages = citablePassages(draft.text, draft.source_date, article);
  const panels: string[] = [];
  function marked(written: string, sentence: Sentence): string {
    const number = panels.length + 1;
    panels.push(passagePanel(sentence, number, passages));
    return `${OPEN}${number}${TEXT}${written.replace(ANY_MARKER, "")}${CLOSE}`;
  }

  const wording = {
    title: marked(article.title.text, article.title),
    description: marked(article.description.text, article.description),
    body: bodyOf(article, marked),
  };
  const html = previewArticle(settings, { ...post, ...wording }, pictureUrls).replace(
    MARKED_SENTENCE,
    (_, number, text) => `<a class="sentence" href="#source-${number}">${withoutLinks(text)}</a>`,
  );
  return `${html}\n${panels.join("\n")}<span id="closed"></span>`;
}
