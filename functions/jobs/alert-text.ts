import type { Message } from "../platform/seams.js";
import { DAY, span } from "../platform/time.js";
import { resultOf } from "./due-history.js";
import { shown } from "./incidents.js";
import { type IncidentNews, isCaughtUp, type JobView, leftToOwner, type News } from "./news.js";
import { type Incident, type IncidentKind, openIncidents } from "./record.js";
import { rerunCommand } from "./rerun-command.js";
import type { JobSpec } from "./spec.js";
import { FAILURES, SYMPTOMS } from "./symptoms.js";

/** Each is also a heading in docs/runbook.md. */
export const INCIDENT_TITLES: Record<IncidentKind, string> = {
  missed: "Missed start",
  failed: "Run failed",
  unfinished: "Run never finished",
  errand: "Change not live",
  deadline: "Missed deadline",
  stale: "No recent success",
  concern: "Needs attention",
};
const SLOW_TITLE = "Run is slow";

/** Running the job would do more than an errand asked for, such as publish the day's post. */
export const ERRAND_REMEDY = "Mend the cause, and repeat your command.";

export const PARTLY_DONE =
  "This job is not idempotent, and may have done part of its work. Check that before you run it.";

const NEEDS_FORCE = "That run never reported back, and may have done it all. If it did not, add --force.";

const logCommand = (spec: JobSpec, flag: string) => `dawnpost log --job ${spec.name} ${flag}`.trim();

const runAndLog = (spec: JobSpec, runId: string, flag: string) => [`Run: ${runId}`, `Log: ${logCommand(spec, flag)}`];

/** The due times that an incident has left undone, each with its command. */
function undoneLines(job: JobView, incident: Incident, flag: string): string[] {
  const { spec } = job;
  const { kind, undone_from } = incident;
  const lines = leftToOwner(job, incident).flatMap((due) => [
    `Not done: the run due at ${shown(spec, due)}. To run it: ${rerunCommand(spec, due, flag)}`,
    ...(!spec.idempotent && resultOf(job.record, due) === "started" ? [NEEDS_FORCE] : []),
  ]);
  if (undone_from !== undefined) {
    lines.unshift(`More are not done than are listed here, from ${shown(spec, undone_from)}. --until runs several.`);
  }
  const mayBePartlyDone = lines.length > 0 && FAILURES.includes(kind) && !spec.idempotent;
  return mayBePartlyDone ? [PARTLY_DONE, ...lines] : lines;
}

function catchUpLine(job: JobView, incident: Incident): string {
  if (!isCaughtUp(job, incident)) return "It will not be caught up.";
  const due = job.catchingUp ?? incident.due;
  const what = due === undefined || due === incident.due ? "It" : `The run due at ${shown(job.spec, due)}`;
  const isUnderWay = job.catchingUp !== undefined || incident.undone?.includes(incident.due ?? 0);
  return isUnderWay ? `${what} is being caught up, so do not start it yourself.` : `${what} has been caught up.`;
}

/** What has been done about an open incident, and what is left to the owner. */
export function remedyLines(job: JobView, incident: Incident, flag: string): string[] {
  const { spec } = job;
  const { kind, due, successes } = incident;
  if (kind === "errand") return [ERRAND_REMEDY];
  const undone = undoneLines(job, incident, flag);
  // An earlier release kept no due time.
  if (kind === "missed" && due !== undefined) return [catchUpLine(job, incident), ...undone];
  if (!FAILURES.includes(kind)) return [`See what its runs did: ${logCommand(spec, flag)}`];
  if (successes) return ["It has worked since. This closes once it has kept working.", ...undone];
  if (undone.length > 0) return undone;
  if (due !== undefined) return ["Another run has taken over its due time."];
  return [...(spec.idempotent ? [] : [PARTLY_DONE]), `Run it again: ${rerunCommand(spec, undefined, flag)}`];
}

function openLines({ job, incident }: IncidentNews, flag: string): string[] {
  const { spec, record } = job;
  const { kind, text, since, run_id } = incident;
  const isFailure = FAILURES.includes(kind);
  const symptoms = isFailure || kind === "missed" ? openIncidents(record, SYMPTOMS).filter(({ quiet }) => quiet) : [];
  return [
    text,
    ...(isFailure && record.consecutive_failures > 1
      ? [`${record.consecutive_failures} runs in a row have failed.`]
      : []),
    ...symptoms.map((symptom) => `${INCIDENT_TITLES[symptom.kind]}: ${symptom.text}`),
    ...remedyLines(job, incident, flag),
    "",
    `Since: ${shown(spec, since)}`,
    ...(run_id ? runAndLog(spec, run_id, flag) : []),
    `Runbook: "${INCIDENT_TITLES[kind]}" in dawnpost's docs/runbook.md`,
  ];
}

function linesOf(news: News, flag: string, now: number): string[] {
  const { job } = news;
  if (news.type === "slow") {
    const { started_at, run_id } = news.holder;
    return [
      `A run has taken ${span(now - started_at)}, over twice the expected ${span(job.spec.expectedSeconds * 1000)}.`,
      `It goes on. An attempt is stopped after ${span(job.spec.timeoutSeconds * 1000)}.`,
      "",
      ...runAndLog(job.spec, run_id, flag),
      `Runbook: "${SLOW_TITLE}" in dawnpost's docs/runbook.md`,
    ];
  }
  const { incident } = news;
  const { since, text, resolved_at, run_id, told } = incident;
  if (news.type === "awaited") {
    const verdict =
      "The scheduler has started another job on time. You will hear again if this one misses its next start.";
    return [text, verdict, ...undoneLines(job, incident, flag)];
  }
  if (resolved_at === undefined) return openLines(news, flag);
  return [
    resolved_at > since ? `This is over, after ${span(resolved_at - since)}:` : "This is over:",
    text,
    ...undoneLines(job, incident, flag),
    ...(run_id && told === undefined ? runAndLog(job.spec, run_id, flag) : []),
  ];
}

export const dayOf = ({ since }: Incident, now: number): number => Math.floor((now - since) / DAY);

function headlineOf(news: News, now: number): string {
  if (news.type === "slow") return SLOW_TITLE;
  const { type, incident } = news;
  const title = INCIDENT_TITLES[incident.kind];
  if (type === "reminder") return `Reminder, day ${Math.max(2, dayOf(incident, now) + 1)}: ${title}`;
  if (type !== "recovery" && type !== "awaited") return title;
  return incident.told === undefined ? `${title}, now over` : `Recovered: ${title}`;
}

const MOST_URGENT_FIRST: News["type"][] = ["alert", "joined", "reminder", "slow", "recovery", "awaited"];

/** One message for all of this news. It names jobs, times and outcome lines, and never holds a command's output. */
export function messageFor(allNews: News[], flag: string, now: number): Message {
  const sorted = allNews.toSorted((a, b) => MOST_URGENT_FIRST.indexOf(a.type) - MOST_URGENT_FIRST.indexOf(b.type));
  const names = [...new Set(sorted.map(({ job }) => job.spec.name))];
  const headlines = [...new Set(sorted.map((news) => headlineOf(news, now)))];
  const headings = sorted.map((news) => `${news.job.spec.name}: ${headlineOf(news, now)}`);
  const isSingle = sorted.length === 1;
  const sections = sorted.map((news, index) => {
    const { description } = news.job.spec;
    const heading = isSingle ? [] : [`== ${headings[index]}`];
    return [...heading, ...(description ? [`Job: ${description}`] : []), ...linesOf(news, flag, now)].join("\n");
  });
  // A channel may cut a long message short, so all that is wrong comes first.
  const summary = sorted.length > 3 ? [headings.join("\n")] : [];
  return {
    subject: `${names.length > 3 ? `${names.length} jobs` : names.join(", ")}: ${headlines.join("; ")}`,
    body: [...summary, ...sections, `See the state: dawnpost status ${flag}`.trim()].join("\n\n"),
    ...(sorted.some(({ type }) => type !== "slow") && { isAlert: true }),
  };
}
