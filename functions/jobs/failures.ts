import { DAY, HOUR } from "../platform/time.js";
import { addUndone, open, resolve } from "./incidents.js";
import { type Holder, type Incident, type JobRecord, openIncidents } from "./record.js";
import type { JobSpec } from "./spec.js";
import { FAILURES } from "./symptoms.js";

/** A job that fails again within this time, with a success in between, is flaky. */
const RELAPSE_WITHIN = 3 * DAY;

function removeUndone(incidents: Incident[], due: number | undefined): void {
  for (const incident of incidents) incident.undone &&= incident.undone.filter((other) => other !== due);
}

/** Call it before the record counts this failure. */
export function noteFailure(
  spec: JobSpec,
  record: JobRecord,
  holder: Holder,
  { kind, text }: Pick<Incident, "kind" | "text">,
  now: number,
): void {
  const isNew = openIncidents(record, [kind]).length === 0;
  const incident = open(record, kind, text, now);
  incident.run_id = holder.run_id;
  // From here on, this incident alone answers for the due time.
  removeUndone(record.incidents, holder.due);
  if (holder.due !== undefined) addUndone(spec, incident, holder.due);
  if (holder.older) {
    // It is not one of the job's failures in a row, so `alertAfter` would never be reached.
    incident.quiet = undefined;
    return;
  }

  const isRelapse = record.consecutive_failures === 0 && now - (record.failed_at ?? 0) < RELAPSE_WITHIN;
  const isTolerated = record.consecutive_failures + 1 < (spec.alertAfter ?? 1);
  if (isNew && isTolerated) incident.quiet = true;
  for (const failure of openIncidents(record, FAILURES)) {
    failure.last_at = now;
    failure.successes = 0;
    if (isRelapse) failure.flaky = true;
    if (!isTolerated) failure.quiet = undefined;
  }
}

/** One success proves little for a job that runs often, or that has just relapsed. */
function hasSettled({ since, last_at = since, successes = 0, flaky }: Incident, now: number): boolean {
  const calm = now - last_at;
  return (successes >= 3 && calm >= HOUR) || calm >= (flaky ? RELAPSE_WITHIN : 12 * HOUR);
}

/** Closes the failures that this success shows to be over. */
export function noteSuccess(spec: JobSpec, record: JobRecord, { due, older }: Holder, now: number): void {
  for (const incident of openIncidents(record, FAILURES)) {
    const { undone = [], quiet } = incident;
    const redidTheLast = undone.length === 1 && undone[0] === due && incident.undone_from === undefined;
    const isNextRun = !older && (due === undefined || incident.due === undefined || due > incident.due);
    if (isNextRun) incident.successes = (incident.successes ?? 0) + 1;
    // Without both due times, someone has run it by hand, and seen it work.
    const needsNoProof = quiet || due === undefined || incident.due === undefined;
    if (redidTheLast || (isNextRun && (needsNoProof || hasSettled(incident, now))))
      resolve(record, [incident.kind], now);
  }
  removeUndone(record.incidents, due);
  if (spec.rerunsFreely) for (const incident of record.incidents) incident.undone &&= [];
}
