import pMap from "p-map";
import { mentionsIn } from "../../../content/prose/addresses.js";
import { withoutIsolates } from "../../../content/prose/direction.js";
import { textOfProse } from "../../../content/prose/html-text.js";
import { type SearchScope, searchScopeOf } from "../../../platform/settings.js";
import type { Edition } from "../edition.js";
import { type Entry, textVersionOf } from "../entry.js";
import { rendererFingerprint } from "../fingerprint.js";
import { proseIn } from "../live-page.js";
import type { Output } from "../output.js";
import type { ProseLoader } from "../prose-loader.js";
import { shortHash } from "../short-hash.js";
import type { Site } from "../site.js";
import { BUCKETS, hitFor, isTitleHit, periodOf, postOfHit, type SearchCard, searchFilePath } from "./format.js";
import { readIndex, type SearchIndex, writeIndex } from "./index-file.js";
import { wordsIn } from "./words.js";

const POSTS_AT_ONCE = 8;

export interface SearchWork {
  withProse: ProseLoader;
  /** False for a full build, which takes nothing from the files that are live. */
  trustsLiveFiles: boolean;
}

/** Gives a function that adds the words of a text to a set. Most pieces between spaces have been met before. */
function wordCollector(): (text: string, words: Set<string>) => Set<string> {
  const known = new Map<string, string[]>();
  return (text, words) => {
    for (const piece of text.split(/\s/)) {
      let found = known.get(piece);
      if (!found) {
        found = wordsIn(piece);
        known.set(piece, found);
      }
      for (const word of found) words.add(word);
    }
    return words;
  };
}

async function bodyTextOf(entry: Entry, withProse: ProseLoader): Promise<string> {
  const { prose, keptArticle, corrections } = await withProse(entry);
  const html = keptArticle ? withoutIsolates(proseIn(keptArticle)) : prose;
  const descriptions = html.includes("<img") ? mentionsIn(html).map(({ description }) => description) : [];
  return [textOfProse(html), ...descriptions, ...corrections.map(({ note }) => note)].join(" ");
}

/** The hits that a live file has for the posts which are still as they were, under their new numbers. */
function hitsKeptFrom(live: SearchIndex, versions: string[]): SearchIndex["hits"] {
  const numbers = new Map(versions.map((version, number) => [version, number]));
  const newNumbers = live.versions.map((version) => numbers.get(version));
  const kept: SearchIndex["hits"] = new Map();
  for (const [word, hits] of live.hits) {
    const renumbered: number[] = [];
    for (const hit of hits) {
      const number = newNumbers[postOfHit(hit)];
      if (number !== undefined) renumbered.push(hitFor(number, isTitleHit(hit)));
    }
    if (renumbered.length > 0) kept.set(word, renumbered);
  }
  return kept;
}

const versionIn = (scope: SearchScope, post: Entry) => (scope === "text" ? post.card + textVersionOf(post) : post.card);

/** The files that the search page fetches from, and the periods that they cover, newest first. */
export function searchOutputs(
  site: Site,
  { posts, theme }: Edition,
  work: SearchWork,
): { outputs: Output[]; periods: number[] } {
  const scope = searchScopeOf(site.settings);
  const collect = wordCollector();

  async function render(path: string, ofPeriod: Entry[]): Promise<Buffer> {
    // Other code may have found other words.
    const code = rendererFingerprint().slice(0, 8);
    const versions = ofPeriod.map((post) => code + versionIn(scope, post));
    const liveFile = work.trustsLiveFiles && scope === "text" ? await site.publicFiles.get(path) : undefined;
    const live = liveFile && readIndex(liveFile.body, BUCKETS[scope]);
    const hits = live ? hitsKeptFrom(live, versions) : new Map<string, number[]>();
    const indexed = new Set(live?.versions);

    async function add(post: Entry, number: number): Promise<void> {
      if (indexed.has(versions[number] ?? "")) return;
      const body = scope === "text" ? await bodyTextOf(post, work.withProse) : "";
      const inTitle = collect(post.title, new Set());
      for (const word of collect([post.description, ...post.tags, body].join(" "), new Set(inTitle))) {
        const hit = hitFor(number, inTitle.has(word));
        if (!hits.get(word)?.push(hit)) hits.set(word, [hit]);
      }
    }
    await pMap(ofPeriod, add, { concurrency: POSTS_AT_ONCE });
    const cardOf = ({ slug, date, title, description }: Entry): SearchCard => [
      slug,
      date,
      theme.plain(title),
      theme.plain(description),
    ];
    return writeIndex({ versions, hits }, ofPeriod.map(cardOf), BUCKETS[scope]);
  }

  const byPeriod = new Map<number, Entry[]>();
  for (const post of posts)
    if (!byPeriod.get(periodOf(post.date))?.push(post)) byPeriod.set(periodOf(post.date), [post]);
  const outputs = Array.from(byPeriod, ([period, ofPeriod]): Output => {
    const path = searchFilePath(period);
    const inputs = shortHash(ofPeriod.map((post) => versionIn(scope, post)).join());
    return { path, inputs, render: () => render(path, ofPeriod) };
  });
  return { outputs, periods: [...byPeriod.keys()].reverse() };
}
