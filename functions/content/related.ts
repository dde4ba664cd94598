// Which of a site's posts and tags bear on a text, going by titles, descriptions and tags alone.

import type { Post } from "./post.js";
import { tagKey } from "./slug.js";
import { substanceOf, termsIn } from "./terms.js";

type Card = Pick<Post, "title" | "description" | "tags">;

const MAX_TAGS = 40;
/** The rest of the places go to the most used tags. */
const MAX_TAGS_FROM_TEXT = 20;

// A term in a description counts once.
const TITLE_WEIGHT = 3;
const TAG_WEIGHT = 3;
/** The least cosine between a text and a post. Two texts on different subjects seldom reach it. */
const MIN_CLOSENESS = 0.14;
/** Short words are often shared by chance, so a post that shares only one long word has to be closer. */
const MIN_CLOSENESS_BY_SHORT_WORDS = 0.22;
/** A term is rare if it is in no more than this share of the posts, or in no more than a few. */
const RARE_SHARE = 0.2;
const FEW_POSTS = 3;
/** With fewer posts even "about" may be rare, so only a tag or a long word is taken for a subject. */
const POSTS_TO_TELL_COMMON_WORDS = 50;

function countsOf(items: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

interface Mention {
  weight: number;
  /** True in a title or a tag. */
  namesSubject: boolean;
}

/** By term. A later field overrules an earlier one. */
function mentionsIn({ title, description, tags }: Card): Map<string, Mention> {
  const mentions = new Map<string, Mention>();
  for (const term of termsIn(description)) mentions.set(term, { weight: substanceOf(term), namesSubject: false });
  for (const term of termsIn(title)) {
    mentions.set(term, { weight: TITLE_WEIGHT * substanceOf(term), namesSubject: true });
  }
  for (const tag of tags) {
    const terms = termsIn(tag);
    // A tag of one word is a subject however short it is.
    const weightOf = (term: string) => TAG_WEIGHT * (terms.length === 1 ? 1 : substanceOf(term));
    for (const term of terms) mentions.set(term, { weight: weightOf(term), namesSubject: true });
  }
  return mentions;
}

/** The posts that share a subject with the text, the closest first. Equals keep their order. */
export function relatedTo<T extends Card>(text: string, posts: T[]): T[] {
  const cards = posts.map((post) => ({ post, mentions: mentionsIn(post) }));
  const postsWith = countsOf(cards.flatMap(({ mentions }) => [...mentions.keys()]));
  const postCountOf = (term: string) => postsWith.get(term) ?? 1;
  const rarityOf = (term: string) => Math.log(1 + posts.length / postCountOf(term));
  const mostPostsIfRare = Math.max(FEW_POSTS, RARE_SHARE * posts.length);
  const leastSubjectWeight = posts.length < POSTS_TO_TELL_COMMON_WORDS ? TITLE_WEIGHT : TITLE_WEIGHT / 2;

  const inText = new Map<string, number>();
  for (const [term, count] of countsOf(termsIn(text))) {
    inText.set(term, substanceOf(term) * rarityOf(term) * (1 + Math.log(count)));
  }
  const textLength = Math.sqrt([...inText.values()].reduce((sum, value) => sum + value ** 2, 0));

  /** The cosine, or 0 for a post that is not related. */
  function closenessOf(mentions: Map<string, Mention>): number {
    let squares = 0;
    let product = 0;
    const sharedTerms: string[] = [];
    let sharesRareSubject = false;
    for (const [term, { weight, namesSubject }] of mentions) {
      const value = weight * rarityOf(term);
      squares += value ** 2;
      const shared = value * (inText.get(term) ?? 0);
      if (shared === 0) continue;
      product += shared;
      sharedTerms.push(term);
      const isSubject = namesSubject && weight >= leastSubjectWeight;
      if (isSubject && postCountOf(term) <= mostPostsIfRare) sharesRareSubject = true;
    }
    if (!sharesRareSubject || sharedTerms.length < 2) return 0;
    const closeness = product / (Math.sqrt(squares) * textLength);
    const longTerms = sharedTerms.filter((term) => substanceOf(term) === 1);
    const least = longTerms.length > 1 ? MIN_CLOSENESS : MIN_CLOSENESS_BY_SHORT_WORDS;
    return closeness >= least ? closeness : 0;
  }

  return cards
    .map(({ post, mentions }) => ({ post, closeness: closenessOf(mentions) }))
    .filter(({ closeness }) => closeness > 0)
    .sort((a, b) => b.closeness - a.closeness)
    .map(({ post }) => post);
}

/** The most used first, each as the first post that has it spells it. */
function tagsByUse(posts: Card[]): string[] {
  const uses = new Map<string, { tag: string; count: number }>();
  for (const tag of posts.flatMap(({ tags }) => tags)) {
    const key = tagKey(tag);
    const use = uses.get(key) ?? { tag, count: 0 };
    use.count++;
    uses.set(key, use);
  }
  return [...uses.values()].sort((a, b) => b.count - a.count).map(({ tag }) => tag);
}

/** The posts' tags that occur in the text, and then their most used ones. */
export function tagsFor(text: string, posts: Card[]): string[] {
  const inText = new Set(termsIn(text));
  function occursInText(tag: string): boolean {
    const terms = termsIn(tag);
    return terms.length > 0 && terms.every((term) => inText.has(term));
  }
  const tags = tagsByUse(posts);
  const fromText = tags.filter(occursInText).slice(0, MAX_TAGS_FROM_TEXT);
  return [...new Set([...fromText, ...tags])].slice(0, MAX_TAGS);
}
