// Answers a query from the search files. It runs in the reader's browser.

import {
  type BucketLine,
  hitsIn,
  isTitleHit,
  OFFSET_BYTES,
  PREFIX_LENGTH,
  postOfHit,
  type SearchCard,
  searchFilePath,
  sectionOfCard,
  sectionOfWord,
} from "./format.js";
import { type Spelling, type Term, termsOfText } from "./words.js";

/** A query is no essay, and each of its words costs requests. */
const MOST_WORDS = 12;

/** Whether each post that has a word has it in its title, by the post's number. */
type Matches = Map<number, boolean>;

export interface Result {
  isInTitle: boolean;
  card(): Promise<SearchCard>;
}

function inAll([first = new Map(), ...others]: Matches[]): Matches {
  const shared = [...first].filter(([post]) => others.every((other) => other.has(post)));
  return new Map(shared.map(([post, isInTitle]) => [post, isInTitle && others.every((other) => other.get(post))]));
}

function inAny(all: Iterable<[number, boolean]>[]): Matches {
  const matches: Matches = new Map();
  for (const some of all)
    for (const [post, isInTitle] of some) matches.set(post, isInTitle || matches.get(post) === true);
  return matches;
}

const lengthOf = ([spelling]: Term) => spelling?.whole.length ?? 0;

class SearchFile {
  private readonly sections = new Map<number, Promise<Blob>>();
  /** Set once a server has ignored a range, and sent it all. */
  private whole?: Blob;

  constructor(
    private readonly url: string,
    private readonly buckets: number,
  ) {}

  private async bytes(start: number, end: number): Promise<Blob> {
    if (this.whole) return this.whole.slice(start, end);
    // A cache could give the offsets of yesterday's file with the sections of today's.
    const response = await fetch(this.url, {
      headers: { range: `bytes=${start}-${end - 1}` },
      cache: "no-store",
    });
    if (!response.ok) throw new Error(`${this.url} answered ${response.status}.`);
    if (response.status === 206) return response.blob();
    this.whole = await response.blob();
    return this.bytes(start, end);
  }

  private async fetchSection(number: number): Promise<Blob> {
    const offsets = new DataView(
      await (await this.bytes(OFFSET_BYTES * number, OFFSET_BYTES * (number + 2))).arrayBuffer(),
    );
    const [start, end] = [offsets.getUint32(0), offsets.getUint32(OFFSET_BYTES)];
    return start === end ? new Blob() : this.bytes(start, end);
  }

  private section(number: number): Promise<Blob> {
    const section = this.sections.get(number) ?? this.fetchSection(number);
    this.sections.set(number, section);
    return section;
  }

  private async matchesOf(word: string): Promise<Matches> {
    const packed = await this.section(sectionOfWord(word, this.buckets));
    if (packed.size === 0) return new Map();
    const lines = (await new Response(
      packed.stream().pipeThrough(new DecompressionStream("deflate")),
    ).json()) as BucketLine[];
    const fits = ([known]: BucketLine) => (word.length >= PREFIX_LENGTH ? known.startsWith(word) : known === word);
    const hits = lines.filter(fits).flatMap(hitsIn);
    return inAny([hits.map((hit) => [postOfHit(hit), isTitleHit(hit)])]);
  }

  private async matchesOfSpelling({ whole, parts }: Spelling): Promise<Matches> {
    const [together = new Map(), ...apart] = await Promise.all([whole, ...parts].map((word) => this.matchesOf(word)));
    return inAny([together, inAll(apart)]);
  }

  /** Newest first. */
  async find(terms: Term[]): Promise<Result[]> {
    let matches: Matches | undefined;
    // The longest word is likely the rarest. Once no post is left, the others need not be fetched.
    for (const term of terms.toSorted((a, b) => lengthOf(b) - lengthOf(a))) {
      if (matches?.size === 0) break;
      const found = inAny(await Promise.all(term.map((spelling) => this.matchesOfSpelling(spelling))));
      matches = matches ? inAll([matches, found]) : found;
    }
    const card = async (post: number) =>
      JSON.parse(await (await this.section(sectionOfCard(post, this.buckets))).text());
    return [...(matches ?? [])]
      .sort(([a], [b]) => b - a)
      .map(([post, isInTitle]) => ({ isInTitle, card: () => card(post) }));
  }
}

/** Gives a function that finds the posts with every word of a query: first those with all in the title, then the newest. */
export function searcherFor(base: string, periods: string[], buckets: number): (query: string) => Promise<Result[]> {
  const files = periods.map((period) => new SearchFile(base + searchFilePath(period), buckets));
  return async (query) => {
    const terms = termsOfText(query).slice(0, MOST_WORDS);
    const results = (await Promise.all(files.map((file) => file.find(terms)))).flat();
    return results.sort((a, b) => Number(b.isInTitle) - Number(a.isInTitle));
  };
}
