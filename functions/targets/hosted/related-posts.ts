// Each post's related posts are chosen from the earlier ones alone, so a new post changes no other page.

import { tagKey } from "../../content/slug.js";
import { substanceOf, termsIn } from "../../content/terms.js";
import type { Entry } from "./entry.js";

const MOST_SHOWN = 3;
/** Of the earlier posts that share a subject, only the latest few are looked at. */
const LATEST = 4;
/** A word of a title names a subject if no more than this share of the titles so far have it, or only a few. */
const RARE_SHARE = 0.05;
const FEW_POSTS = 3;
/** A shared tag reaches this alone, and so does one long word or two short ones. */
const LEAST_CLOSENESS = 1;

/** A tag or a title's word, with the positions of the posts so far that have it. */
interface Subject {
  weight: number;
  isTag: boolean;
  posts: number[];
}

/** Pass the posts oldest first. Gives each one's related posts, the closest first. */
export function relatedPostsOf(posts: Entry[]): Entry[][] {
  const subjects = new Map<string, Subject>();
  function subjectNamed(name: string, weight: number, isTag: boolean): Subject {
    const subject = subjects.get(name) ?? { weight, isTag, posts: [] };
    subjects.set(name, subject);
    return subject;
  }
  const byWord = new Map<string, Subject[]>();
  function subjectsOfWord(word: string): Subject[] {
    const known = byWord.get(word);
    if (known) return known;
    const telling = termsIn(word).filter((term) => substanceOf(term) >= 0.5);
    byWord.set(
      word,
      telling.map((term) => subjectNamed(term, substanceOf(term), false)),
    );
    return subjectsOfWord(word);
  }

  return posts.map(({ title, tags }, position) => {
    const own = new Set(tags.map((tag) => subjectNamed(`#${tagKey(tag)}`, 1, true)));
    for (const word of title.split(" ")) for (const subject of subjectsOfWord(word)) own.add(subject);

    const closeness = new Map<number, number>();
    for (const { weight, isTag, posts: earlier } of own) {
      const isTelling = isTag || earlier.length <= Math.max(FEW_POSTS, RARE_SHARE * position);
      // The rarer subject wins between equals.
      const share = weight + 0.01 / earlier.length;
      if (isTelling)
        for (const other of earlier.slice(-LATEST)) closeness.set(other, (closeness.get(other) ?? 0) + share);
      earlier.push(position);
    }
    // The page links to the previous post anyway.
    closeness.delete(position - 1);
    const close = [...closeness].filter(([, value]) => value >= LEAST_CLOSENESS);
    close.sort(([a, ofA], [b, ofB]) => ofB - ofA || b - a);
    return close.slice(0, MOST_SHOWN).flatMap(([other]) => posts[other] ?? []);
  });
}
