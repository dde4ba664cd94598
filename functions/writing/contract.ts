import type { Article } from "../content/article.js";
import type { Origin } from "../inbox/origin.js";
import type { PartPlan } from "./division.js";
import type { HiddenName } from "./privacy/names.js";
import type { SiteContext } from "./site-context.js";

/** One of a source's pictures, ready to be published. */
export interface SourcePicture {
  name: string;
  /** What the owner knows it by. No model is told. */
  label: string;
  /** What the source says that it shows. It may be empty. */
  description: string;
  /** The words before it in the source. */
  after: string;
}

export interface Brief {
  source: string;
  sourceName: string;
  /** The day on which the source says that it was written. */
  sourceDate?: string;
  /** The source with its pictures in their places. */
  illustrated?: string;
  pictures?: (SourcePicture & { bytes: Uint8Array })[];
  /** The owner's instruction for this one source. */
  angle?: string;
  site?: SiteContext;
  /** Set if a run made the source, which is then not divided. */
  origin?: Origin;
  /** Names that must stay out, known from an earlier article or from the source that this is a part of. */
  withheld?: HiddenName[];
  /** Today, as `YYYY-MM-DD`. */
  date: string;
  rules: string[];
  recentTitles: string[];
  /** The source's front matter says `draft: true`. */
  isDraft?: boolean;
  /** The grounds that the owner overruled by releasing this source. */
  overruled?: string[];
}

/** The grounds on which a writer or a source's front matter can stand in the way, and which a release overrules. */
export const GROUNDS = { thin: "thin", private: "private", draft: "draft" } as const;

/** For `verbatim`. A model would turn an unfinished text into an article, but that writer publishes it as it is. */
export const DRAFT_DOUBT: Finding = {
  problem: 'Its front matter says "draft: true", so it may not be finished or meant for readers.',
  isDoubt: true,
  ground: GROUNDS.draft,
};

export interface Usage {
  inputTokens: number;
  outputTokens: number;
  usd: number;
}

/** Holds article text, so it belongs in private files and never in a log. */
export interface Finding {
  sentence?: string;
  problem: string;
  /** The id of the article's item that it is about. */
  item?: number;
  /** The picture that it holds back. The article itself passes without that picture. */
  picture?: string;
  /** It may be nothing, so a person can decide. No other finding ever reaches review. */
  isDoubt?: boolean;
  /** What the owner overrules by releasing the source. Unset if that cannot be done. */
  ground?: string;
}

export type Written =
  | { article: Article; withheld: HiddenName[] }
  | { division: PartPlan[]; withheld: HiddenName[] }
  | { refused: "thin" | "private"; reason: string };

export interface Repair {
  article: Article;
  findings: Finding[];
}

export interface Writer {
  write(brief: Brief, repair?: Repair): Promise<Written>;
  /** The indexes of those notes that are on the subject of the brief's source. */
  matchNotes(brief: Brief, notes: string[]): Promise<number[]>;
  /** Empty means passed. `removed` is what was taken out of the article after it last failed. */
  check(brief: Brief, article: Article, removed?: string[]): Promise<Finding[]>;
}

export interface WriterOptions {
  /** For an OpenAI-compatible server. Bedrock uses the usual AWS credentials. */
  apiKey?: string;
  signal: AbortSignal;
  /** Awaited for every paid reply, usable or not. */
  onUsage(usage: Usage): Promise<void>;
}
