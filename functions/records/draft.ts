import type { Article } from "../content/article.js";
import type { Post } from "../content/post.js";
import type { Origin } from "../inbox/origin.js";
import type { LeftOutPicture } from "../inbox/pictures/index.js";
import type { Source } from "../inbox/source.js";
import type { PartPlan } from "../writing/division.js";
import type { HiddenName } from "../writing/privacy/names.js";
import type { SiteContext } from "../writing/site-context.js";
import type { Finding, SourcePicture, Usage } from "../writing/writer.js";
import type { Refusal } from "./refusal.js";

// A draft is a source on its way to a post. Each step saves it, so a run that dies loses nothing that was paid for.
// The field names are those of the stored file.

/** What a reader gets of an article. */
export type Wording = Pick<Post, "title" | "description" | "body">;

/** The owner's version of an article. Without tags of its own it keeps the writer's. */
export type Edit = Wording & { tags?: string[] };

export type Decision =
  | {
      verdict: "approved";
      at: string;
      edit?: Edit;
      /** Of the edit as it was typed. It tells a repeated form from another edit. */
      typed_sha256?: string;
      /** The names of those that the judge held back and the owner chose. */
      pictures?: string[];
    }
  | { verdict: "rejected"; at: string; rule: string; retry: boolean };

interface Begun {
  source: Source;
  /** The run that began it. */
  run_id: string;
  /** How often the source has killed its reader or, once it is read, drawn an unusable reply. */
  strikes: number;
  /** One entry for each paid model call. */
  usage: Usage[];
  /** The grounds that the owner overruled by releasing the source. They end with this draft. */
  overruled?: string[];
}

interface Read extends Begun {
  /** The source as read. */
  text: string;
  /** `YYYY-MM-DD`, if the source says when it was written. */
  source_date?: string;
  /** Set for a part of a longer source, and for joined notes. */
  origin?: Origin;
  /** Which version of the rules the source was screened by. Unset for the first. */
  screening?: number;
  /** The latest titles, which the writer must not repeat. */
  recentTitles?: string[];
  /** The owner's brief for this source. It is an instruction, and no part of the source. */
  angle?: string;
  /** True if the source's front matter says `draft: true`. */
  marked_draft?: boolean;
  /** The names that a writer has withheld from any article for this source. */
  withheld?: HiddenName[];
  site?: SiteContext;
  /** True if the source has pictures. Pick then prepares them, and sets the three fields below. */
  has_pictures?: boolean;
  pictures?: SourcePicture[];
  unusable_pictures?: LeftOutPicture[];
  /** The source with its pictures in their places. */
  illustrated?: string;
  /** How often preparing them was begun. */
  picture_tries?: number;
}

/** What is needed of a source to join it with others. */
export type Note = Pick<Read, "source" | "text" | "source_date" | "angle" | "has_pictures">;

interface Thin extends Read {
  /** What it is refused for, unless it is joined. */
  refusal: Refusal;
}

interface Reshaping {
  /** The names of the new files, once they are all written. */
  made?: string[];
}

interface Written extends Read {
  article: Article;
  model: string;
  /** True if this article is the repair of an earlier one. There is no second repair. */
  repaired: boolean;
  /** The sentences that were taken out because they still failed after the repair. That too happens only once. */
  removed?: string[];
}

interface Checked extends Written {
  /** In a flawed draft, what the repair must mend. From then on, the doubts that remain. */
  findings: Finding[];
  /** Chosen just before the draft is held or its day is claimed. */
  slug?: string;
  /** The day on which it was first held for review. */
  held_on?: string;
}

/** What a draft holds at each stage. */
interface Stages {
  /** Its source is being read. */
  reading: Begun;
  /** Its source has been read and screened, and a writer may see it. */
  picked: Read;
  /** The writer has divided it into parts, which are about to become files. */
  divided: Read & Reshaping & { division: PartPlan[] };
  /** The writer found too little in it. Other notes may yet save it. */
  thin: Thin;
  /** The writer is to say which of these notes are on its subject. */
  offered: Thin & { notes: Note[] };
  /** It is about to become one file with these notes. */
  matched: Read & Reshaping & { notes: Note[] };
  /** It has an article that is not checked yet. */
  written: Written;
  /** Its article failed the checks, and gets its one repair. */
  flawed: Checked;
  /** Its article passed the checks. */
  passed: Checked;
  /** It waits for the owner. */
  held: Checked & { slug: string; held_on: string };
  /** The owner has approved or rejected it. */
  decided: Checked & { slug: string; decision: Decision };
  /** Its source is about to be set aside. It keeps whatever it had. */
  refused: Begun & Partial<Checked> & { refusal: Refusal; decision?: Decision };
}

export type Stage = keyof Stages;

/** Where a draft may go from each stage. A draft ends by being removed: when posted, split, joined, set aside, rejected or void. */
export const TRANSITIONS = {
  reading: ["picked", "refused"],
  picked: ["written", "divided", "thin", "refused"],
  divided: [],
  thin: ["offered", "refused"],
  offered: ["matched", "refused"],
  matched: [],
  // Back to "picked" when writer.model has changed, and to "written" once failing sentences are taken out.
  written: ["passed", "flawed", "refused", "picked", "written"],
  flawed: ["written", "refused", "picked"],
  passed: ["held", "refused"],
  // Back to "passed" when review is turned off.
  held: ["decided", "passed", "refused"],
  decided: ["refused"],
  refused: [],
} as const satisfies Record<Stage, readonly Stage[]>;

export type Draft<S extends Stage = Stage> = { [Each in S]: { stage: Each } & Stages[Each] }[S];

export type SavedDraft<S extends Stage = Stage> = Draft<S> & {
  key: string;
  /** Null for a draft that is not stored yet. */
  version: string | null;
};

/** The stages whose next step is a model call. */
export type ModelStage = "picked" | "offered" | "written" | "flawed";
/** The stages at which the article has passed its checks. */
export type PassedStage = "passed" | "held" | "decided";

/** Changes that leave a draft at its stage. */
export type Update<S extends Stage> = Partial<Stages[S]>;

type StageAfter<From extends Stage> = (typeof TRANSITIONS)[From][number];

/** A stage that may follow `From`, with all that it needs and `From` lacks. */
export type Transition<From extends Stage> = {
  [Each in From]: { [To in StageAfter<Each>]: Arrival<Each, To> }[StageAfter<Each>];
}[From];

type Arrival<From extends Stage, To extends Stage> = { stage: To } & Omit<Stages[To], keyof Stages[From]> & Update<To>;

export function isAt<S extends Stage>(
  draft: SavedDraft | undefined,
  ...stages: S[]
): draft is SavedDraft<S> & SavedDraft {
  return stages.some((stage) => stage === draft?.stage);
}

export const needsModel = (draft: SavedDraft): draft is SavedDraft<ModelStage> =>
  isAt(draft, "picked", "offered", "written", "flawed");

export const hasPassed = (draft: SavedDraft | undefined): draft is SavedDraft<PassedStage> =>
  isAt(draft, "passed", "held", "decided");

/** Stands for the run in a draft that a release began. */
export const BY_RELEASE = "release";

/** A release that no run has yet held for review or begun to publish. The owner can still take it back. */
export const isWaitingRelease = (draft: Draft): boolean => draft.run_id === BY_RELEASE && !("slug" in draft);

/** The owner's decision, at whichever stage the draft is. */
export const decisionOn = (draft: Draft): Decision | undefined => ("decision" in draft ? draft.decision : undefined);

/** What only a person can decide about a draft that has passed its checks. */
export function doubtsOf({ findings, overruled = [] }: Draft<PassedStage>): Finding[] {
  return findings.filter(({ isDoubt, ground = "" }) => isDoubt && !overruled.includes(ground));
}
