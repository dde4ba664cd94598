import type { Sentence } from "../content/article.js";
import type { Settings } from "../platform/settings.js";
import type { Draft } from "../records/draft.js";
import { postOf, wordingOfArticle } from "../records/draft-text.js";
import { escapeText, previewArticle } from "../targets/hosted/theme/index.js";
import { passagesOf } from "../writing/passages.js";

// The site's renderer knows nothing of sentences. So each goes through it between characters from Unicode's private
// area, which then become the tags of a link.
const [OPEN, TEXT, CLOSE] = ["\uE000", "\uE001", "\uE002"];
const ANY_MARKER = new RegExp(`[${OPEN}${TEXT}${CLOSE}]`, "g");
const MARKED_SENTENCE = new RegExp(`${OPEN}(\\d+)${TEXT}([^${CLOSE}]*)${CLOSE}`, "g");

/** A link cannot hold another. */
const withoutLinks = (html: string) => html.replace(/<\/?a\b[^>]*>/g, "");

function passagePanel({ text, cites }: Sentence, number: number, passages: string[]): string {
  const quotes = cites.map(
    (cite) =>
      `<blockquote dir="auto"><small lang="en" dir="ltr">Passage ${cite}</small>${escapeText(passages[cite - 1] ?? "")}</blockquote>`,
  );
  const heading = cites.length > 0 ? "From the source" : "This cites no passage";
  return `<div class="passages" id="source-${number}" tabindex="0">
<div lang="en" dir="ltr"><strong>${heading}</strong> <a href="#closed">Close</a></div>
<p>${escapeText(text)}</p>${quotes.join("")}</div>`;
}

/** The article as the site renders it. Tapping a model's sentence opens a panel with the passages behind it. */
export function tappableArticle(settings: Settings, draft: Draft<"held">): string {
  const post = postOf(draft, { slug: draft.slug, date: draft.held_on }, true);
  if (draft.model === "verbatim") return previewArticle(settings, post);

  const passages = passagesOf(draft.text);
  const panels: string[] = [];
  function marked(sentence: Sentence): Sentence {
    const number = panels.length + 1;
    panels.push(passagePanel(sentence, number, passages));
    return { ...sentence, text: `${OPEN}${number}${TEXT}${sentence.text.replace(ANY_MARKER, "")}${CLOSE}` };
  }

  const { article } = draft;
  const wording = wordingOfArticle({
    ...article,
    title: marked(article.title),
    description: marked(article.description),
    blocks: article.blocks.map((block) =>
      block.kind === "markdown" ? block : { ...block, sentences: block.sentences.map(marked) },
    ),
  });
  const html = previewArticle(settings, { ...post, ...wording }).replace(
    MARKED_SENTENCE,
    (_, number, text) => `<a class="sentence" href="#source-${number}">${withoutLinks(text)}</a>`,
  );
  return `${html}\n${panels.join("\n")}<span id="closed"></span>`;
}
