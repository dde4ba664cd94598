import { assessInbox } from "../functions/actions/assess-inbox.js";
import { postsWithForbiddenWords } from "../functions/actions/find-forbidden.js";
import { forecastQueue, materialText } from "../functions/actions/forecast.js";
import { modelAccess } from "../functions/actions/model-access.js";
import { passedOverLines, surveyInbox } from "../functions/actions/survey-inbox.js";
import { heartbeatSecret } from "../functions/jobs/heartbeat.js";
import { missedDue } from "../functions/jobs/incidents.js";
import { isPaused } from "../functions/jobs/pause.js";
import { readJob } from "../functions/jobs/record.js";
import { describeSchedule } from "../functions/jobs/schedule-text.js";
import type { JobSpec } from "../functions/jobs/spec.js";
import { validateJob } from "../functions/jobs/validate.js";
import { type DoctorCheck, UncheckedError } from "../functions/platform/doctor.js";
import { ledgerChecks } from "../functions/platform/local/ledger-check.js";
import type { JobPlatform, Platform } from "../functions/platform/seams.js";
import { plural } from "../functions/platform/text.js";
import { describeProblems } from "../functions/targets/hosted/notices.js";
import { openTarget } from "../functions/targets/open.js";
import { readRules } from "../functions/writing/rules.js";
import { probeModel } from "../functions/writing/writer.js";
import { checkAlerts, requireSecret, testAlert } from "./alert-checks.js";
import { takeDryRun } from "./dry-run.js";
import { type Home, runJob } from "./home.js";

async function checkSchedule(platform: JobPlatform, spec: JobSpec): Promise<string> {
  validateJob(spec, platform.now(), "schedule");
  if (platform.env && "cron" in spec.schedule)
    await (await import("./aws-checks.js")).checkScheduler(platform.env, spec.name);
  const words = `${describeSchedule(spec)}.`;
  if (await isPaused(platform, spec)) throw new UncheckedError(`${words} It is paused; see "dawnpost resume".`);
  const record = await readJob(platform, spec);
  if (!platform.env && !record.slot)
    throw new UncheckedError(`${words} No timer has started it yet; see "dawnpost units".`);
  if (missedDue(spec, record, platform.now()) !== undefined)
    throw new Error(`${words} Its last due time was missed; see "dawnpost status".`);
  return words;
}

async function checkModel(site: Platform): Promise<string> {
  const { model } = site.settings.writer;
  if (model === "verbatim") return "verbatim needs none.";
  const { lowerLimit } = await probeModel(site.settings, await modelAccess(site, AbortSignal.timeout(120_000)));
  const answers = `${model} answers${site.env ? " with your credentials. --smoke tries the deployment's own" : ""}.`;
  return lowerLimit
    ? `${answers} It has room for only ${lowerLimit} output tokens, so long sources may fail.`
    : answers;
}

async function checkPosts(site: Platform): Promise<string> {
  const { posts, problems } = await (await openTarget(site)).survey();
  if (problems.length > 0) throw new Error(describeProblems(problems, site.flag));
  return `${plural(posts.length, "post")} can be read.`;
}

async function checkInbox(site: Platform): Promise<string> {
  const inbox = await surveyInbox(site);
  const assessment = await assessInbox(site, inbox);
  const material = materialText(await forecastQueue(site, inbox, assessment), inbox, assessment);
  if (inbox.passedOver.length === 0) return material;
  throw new Error([material, ...passedOverLines(inbox.passedOver)].join(" "));
}

async function checkForbiddenWords(site: Platform): Promise<string> {
  const slugs = await postsWithForbiddenWords(site);
  if (slugs.length === 0) return "No live post holds an entry of privacy.never.";
  throw new Error(`These live posts hold an entry of privacy.never. Correct or retract them: ${slugs.join(", ")}`);
}

async function dryRun(home: Home): Promise<string> {
  const { line, execution } = await runJob(home, "publish", { dryRun: true });
  const { drafts } = await takeDryRun(await home.site(), execution);
  if (line !== "[skipped] dry run") throw new Error(line);
  if (!drafts.some((draft) => "article" in draft))
    throw new UncheckedError("It ran, but no source became an article. Add one, and try again.");
  return "A source was read, written up and checked. Nothing was published.";
}

async function siteChecks(site: Platform): Promise<DoctorCheck[]> {
  const checks: DoctorCheck[] = [
    { name: "rules", run: async () => `rules.md has ${plural((await readRules(site.files)).length, "rule")}.` },
    { name: "posts", run: () => checkPosts(site) },
    { name: "inbox", run: () => checkInbox(site) },
    { name: "model", run: () => checkModel(site) },
    ...(await openTarget(site)).doctorChecks,
  ];
  if (site.env) checks.unshift({ name: "settings", run: async () => "The deployed settings are valid." });
  if (site.settings.privacy.never.length > 0) checks.push({ name: "privacy", run: () => checkForbiddenWords(site) });
  return checks;
}

/** Settings that cannot be used are one failed line, and the checks of the jobs still run. */
async function siteChecksOrFailure(home: Home): Promise<DoctorCheck[]> {
  try {
    return await siteChecks(await home.site());
  } catch (error) {
    return [{ name: "settings", run: () => Promise.reject(error) }];
  }
}

export async function checksFor(home: Home, smoke: boolean): Promise<DoctorCheck[]> {
  const { platform } = home;
  const jobs = await home.jobs();
  const hasSite = jobs.some((job) => job.verb === "posted");
  const checks = hasSite ? await siteChecksOrFailure(home) : [];

  checks.push(...ledgerChecks(platform.ledger));
  checks.push({ name: "alerts", run: () => checkAlerts(home) });
  for (const spec of jobs) checks.push({ name: `schedule: ${spec.name}`, run: () => checkSchedule(platform, spec) });
  for (const { name } of jobs.filter(({ heartbeat }) => heartbeat)) {
    checks.push({ name: `heartbeat: ${name}`, run: () => requireSecret(platform, heartbeatSecret(name)) });
  }
  if (smoke && hasSite) checks.push({ name: "dry run", run: () => dryRun(home) });
  if (smoke) checks.push({ name: "test alert", run: () => testAlert(platform) });
  return checks;
}
