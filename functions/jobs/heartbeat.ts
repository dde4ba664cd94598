import type { RunLogger } from "../platform/log.js";
import type { JobPlatform } from "../platform/seams.js";
import type { JobSpec } from "./spec.js";

type Signal = "start" | "success" | "failure";

export const heartbeatSecret = (job: string): string => `secrets/heartbeat-${job}`;

function pingUrl(service: JobSpec["heartbeat"], base: string, signal: Signal, runId: string): URL {
  const url = new URL(base);
  if (service === "cronitor") {
    url.searchParams.set("state", { start: "run", success: "complete", failure: "fail" }[signal]);
    url.searchParams.set("series", runId);
  } else {
    url.pathname = url.pathname.replace(/\/$/, "") + { start: "/start", success: "", failure: "/fail" }[signal];
    url.searchParams.set("rid", runId);
  }
  return url;
}

/** Pings the job's outside monitor. A ping that fails is logged, and the monitor then raises its own alarm. */
export async function ping(platform: JobPlatform, spec: JobSpec, signal: Signal, runId: string, log: RunLogger) {
  if (!spec.heartbeat) return;
  try {
    const base = (await platform.parameters.get(heartbeatSecret(spec.name))) ?? "";
    const response = await fetch(pingUrl(spec.heartbeat, base, signal, runId), { signal: AbortSignal.timeout(5000) });
    await response.body?.cancel();
    if (!response.ok) log.warn(`The heartbeat's ${signal} ping was answered with ${response.status}.`);
  } catch {
    // The error may quote the URL, which is a secret.
    log.warn(`The heartbeat's ${signal} ping was not sent. Check the URL in ${heartbeatSecret(spec.name)}.`);
  }
}
