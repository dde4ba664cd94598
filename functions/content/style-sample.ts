import { anyOf } from "../platform/patterns.js";
import { withoutComments } from "./comments.js";
import { proseOf } from "./markdown.js";
import { type Post, parsePost } from "./post.js";

const SAMPLE_LENGTH = 600;
/** Less shows nothing of a style. */
const MIN_LENGTH = 80;
/** The opening prose is within this much of a post. */
const OPENING_LENGTH = 20_000;

/** A site generator may hide whatever follows one of these. */
const MAY_HIDE_THE_REST = anyOf(
  [
    /<(?!https?:)[a-z!]/, // HTML: <div hidden>, or a comment that is never closed
    /\{[{%:/]/, // a template tag, a kramdown extension or an MDX comment
    /%%/, // an Obsidian comment that is never closed
  ],
  "i",
);
const MDX_STATEMENT = /^(import|export) /;
const UP_TO_LAST_SENTENCE_END = /^.*(?:[.!?…؟।](?=\s)|[。！？])/s;

/** Undefined if the file is no post. Only the fields and the text matter, so any name and zone will do. */
function postIn(text: string): Post | undefined {
  try {
    return parsePost("posts/1970-01-01-sample.md", text, "UTC");
  } catch {
    return undefined;
  }
}

function certainlyVisibleOpening(body: string): string {
  const opening = withoutComments(body).slice(0, OPENING_LENGTH);
  const doubt = opening.search(MAY_HIDE_THE_REST);
  return doubt < 0 ? opening : opening.slice(0, doubt);
}

/** The opening prose of a post's file, as plain text. Undefined unless the owner wrote it for readers. */
export function styleSampleOf(text: string): string | undefined {
  const post = postIn(text);
  if (!post || post.draft || post.ai) return undefined;
  const paragraphs = proseOf(certainlyVisibleOpening(post.body)).filter((each) => !MDX_STATEMENT.test(each));
  const opening = [...`${paragraphs.join("\n\n")}\n`].slice(0, SAMPLE_LENGTH).join("");
  const wholeSentences = UP_TO_LAST_SENTENCE_END.exec(opening)?.[0] ?? "";
  const sample = (wholeSentences.length >= MIN_LENGTH ? wholeSentences : opening).trim();
  return sample.length >= MIN_LENGTH ? sample : undefined;
}
