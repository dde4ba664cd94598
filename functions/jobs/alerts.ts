import { claim, sendClaimed } from "../platform/notify.js";
import type { JobPlatform } from "../platform/seams.js";
import { dayOf, messageFor } from "./alert-text.js";
import { type IncidentNews, type News, toldAt } from "./news.js";
import { changeJob, type JobRecord } from "./record.js";
import type { JobSpec } from "./spec.js";

export { INCIDENT_TITLES } from "./alert-text.js";

/** The same for every sender, however it groups its news, so that racing senders tell each thing once. */
function keyOf(news: News): string {
  const { name } = news.job.spec;
  if (news.type === "slow") return `${name}/slow/${news.holder.run_id}`;
  const { type, incident } = news;
  const key = `${name}/${incident.kind}/${incident.since}`;
  if (type === "reminder") return `${key}/after/${toldAt(incident)}`;
  if (type === "awaited") return `${key}/awaited`;
  return `${key}/${type === "recovery" ? "recovered" : 0}`;
}

function noteIncidentTold(record: JobRecord, { type, incident: told, leader }: IncidentNews, now: number): void {
  const incident = record.incidents.find(({ kind, since }) => kind === told.kind && since === told.since);
  if (!incident) return;
  if (type === "recovery") {
    if (incident.resolved_at !== undefined) record.incidents = record.incidents.filter((other) => other !== incident);
  } else if (type === "awaited") {
    const isUnchanged = incident.last_at === told.last_at && incident.resolved_at === undefined;
    if (!isUnchanged) return;
    // It stays open until its own start comes on time.
    const { kind, since, text, due, last_at } = incident;
    const quiet = { kind, since, text, due, last_at, quiet: true };
    record.incidents = record.incidents.map((other) => (other === incident ? quiet : other));
  } else {
    incident.quiet = undefined;
    incident.told = dayOf(incident, now);
    // What was told together is reminded of together.
    incident.told_at = leader ? toldAt(leader) : now;
    if (incident.kind === "missed") incident.outage ??= leader?.outage ?? now;
  }
}

export interface Unsent {
  spec: JobSpec;
  error: unknown;
}

/**
 * Sends all of this news as one message, and then notes it as told. Whatever fails stays owed in its job's record, for
 * the next sender, and is returned.
 */
export async function deliverNews(platform: JobPlatform, allNews: News[]): Promise<Unsent[]> {
  const now = platform.now();
  const unsent: Unsent[] = [];
  const giveUp = (news: News, error: unknown) => void unsent.push({ spec: news.job.spec, error });
  const claimed: News[] = [];
  const told: News[] = [];
  for (const news of allNews) {
    const state =
      news.type === "joined" ? "sent" : await claim(platform, keyOf(news)).catch((error) => giveUp(news, error));
    if (state === "claimed") claimed.push(news);
    if (state === "sent") told.push(news);
  }
  try {
    if (claimed.length > 0) await sendClaimed(platform, claimed.map(keyOf), messageFor(claimed, platform.flag, now));
    told.push(...claimed);
  } catch (error) {
    for (const news of claimed) giveUp(news, error);
  }
  for (const news of told) {
    await changeJob(platform, news.job.spec, (record) => {
      if (news.type === "slow") record.warned_slow_at = now;
      else noteIncidentTold(record, news, now);
    }).catch((error) => giveUp(news, error));
  }
  return unsent;
}
