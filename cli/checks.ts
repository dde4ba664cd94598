import { randomUUID } from "node:crypto";
import { materialText, outlook } from "../functions/actions/forecast.js";
import { heartbeatSecret } from "../functions/jobs/heartbeat.js";
import { missedDue } from "../functions/jobs/incidents.js";
import { isPaused } from "../functions/jobs/pause.js";
import { readJob } from "../functions/jobs/record.js";
import { describeSchedule } from "../functions/jobs/schedule-text.js";
import type { JobSpec } from "../functions/jobs/spec.js";
import { validateJob } from "../functions/jobs/validate.js";
import { modelOptions } from "../functions/pipeline/call-model.js";
import { variableFor } from "../functions/platform/local/parameters.js";
import { parameterPath } from "../functions/platform/names.js";
import { notify } from "../functions/platform/notify.js";
import type { JobPlatform, Platform } from "../functions/platform/seams.js";
import { plural } from "../functions/platform/text.js";
import { WEBHOOK_SECRET } from "../functions/platform/webhook.js";
import { fetchPage } from "../functions/targets/fetch-page.js";
import { targetOf } from "../functions/targets/target.js";
import { readRules } from "../functions/writing/rules.js";
import { probeModel } from "../functions/writing/writer.js";
import { takeDryRun } from "./dry-run.js";
import { type Home, runJob } from "./home.js";

/** A check gives what it found, or throws what is wrong with the remedy. */
export type Check = [name: string, check: () => Promise<string>];

/** Thrown by a check that cannot tell. */
export class Unchecked extends Error {}

async function requireSecret({ parameters, env }: JobPlatform, name: string): Promise<string> {
  if (await parameters.get(name)) return "Its URL is set.";
  const remedy = env
    ? `aws ssm put-parameter --type SecureString --name ${parameterPath(env, name)} --value URL`
    : `export ${variableFor(name)}=URL`;
  throw new Error(`Its URL is not set. Set it with: ${remedy}`);
}

async function checkSchedule(platform: JobPlatform, spec: JobSpec): Promise<string> {
  validateJob(spec, platform.now(), "schedule");
  if (platform.env && "cron" in spec.schedule)
    await (await import("./aws-checks.js")).checkScheduler(platform.env, spec.name);
  const words = `${describeSchedule(spec)}.`;
  if (await isPaused(platform, spec)) throw new Unchecked(`${words} It is paused; see "dawnpost resume".`);
  const record = await readJob(platform, spec);
  if (!platform.env && !record.slot) throw new Unchecked(`${words} No timer has started it yet; see "dawnpost units".`);
  if (missedDue(spec, record, platform.now()) !== undefined)
    throw new Error(`${words} Its last due time was missed; see "dawnpost status".`);
  return words;
}

async function checkAlerts(home: Home): Promise<string> {
  const { platform } = home;
  const { alerts } = (await home.site().catch(() => undefined))?.settings ?? {};
  if (alerts === "off") throw new Unchecked("Alerts are off, so nobody hears of a failure.");
  if (alerts?.webhook === "secret") await requireSecret(platform, WEBHOOK_SECRET);
  if (platform.env) return (await import("./aws-checks.js")).checkSubscriptions(platform.env);
  if (alerts?.webhook || (await platform.parameters.get(WEBHOOK_SECRET)))
    return "They go to the webhook. --smoke sends one.";
  throw new Unchecked(
    "They go to standard error only; e-mail needs AWS. Before running unattended, set alerts.webhook.",
  );
}

async function checkModel(site: Platform): Promise<string> {
  const { model } = site.settings.writer;
  if (model === "verbatim") return "verbatim needs none.";
  await probeModel(site.settings, await modelOptions(site, AbortSignal.timeout(120_000)));
  return `${model} answers${site.env ? " with your credentials. --smoke tries the deployment's own" : ""}.`;
}

async function checkSiteUrl(site: Platform): Promise<string> {
  if (!site.settings.target && !(await site.publicFiles.get("index.html"))) {
    throw new Unchecked(`Nothing is built yet. Run: dawnpost build ${site.flag}`);
  }
  const { url } = site.settings.site;
  return site.withSiteUrl(async (verified) => {
    const page = await fetchPage(verified);
    if (page.status !== 200)
      throw new Error(`${verified} ${page.told}. Check site.url, its DNS record and its certificate.`);
    return verified === url
      ? `${url} answers.`
      : "public/ is served on loopback. To verify at site.url, set verify.publicUrl.";
  });
}

async function dryRun(home: Home): Promise<string> {
  const { line, execution } = await runJob(home, "publish", { dryRun: true });
  const { drafts } = await takeDryRun(await home.site(), execution);
  if (line !== "[skipped] dry run") throw new Error(line);
  if (!drafts.some(({ article }) => article))
    throw new Unchecked("It ran, but no source became an article. Add one, and try again.");
  return "A source was read, written up and checked. Nothing was published.";
}

async function testAlert(platform: JobPlatform): Promise<string> {
  await notify(platform, randomUUID(), "Test alert", `This came from: dawnpost doctor --smoke ${platform.flag}`);
  return 'Sent. Look for "Test alert" wherever you expect alerts.';
}

export async function checksFor(home: Home, smoke: boolean): Promise<Check[]> {
  const { platform } = home;
  const jobs = await home.jobs();
  const onSite = (name: string, check: (site: Platform) => Promise<string>): Check[] =>
    jobs.some((job) => job.verb === "posted") ? [[name, async () => check(await home.site())]] : [];
  return [
    ...(platform.env ? onSite("settings", async () => "The deployed settings are valid.") : []),
    ...onSite("rules", async ({ files }) => `rules.md has ${plural((await readRules(files)).length, "rule")}.`),
    ...onSite(
      "posts",
      async (site) => `${plural((await (await targetOf(site)).survey()).posts.length, "post")} can be read.`,
    ),
    ...onSite("inbox", async (site) => materialText(await outlook(site))),
    ...onSite("model", checkModel),
    ["alerts", () => checkAlerts(home)],
    ...jobs.map((spec): Check => [`schedule: ${spec.name}`, () => checkSchedule(platform, spec)]),
    ...jobs.flatMap(({ name, heartbeat }): Check[] =>
      heartbeat ? [[`heartbeat: ${name}`, () => requireSecret(platform, heartbeatSecret(name))]] : [],
    ),
    ...onSite("site URL", checkSiteUrl),
    ...(smoke
      ? [...onSite("dry run", () => dryRun(home)), ["test alert", () => testAlert(platform)] satisfies Check]
      : []),
  ];
}
