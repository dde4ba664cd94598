import { type Article, bodyOf } from "../content/article.js";
import type { Post } from "../content/post.js";
import type { Source } from "../inbox/source.js";
import { TransientError } from "../platform/errors.js";
import { getRecord, putRecord } from "../platform/records.js";
import type { FileEntry, Files } from "../platform/seams.js";
import { sha256 } from "../platform/text.js";
import type { HiddenName } from "../writing/privacy/names.js";
import type { Finding, Usage } from "../writing/writer.js";

export type Wording = Pick<Post, "title" | "description" | "body">;

export type Decision =
  | { verdict: "approved"; at: string; edit?: Wording }
  | { verdict: "rejected"; at: string; rule: string; retry: boolean };

export interface Refusal {
  thin?: boolean;
  /** One line that quotes nothing of the source, since it goes into messages. */
  summary: string;
  details?: string[];
  /** What a release of the source would overrule. */
  grounds?: string[];
  /** True if a release would overrule all that stood in the way. */
  isOverrulable?: boolean;
}

/** A source on its way to a post. Each step saves it, so a run that dies loses nothing that was paid for. */
export interface Draft {
  stage: "reading" | "picked" | "written" | "flawed" | "passed" | "held" | "decided" | "refused";
  source: Source;
  /** The run that began it. */
  run_id: string;
  /** How often the source has killed its reader or, once picked, drawn an unusable reply. */
  strikes: number;
  /** The source as read. */
  text?: string;
  recentTitles?: string[];
  /** The source's front matter says `draft: true`. */
  marked_draft?: boolean;
  /** The grounds that the owner overruled by releasing the source. */
  overruled?: string[];
  /** The names that the writer withheld, in its first article or its repair. */
  withheld?: HiddenName[];
  model?: string;
  usage: Usage[];
  article?: Article;
  /** What the repair must mend or, once it has passed, the doubts that remain. */
  findings?: Finding[];
  repaired?: boolean;
  slug?: string;
  /** The day on which it was held. */
  held_on?: string;
  decision?: Decision;
  refusal?: Refusal;
}

export interface SavedDraft extends Draft {
  key: string;
  /** Null for a draft that is not stored yet. */
  version: string | null;
}

export const dryRunFolder = (runId: string): string => `.dawnpost/dry-runs/${runId}/`;

export function newDraft(folder: string, { key, version, size }: FileEntry, run_id: string): SavedDraft {
  const name = `${folder}${sha256(key + version).slice(0, 16)}.json`;
  return { key: name, version: null, stage: "reading", source: { key, version, size }, run_id, strikes: 0, usage: [] };
}

export async function findDraft(files: Files, key: string | undefined): Promise<SavedDraft | undefined> {
  const record = key ? await getRecord<Draft>(files, key) : undefined;
  return record && key ? { ...record.value, key, version: record.version } : undefined;
}

export async function listDrafts(files: Files, folder = "drafts/"): Promise<SavedDraft[]> {
  const entries = (await files.list(folder)).filter(({ key }) => /^[\da-f]{16}\.json$/.test(key.slice(folder.length)));
  entries.sort((a, b) => a.modified - b.modified);
  const drafts = await Promise.all(entries.map(({ key }) => findDraft(files, key)));
  return drafts.filter((draft) => draft !== undefined);
}

/** Saves changes unless someone else has changed the draft, and returns it as stored. */
export async function saveDraft(files: Files, draft: SavedDraft, changes: Partial<Draft>): Promise<SavedDraft> {
  const { key, version, ...stored } = draft;
  const written = await putRecord(files, key, { ...stored, ...changes }, { ifVersion: version });
  const saved = written && (await findDraft(files, key));
  if (!saved) throw new TransientError("The draft was changed by someone else meanwhile.");
  return saved;
}

export const refusal = (summary: string, more: Omit<Refusal, "summary"> = {}): Partial<Draft> => ({
  stage: "refused",
  refusal: { summary, ...more },
});

export const describeFinding = ({ sentence, problem }: Finding): string =>
  sentence ? `"${sentence}"\n  ${problem}` : problem;

export const refusalFor = (summary: string, findings: Finding[]): Refusal => ({
  summary,
  details: findings.map(describeFinding),
  grounds: findings.flatMap(({ ground }) => ground ?? []),
  isOverrulable: findings.every(({ ground }) => ground),
});

/** What only a person can decide about a draft that has passed its checks. */
export const doubtsOf = ({ findings = [], overruled = [] }: Draft): Finding[] =>
  findings.filter(({ isDoubt, ground = "" }) => isDoubt && !overruled.includes(ground));

export function articleOf({ article }: Draft): Article {
  if (!article) throw new Error("The draft has no article yet.");
  return article;
}

export const wordingOfArticle = (article: Article): Wording => ({
  title: article.title.text,
  description: article.description.text,
  body: bodyOf(article),
});

/** The text that would be published: the owner's edit, or else the writer's. */
export const wordingOf = (draft: Draft): Wording =>
  (draft.decision?.verdict === "approved" && draft.decision.edit) || wordingOfArticle(articleOf(draft));

/** Everything that a reader would see, as one text. */
export const publicTextOf = ({ title, description, body }: Wording, tags: string[]): string =>
  [title, description, tags.join(", "), body].join("\n");

/** Names the writer's exact text in this draft, and no other draft's. */
export const fingerprintOf = (draft: Draft): string =>
  sha256(JSON.stringify([draft.run_id, draft.source.sha256, draft.article])).slice(0, 32);

export function postOf(draft: Draft, slug: string, date: string, reviewed: boolean): Post {
  const post = { ...wordingOf(draft), slug, date, tags: articleOf(draft).tags, corrections: [] };
  return draft.model === "verbatim" ? post : { ...post, ai: reviewed ? "reviewed" : "unreviewed" };
}
