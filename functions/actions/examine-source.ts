import { countWords } from "../content/count-words.js";
import { readBrief } from "../inbox/brief.js";
import { sketchOf } from "../inbox/likeness/index.js";
import { nameOf, pathInInbox } from "../inbox/queue.js";
import { checkSourceSize } from "../inbox/read/index.js";
import { UnusableSourceError } from "../platform/errors.js";
import type { Platform } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import { today } from "../platform/today.js";
import { publicTextOf, wordingOfArticle } from "../records/draft-text.js";
import { GROUNDS } from "../writing/contract.js";
import { type Admission, admit, type Candidate } from "./admit.js";
import type { Facts, TextFacts, Waiting } from "./inbox-cache.js";

/** Words are counted no further, since a source that has this many is not short. */
export const MOST_WORDS_COUNTED = 300;

/** Whoever asked is about to use one of the first few, if any. */
const MAX_REMEMBERED = 3;

type Content = Extract<Admission, { kind: "admitted" }>["content"];

/** What `admit` has just said of files that are being added or looked through, so that none is read twice. */
export type Admissions = Map<string, Admission>;

export const admissionKey = ({ path, bytes, brief }: Candidate): string =>
  JSON.stringify([path.replace(/^next\//, ""), sha256(bytes), brief]);

export interface Examined {
  facts: Facts;
  /** Unset if it was refused, other than for a mark. */
  text?: string;
}

/** `verbatim` costs nothing, so what it will make of a source can be known beforehand. */
async function verbatimVerdict(platform: Platform, { key, draft }: Waiting, content: Content): Promise<Facts> {
  const { verbatimWriter } = await import("../writing/verbatim.js");
  const { screenArticle } = await import("../writing/privacy/screen-article.js");
  const overruled = draft?.overruled;
  const source = { source: content.text, sourceName: nameOf(key), overruled };
  const written = await verbatimWriter.write({ ...source, date: today(platform), rules: [], recentTitles: [] });
  if ("refused" in written) return { refusal: `It is too thin for an article. ${written.reason}` };
  if ("division" in written) return {};

  const publicText = publicTextOf({ ...wordingOfArticle(written.article), tags: [] });
  const { findings } = await screenArticle(publicText, platform.settings, { overruled });
  if (findings.length > 0) return { refusal: "Its article would hold private details." };
  return { needsReview: content.marked_draft && !overruled?.includes(GROUNDS.draft) };
}

function factsOfText(text: string): TextFacts {
  return {
    sha256: sha256(text),
    words: countWords(text, MOST_WORDS_COUNTED),
    sketch: sketchOf(text),
    otherVersions: [],
  };
}

async function examine(platform: Platform, source: Waiting, admissions?: Admissions): Promise<Examined | undefined> {
  const { files, settings } = platform;
  checkSourceSize(source.size);
  const file = await files.get(source.key);
  if (file?.version !== source.version) return undefined;
  const brief = await readBrief(files, source.key, source.brief);
  const overruled = source.draft?.overruled;
  const candidate = { path: pathInInbox(source.key), bytes: file.body, brief, overruled };
  const earlier = overruled ? undefined : admissions?.get(admissionKey(candidate));
  const admission = earlier ?? (await admit(platform, candidate));
  if (!overruled && admissions && admissions.size < MAX_REMEMBERED) admissions.set(admissionKey(candidate), admission);
  const ofFile = { sha256: sha256(file.body) };
  if (admission.kind === "refused") {
    const { refusal, markedText: text } = admission;
    const ofMarked = text !== undefined && { isMarked: true, text: factsOfText(text) };
    return { facts: { ...ofFile, refusal: refusal.summary, ...ofMarked }, text };
  }

  const { text, origin } = admission.content;
  const verdict = settings.writer.model === "verbatim" && (await verbatimVerdict(platform, source, admission.content));
  return { facts: { ...ofFile, ...verdict, text: { ...factsOfText(text), origin } }, text };
}

/** Reads a queued file as a run would. Undefined if it has changed since it was listed. */
export async function examineSource(
  platform: Platform,
  source: Waiting,
  admissions?: Admissions,
): Promise<Examined | undefined> {
  try {
    return await examine(platform, source, admissions);
  } catch (error) {
    if (error instanceof UnusableSourceError) return { facts: { refusal: error.message } };
    throw error;
  }
}
