import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { type Addition, checkedBrief, type Material, startAdding } from "../../functions/actions/add.js";
import { type Assessment, assessInbox, toBeSetAside } from "../../functions/actions/assess-inbox.js";
import type { Admissions } from "../../functions/actions/examine-source.js";
import { forecastQueue, materialText, type PlannedSource } from "../../functions/actions/forecast.js";
import { assessAfterAdding } from "../../functions/actions/newest-last.js";
import { release } from "../../functions/actions/release.js";
import { surveyInbox } from "../../functions/actions/survey-inbox.js";
import { readBrief } from "../../functions/inbox/brief.js";
import { IN_ANY_FOLDER } from "../../functions/inbox/picture-files.js";
import {
  BRIEF_SUFFIX,
  isCompanion,
  isSource,
  listInbox,
  pathInInbox,
  type QueuedSource,
} from "../../functions/inbox/queue.js";
import { checkSourceSize, readSource } from "../../functions/inbox/read/index.js";
import { messageOf, UnreadableFileError, UnusableSourceError, UsageError } from "../../functions/platform/errors.js";
import { asUnreadable, entryAt } from "../../functions/platform/local/file-entry.js";
import { FolderFiles } from "../../functions/platform/local/folder-files.js";
import { OBSTACLES, type Obstacle } from "../../functions/platform/obstacles.js";
import type { Files } from "../../functions/platform/seams.js";
import { oneLine, plural, sha256 } from "../../functions/platform/text.js";
import type { Options } from "../home.js";
import { linkedFiles } from "../linked-files.js";
import { openSite } from "../open-home.js";
import { print, progress, report, table, tell } from "../terminal.js";

function bytesOf(path: string): Uint8Array {
  try {
    const entry = entryAt(path, path);
    if (!entry) throw new UnusableSourceError("There is no such file.");
    if (entry.obstacle) throw new UnreadableFileError(path, entry.obstacle);
    checkSourceSize(entry.size);
    return readFileSync(path);
  } catch (cause) {
    const error = asUnreadable(cause, path);
    throw error instanceof UnreadableFileError ? new UnusableSourceError(OBSTACLES[error.obstacle]) : error;
  }
}

interface Found {
  path: string;
  obstacle?: Obstacle;
}

/** The files that a path stands for. A folder's come in the order of their names, with 2 before 10. */
async function filesAt(path: string): Promise<Found[]> {
  const stat = statSync(path, { throwIfNoEntry: false });
  if (!stat) throw new UsageError(`${path} does not exist. Nothing was added.`);
  if (!stat.isDirectory()) return [{ path }];
  const entries = await new FolderFiles(path).list("", { withClosedFolders: true });
  const { compare } = new Intl.Collator("en", { numeric: true });
  const sources = entries.filter(({ key }) => isSource(key)).sort((a, b) => compare(a.key, b.key));
  return sources.map(({ key, obstacle }) => ({ path: join(path, key), obstacle }));
}

/** The folders above a file. One that holds the site too says nothing about the file, and nor does macOS's /private. */
function foldersAbove(path: string, siteDir: string): string[] {
  const plain = (folder: string) => resolve(folder).replace(/^\/private(?=\/)/, "");
  const fromSite = relative(plain(siteDir), plain(dirname(path)));
  return fromSite.split(sep).filter((folder) => folder !== "..");
}

const STANDARD_INPUT = "-";

async function standardInput(): Promise<Material> {
  if (process.stdin.isTTY) tell("Type or paste the text, and end it with Ctrl-D.");
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    size += chunk.length;
    checkSourceSize(size);
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  if (!bytes.toString().trim()) throw new UsageError("Standard input is empty. Nothing was added.");
  return { name: "note.md", folders: [], read: () => bytes };
}

function materialAt(path: string, options: Options): Material {
  const briefPath = path + BRIEF_SUFFIX;
  return {
    name: basename(path),
    folders: foldersAbove(path, options.env ? homedir() : (options.dir ?? ".")),
    read: () => bytesOf(path),
    readBrief: () => (existsSync(briefPath) ? bytesOf(briefPath) : undefined),
  };
}

async function briefFromOption(typed: string): Promise<Uint8Array> {
  const bytes = Buffer.from(typed);
  try {
    if (await checkedBrief(bytes)) return bytes;
  } catch (error) {
    throw error instanceof UnusableSourceError ? new UsageError(`${error.message} Nothing was added.`) : error;
  }
  throw new UsageError(`The brief is empty. To take one back, delete its ${BRIEF_SUFFIX} file. Nothing was added.`);
}

function warnOf(path: string, addition: Addition): void {
  if (addition.outcome === "not added") tell(`Warning: ${path} was not added. ${addition.reason}`);
  if (addition.outcome === "queued, to be set aside") {
    tell(`Warning: ${path} is queued, but a run will set it aside. ${addition.reason}`);
  }
  if (!addition.missing) return;
  const links = addition.missing.map((link) => oneLine(link.replace(IN_ANY_FOLDER, ""))).join(", ");
  const rule = "A picture must be a file of 50 MB at most, in its note's folder or below.";
  tell(
    `Warning: ${path} links to ${plural(addition.missing.length, "picture")} that could not be copied: ${links}. ${rule}`,
  );
}

const showReading = (done: number, total: number) => progress(`Reading ${done + 1} of ${total}`);

/** What shows only beside the other queued files, or to the writer. `admit`'s refusals have been told already. */
function warnOfQueue(assessment: Assessment, addedKeys: Set<string>, admissions: Admissions): void {
  const told = new Set(
    [...admissions.values()].flatMap((each) => (each.kind === "refused" ? each.refusal.summary : [])),
  );
  for (const [key, verdict] of assessment) {
    if (!("reason" in verdict) || told.has(verdict.reason)) continue;
    const isNews = addedKeys.has(key) || (verdict.kind === "superseded" && addedKeys.has(verdict.newer.key));
    if (isNews) tell(`Warning: a run will set ${key} aside. ${verdict.reason}`);
  }
}

export async function add(options: Options & { next?: boolean; brief?: string }, paths: string[]): Promise<void> {
  const brief = options.brief === undefined ? undefined : await briefFromOption(options.brief);
  const site = await openSite(options);
  const found = (await Promise.all(paths.map((path) => (path === STANDARD_INPUT ? [{ path }] : filesAt(path))))).flat();
  const piped = paths.includes(STANDARD_INPUT) ? await standardInput() : undefined;
  const keysBefore = new Set((await listInbox(site.files)).queue.map(({ key }) => key));
  const admissions: Admissions = new Map();
  const addToInbox = await startAdding(site, { next: options.next, admissions });
  /** The pictures and briefs that belong to a source, by their full paths. */
  const companions = new Set<string>();
  const additions: Addition[] = [];
  const savedAt = new Map<string, number>();

  async function addOne({ path, obstacle }: Found): Promise<Addition> {
    if (obstacle) return { outcome: "not added", reason: OBSTACLES[obstacle] };
    companions.add(resolve(path + BRIEF_SUFFIX));
    function findPictures(links: string[]) {
      const pictures = linkedFiles(dirname(path), links);
      for (const picture of pictures) if (picture) companions.add(resolve(dirname(path), picture.path));
      return pictures;
    }
    const material = piped && path === STANDARD_INPUT ? piped : materialAt(path, options);
    function read() {
      const bytes = material.read();
      if (material !== piped) savedAt.set(sha256(bytes), statSync(path).mtimeMs);
      return bytes;
    }
    return addToInbox({ ...material, read, findPictures, ...(brief && { readBrief: () => brief }) });
  }

  // Only after the sources is it known which pictures are theirs.
  const sourcesFirst = found.toSorted((a, b) => Number(isCompanion(a.path)) - Number(isCompanion(b.path)));
  for (const [index, file] of sourcesFirst.entries()) {
    if (companions.has(resolve(file.path))) continue;
    progress(`Adding ${index + 1} of ${found.length}`);
    const addition = await addOne(file);
    warnOf(file.path === STANDARD_INPUT ? "Standard input" : file.path, addition);
    additions.push(addition);
  }
  progress("");
  if (site.settings.writer.model === "verbatim" && additions.some(({ hasBrief }) => hasBrief)) {
    tell("Warning: a brief has no effect while writer.model is verbatim, which publishes a source as it is.");
  }
  const added = additions.filter(({ outcome }) => outcome !== "not added").length;
  const { inbox, assessment } = await assessAfterAdding(site, savedAt, { admissions, onProgress: showReading });
  progress("");
  warnOfQueue(assessment, new Set([...assessment.keys()].filter((key) => !keysBefore.has(key))), admissions);
  const plan = await forecastQueue(site, inbox, assessment);
  print(`Added ${plural(added, "file")}. ${materialText(plan, inbox, assessment)}`);
  if (added < additions.length) process.exitCode = 1;
}

export async function releaseSource(options: Options, name: string): Promise<void> {
  const { key, overrules, isRepeat } = await release(await openSite(options), name);
  const words = {
    article: `Released to ${key}. The article that was in doubt is next in line, unchanged.`,
    source: `Released to ${key}, next in line. Its reason is overruled while the file stays there unchanged.`,
    nothing: `Put back as ${key} for another try. No check is overruled, so it may be set aside again.`,
  };
  print(words[overrules]);
  if (isRepeat)
    tell(`Warning: if its other version is published, this makes a second post. To take it back, remove ${key}.`);
}

/** Each source's brief, or what is wrong with it. */
async function briefsOf(files: Files, sources: QueuedSource[]): Promise<Map<string, string | undefined>> {
  const briefs = new Map<string, string | undefined>();
  for (const { key, brief } of sources) briefs.set(key, await readBrief(files, key, brief).catch(messageOf));
  return briefs;
}

export async function queue(options: Options): Promise<void> {
  const site = await openSite(options);
  const inbox = await surveyInbox(site);
  const assessment = await assessInbox(site, inbox, { onProgress: showReading });
  progress("");
  const plan = await forecastQueue(site, inbox, assessment);
  const unusable = toBeSetAside(assessment).map(
    ({ key, reason }): PlannedSource => ({ key, note: `to be set aside. ${reason}` }),
  );
  const passedOver = inbox.passedOver.map(
    ({ key, obstacle }): PlannedSource => ({ key, note: `passed over. ${OBSTACLES[obstacle]}` }),
  );
  const briefs = await briefsOf(site.files, inbox.queue);
  const rows = [...plan, ...unusable, ...passedOver].map(({ key, date, note }) => ({
    date: date ?? null,
    // The inbox itself may be what cannot be opened.
    source: pathInInbox(key) || key,
    note,
    brief: briefs.get(key),
  }));
  report(options, rows, () => {
    const remarks = (note?: string, brief?: string) =>
      [note, brief && `brief: ${oneLine(brief, 80)}`].filter(Boolean).join("; ");
    const lines = table(rows.map(({ date, source, note, brief }) => [date ?? "never", source, remarks(note, brief)]));
    return `${lines}\n\n${materialText(plan, inbox, assessment)}`.trim();
  });
}

export async function read(options: Options, path: string): Promise<void> {
  try {
    const { text } = await readSource(basename(path), bytesOf(path));
    report(options, { text }, () => text.trimEnd());
  } catch (error) {
    throw new Error(`${path}: ${messageOf(error)}`);
  }
}
