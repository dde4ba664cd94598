import { DAY } from "../platform/time.js";
import type { Holder, Incident, JobRecord } from "./record.js";
import type { JobSpec } from "./spec.js";
import { WATCHDOG_PERIOD } from "./timetable.js";

export interface JobView {
  spec: JobSpec;
  record: JobRecord;
  /** The due time that the watchdog is about to catch up. */
  catchingUp?: number;
}

/** Something that the owner is owed about an incident, or that an earlier message has covered. */
export interface IncidentNews {
  /** `joined` is a missed start in an outage that has its alert. `awaited` is one in an outage that has ended. */
  type: "alert" | "reminder" | "recovery" | "joined" | "awaited";
  job: JobView;
  incident: Incident;
  /** With `joined`: the missed start that was told. */
  leader?: Incident;
}

export type News = IncidentNews | { type: "slow"; job: JobView; holder: Holder };

/** An earlier release kept only the day. */
export const toldAt = ({ told_at, since, told = 0 }: Incident): number => told_at ?? since + told * DAY;

/** The due times of an incident that need the owner, because no run is answering them. */
export function leftToOwner({ record, catchingUp }: JobView, { undone = [] }: Incident): number[] {
  return undone.filter((due) => due !== catchingUp && !record.holders.some((holder) => holder.due === due));
}

/** True if a missed start's latest due time, or a later one, has been answered or is about to be. */
export function isCaughtUp(job: JobView, incident: Incident): boolean {
  if (job.catchingUp !== undefined) return true;
  return incident.due !== undefined && !leftToOwner(job, incident).includes(incident.due);
}

/** False while the incident only waits for proof that it is over. */
function isWorthReminding(job: JobView, incident: Incident): boolean {
  if (incident.kind !== "missed") return !incident.successes;
  return (incident.last_at ?? 0) > toldAt(incident) || !isCaughtUp(job, incident);
}

function owedFor(job: JobView, incident: Incident, now: number): IncidentNews["type"] | undefined {
  if (incident.quiet) return undefined;
  if (incident.resolved_at !== undefined) return "recovery";
  if (incident.told === undefined) return "alert";
  return now >= toldAt(incident) + DAY && isWorthReminding(job, incident) ? "reminder" : undefined;
}

function incidentNews(job: JobView, now: number): IncidentNews[] {
  return job.record.incidents.flatMap((incident) => {
    const type = owedFor(job, incident, now);
    return type ? [{ type, job, incident }] : [];
  });
}

/** At most once a day, because a job that has grown slow is slow on every run. */
function slowRun(job: JobView, now: number): News[] {
  const { spec, record } = job;
  if (now < (record.warned_slow_at ?? 0) + DAY) return [];
  const holder = record.holders.find(
    ({ errand, started_at }) => !errand && now > started_at + 2000 * spec.expectedSeconds,
  );
  return holder ? [{ type: "slow", job, holder }] : [];
}

/** The open missed starts that the owner has been told of. */
function toldMisses(jobs: JobView[]): Pick<IncidentNews, "job" | "incident">[] {
  return jobs.flatMap((job) =>
    job.record.incidents
      .filter(({ kind, outage, resolved_at }) => kind === "missed" && outage !== undefined && resolved_at === undefined)
      .map((incident) => ({ job, incident })),
  );
}

/** The missed start of an outage that was told within a day, if the scheduler has started no job on time since. */
function lastingOutage(jobs: JobView[], now: number): Incident | undefined {
  const lastOnTime = Math.max(0, ...jobs.map(({ record }) => record.on_time_at ?? 0));
  return toldMisses(jobs)
    .map(({ incident }) => incident)
    .find((incident) => incident.since > lastOnTime && now < toldAt(incident) + DAY);
}

/** What one pass of the watchdog has to tell. Jobs meet an outage at their own due times, but it is one cause. */
export function newsOfPass(jobs: JobView[], now: number): News[] {
  const leader = lastingOutage(jobs, now);
  const owed = jobs
    .flatMap((job) => incidentNews(job, now))
    .map((news): IncidentNews => {
      const needsNoAction =
        news.type === "alert" && news.incident.kind === "missed" && isCaughtUp(news.job, news.incident);
      return leader && needsNoAction ? { ...news, type: "joined", leader } : news;
    });

  const ended = owed.filter(({ type }) => type === "recovery").map(({ incident }) => incident);
  const hasEnded = ({ outage, last_at = 0 }: Incident) =>
    ended.some((other) => other.outage === outage && last_at <= (other.resolved_at ?? 0));
  const awaited = toldMisses(jobs)
    .filter(({ job, incident }) => hasEnded(incident) && isCaughtUp(job, incident))
    .map((miss): IncidentNews => ({ ...miss, type: "awaited" }));
  const others = owed.filter((news) => !awaited.some(({ incident }) => incident === news.incident));
  return [...others, ...awaited, ...jobs.flatMap((job) => slowRun(job, now))];
}

/** What a run has to tell as it ends. Missed starts are for the watchdog, which sees all jobs, unless it stays away. */
export function newsOfRun(job: JobView, now: number): News[] {
  return incidentNews(job, now).filter(({ type, incident }) => {
    const owedSince =
      type === "reminder"
        ? Math.max(toldAt(incident) + DAY, incident.last_at ?? 0)
        : (incident.resolved_at ?? incident.since);
    const isWatchdogAway = now > owedSince + 3 * WATCHDOG_PERIOD;
    return incident.kind !== "missed" || isWatchdogAway;
  });
}
