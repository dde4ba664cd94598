import { tryToNotifyOnce } from "../platform/notify.js";
import type { JobPlatform } from "../platform/seams.js";
import { DAY, localTime, span } from "../platform/time.js";
import { changeJob, type Incident, type IncidentKind, type JobRecord } from "./record.js";
import type { JobSpec } from "./spec.js";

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

/** Running the job would do more than an errand asked for, such as publish the day's post. */
export const remedyFor = (kind: IncidentKind, job: string, flag: string): string =>
  kind === "errand" ? "Mend the cause, and repeat your command." : `Run it again: dawnpost run --job ${job} ${flag}`;

function alert(platform: JobPlatform, spec: JobSpec, incident: Incident, key: string, day: number) {
  const title = INCIDENT_TITLES[incident.kind];
  const body = [
    incident.text,
    "",
    `Since: ${localTime(incident.since, spec.timeZone)} ${spec.timeZone}`,
    `See the state: dawnpost status ${platform.flag}`,
    remedyFor(incident.kind, spec.name, platform.flag),
    `Runbook: "${title}" in dawnpost's docs/runbook.md`,
  ];
  const subject = `${spec.name}: ${day ? `Reminder, day ${day + 1}: ` : ""}${title}`;
  return tryToNotifyOnce(platform, `${key}/${day}`, subject, body.join("\n"));
}

/** Sends what the job's incidents still owe the owner: one alert, a reminder each day, and word of the recovery. */
export async function deliverAlerts(platform: JobPlatform, spec: JobSpec, record: JobRecord): Promise<void> {
  for (const incident of record.incidents) {
    const { kind, since, told = -1, resolved_at } = incident;
    const key = `${spec.name}/${kind}/${since}`;
    const isThis = (other: Incident) => other.kind === kind && other.since === since;
    const day = told < 0 ? 0 : Math.floor((platform.now() - since) / DAY);
    if (told < 0 || (day > told && resolved_at === undefined)) {
      if (!(await alert(platform, spec, incident, key, day))) continue;
      await changeJob(platform, spec, ({ incidents }) => Object.assign(incidents.find(isThis) ?? {}, { told: day }));
    }
    if (resolved_at === undefined) continue;
    const subject = `${spec.name}: Recovered: ${INCIDENT_TITLES[kind]}`;
    const body = `This is over, after ${span(resolved_at - since)}:\n${incident.text}`;
    if (!(await tryToNotifyOnce(platform, `${key}/recovered`, subject, body))) continue;
    await changeJob(platform, spec, (current) => {
      current.incidents = current.incidents.filter((other) => !isThis(other) || other.resolved_at === undefined);
    });
  }
}
