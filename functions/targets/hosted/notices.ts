import { randomUUID } from "node:crypto";
import { messageOf } from "../../platform/errors.js";
import { notifyOnce } from "../../platform/notify.js";
import { plural } from "../../platform/text.js";
import type { FileProblem } from "../target.js";
import type { Told } from "./deployed.js";
import type { Site } from "./site.js";

const MAX_LINES = 50;

interface Notice {
  subject(count: number): string;
  explanation(flag: string): string;
}

const NOTICES: Record<FileProblem["kind"] | "picture" | "removal", Notice> = {
  picture: {
    subject: (count) => `${plural(count, "picture")} left out of the site`,
    explanation: () =>
      "A picture is published only once its location and other metadata are removed. Until then, readers see its description.",
  },
  removal: {
    subject: (count) => `${plural(count, "page")} removed from the site`,
    explanation: () => "If you did not mean that, restore or mend the file. The next run then puts its page back.",
  },
  broken: {
    subject: (count) => `${plural(count, "file")} cannot be published`,
    explanation: () =>
      "The rest of the site goes on. A file that was live keeps its last good page, unless it now seems to be marked as private.",
  },
  placeholder: {
    subject: (count) => `${plural(count, "file")} only in iCloud`,
    explanation: () =>
      'A file that was live keeps its page, but cannot change. In Finder, choose "Keep Downloaded" for the site\'s folder.',
  },
  copy: {
    subject: (count) => `${plural(count, "copied file")} not published`,
    explanation: () =>
      "Each is a sync tool's conflict copy, or a copy of the file beside it. Move what you need into the original, and delete the copy. If it is a post of its own, rename it.",
  },
  material: {
    subject: (count) => `${plural(count, "file")} left of a bundle, and not published`,
    explanation: () =>
      "Each lay beside an index.md that is gone. To publish one as a post of its own, rename or move it.",
  },
  uncorrected: {
    subject: (count) => `${plural(count, "post")} live without a correction that you made`,
    explanation: () =>
      "Was an older backup restored? Copy the corrected text over the post's file. Or, if you meant it, delete that text.",
  },
  retracted: {
    subject: (count) => `${plural(count, "retracted post")} back in posts/`,
    explanation: () =>
      "Each stays off the site. Delete it from posts/. Or, to publish it again, delete its text in evidence/retracted/.",
  },
  missing: {
    subject: (count) => `${plural(count, "file")} missing, and the pages kept`,
    explanation: (flag) =>
      `Was a folder moved, or has it not synced? Put the files back, or remove their pages with: dawnpost build --prune ${flag}`,
  },
};

function wordsOf(notice: Notice, lines: string[], flag: string): { subject: string; body: string } {
  const rest = lines.length > MAX_LINES ? [`… and ${lines.length - MAX_LINES} more`] : [];
  const body = [notice.explanation(flag), "", ...lines.slice(0, MAX_LINES), ...rest].join("\n");
  return { subject: notice.subject(lines.length), body };
}

const kindsOf = (problems: FileProblem[]) => [...new Set(problems.map(({ kind }) => kind))];

/** What the notices about these problems say, for doctor. */
export function describeProblems(problems: FileProblem[], flag: string): string {
  const paragraphs = kindsOf(problems).map((kind) => {
    const lines = problems.filter((problem) => problem.kind === kind).map(({ text }) => text);
    const { subject, body } = wordsOf(NOTICES[kind], lines, flag);
    return `${subject}. ${body.replace("\n\n", "\n")}`;
  });
  return paragraphs.join("\n");
}

/** Sends one message, unless there are no lines. A failure must not stop a post, so it gives false. */
async function send(site: Site, notice: Notice, lines: string[]): Promise<boolean> {
  if (lines.length === 0) return true;
  const { subject, body } = wordsOf(notice, lines, site.flag);
  try {
    // The key is random, since the deploy's record already keeps a problem from being reported twice.
    await notifyOnce(site, `site/${randomUUID()}`, subject, body);
    return true;
  } catch (error) {
    console.error(`${subject}\n${body}\nThis notice was not sent: ${messageOf(error)}`);
    return false;
  }
}

/** A file that stays broken in another way is the same cause. */
const idOf = ({ kind, key }: FileProblem) => `${kind} ${key}`;

/** False if the owner has yet to hear of something, or if the record remembers a problem that is over. */
export function isOwnerUpToDate({ toldProblems = [], removals = [] }: Told, problems: FileProblem[]): boolean {
  return removals.length === 0 && toldProblems.join() === problems.map(idOf).join();
}

/** Tells the owner what is new, in one message of each kind. Gives what the record must then remember. */
export async function tellOwner(site: Site, told: Told, problems: FileProblem[]): Promise<Told> {
  const { unreported = [], removals = [] } = told;
  const known = new Set(told.toldProblems);
  for (const kind of kindsOf(problems)) {
    const news = problems.filter((problem) => problem.kind === kind && !known.has(idOf(problem)));
    const lines = news.map(({ text }) => text);
    if (await send(site, NOTICES[kind], lines)) for (const problem of news) known.add(idOf(problem));
  }
  return {
    toldProblems: problems.map(idOf).filter((id) => known.has(id)),
    unreported: (await send(site, NOTICES.picture, unreported)) ? undefined : unreported,
    removals: (await send(site, NOTICES.removal, removals)) ? undefined : removals,
  };
}
