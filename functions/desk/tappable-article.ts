import { html, raw } from "hono/html";
import { linksIn, type Sentence } from "../content/article.js";
import { bodyOf } from "../content/article-markdown.js";
import type { Settings } from "../platform/settings.js";
import type { Draft } from "../records/draft.js";
import { postOf } from "../records/draft-text.js";
import { directionOf, previewArticle } from "../targets/hosted/theme/index.js";
import { citablePassages } from "../writing/passages.js";
import { pictureUrl } from "./picture-choices.js";
import type { Html, Voice } from "./voice.js";

// The site's renderer knows nothing of sentences. So each goes through it between characters from Unicode's private
// area, which then become the tags of a link.
const [OPEN, TEXT, CLOSE] = ["\uE000", "\uE001", "\uE002"];
const ANY_MARKER = new RegExp(`[${OPEN}${TEXT}${CLOSE}]`, "g");
const MARKED_SENTENCE = new RegExp(`${OPEN}(\\d+)${TEXT}([^${CLOSE}]*)${CLOSE}`, "g");

/** A link cannot hold another. The sentence's panel says where its links lead. */
const withoutLinks = (markup: string) =>
  markup.replace(/<a\b[^>]*>/g, '<span class="link">').replaceAll("</a>", "</span>");

export const passageQuote = ({ say }: Voice, number: number, text = ""): Html =>
  html`<blockquote class="passage"><small>${say("passage", { number })}</small><div dir="auto">${text}</div></blockquote>`;

function passagePanel(voice: Voice, sentence: Sentence, number: number, passages: string[]): Html {
  const { text, cites } = sentence;
  const links = linksIn(sentence).map(
    ({ words, address }) => html`<p class="links"><bdi>${words}</bdi>: <bdi>${address}</bdi></p>`,
  );
  const heading = cites.length > 0 ? voice.words.fromSource : voice.words.citesNothing;
  return html`<div class="passages" id="source-${number}" tabindex="0">
<div><strong>${heading}</strong> <a href="#closed">${voice.words.close}</a></div>
<p dir="auto">${text}</p>${links}${cites.map((cite) => passageQuote(voice, cite, passages[cite - 1]))}</div>`;
}

/** The desk may speak another language than the site. */
const inSiteLanguage = ({ site }: Settings, article: string) =>
  html`<div lang="${site.language}" dir="${directionOf(site.language)}">${raw(article)}</div>`;

/** The article as the site renders it. Tapping a model's sentence opens a panel with the passages behind it. */
export function tappableArticle(voice: Voice, settings: Settings, draft: Draft<"held">): Html {
  const post = postOf(draft, { slug: draft.slug, date: draft.held_on }, true);
  const pictureUrls = new Map(draft.pictures?.map(({ name }) => [name, pictureUrl(name)]));
  if (draft.model === "verbatim") return inSiteLanguage(settings, previewArticle(settings, post, pictureUrls));

  const { article } = draft;
  const passages = citablePassages(draft.text, draft.source_date, article);
  const panels: Html[] = [];
  function marked(written: string, sentence: Sentence): string {
    const number = panels.length + 1;
    panels.push(passagePanel(voice, sentence, number, passages));
    return `${OPEN}${number}${TEXT}${written.replace(ANY_MARKER, "")}${CLOSE}`;
  }

  const wording = {
    title: marked(article.title.text, article.title),
    description: marked(article.description.text, article.description),
    body: bodyOf(article, marked),
  };
  const tappable = previewArticle(settings, { ...post, ...wording }, pictureUrls).replace(
    MARKED_SENTENCE,
    (_, number, text) => `<a class="sentence" href="#source-${number}">${withoutLinks(text)}</a>`,
  );
  return html`${inSiteLanguage(settings, tappable)}${panels}<span id="closed"></span>`;
}
