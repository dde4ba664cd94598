import { readJob } from "../functions/jobs/record.js";
import { UncheckedError } from "../functions/platform/doctor.js";
import { LocalMessages, SMTP_SECRET, sendToEach } from "../functions/platform/local/messages.js";
import { variableFor } from "../functions/platform/local/parameters.js";
import { parameterPath } from "../functions/platform/names.js";
import type { JobPlatform } from "../functions/platform/seams.js";
import type { Settings } from "../functions/platform/settings.js";
import { WEBHOOK_SECRET } from "../functions/platform/webhook.js";
import type { Home } from "./home.js";

export async function requireSecret({ parameters, env }: JobPlatform, name: string): Promise<string> {
  if (await parameters.get(name)) return "Its URL is set.";
  const remedy = env
    ? `aws ssm put-parameter --type SecureString --name ${parameterPath(env, name)} --value URL`
    : `export ${variableFor(name)}=URL`;
  throw new Error(`Its URL is not set. Set it with: ${remedy}`);
}

async function alertSettings(home: Home): Promise<Settings["alerts"]> {
  const { messages } = home.platform;
  if (messages instanceof LocalMessages) return messages.alerts;
  return (await home.site().catch(() => undefined))?.settings.alerts;
}

async function hasTimerStartedAJob(home: Home): Promise<boolean> {
  const records = await Promise.all((await home.jobs()).map((spec) => readJob(home.platform, spec)));
  return records.some(({ slot, on_time_at }) => on_time_at !== undefined || (slot !== undefined && !slot.manual));
}

async function checkChannels(home: Home, messages: LocalMessages, email: string | undefined): Promise<string> {
  const smtp = email && (await home.platform.parameters.get(SMTP_SECRET));
  if (smtp) (await import("../functions/platform/local/mail.js")).mailServerAt(smtp);
  const noMail = email && !smtp ? ` No mail goes to ${email}, as DAWNPOST_SMTP is not set.` : "";
  const names = (await messages.channels()).map(({ name }) => name);
  if (names.length > 0) return `They go to ${names.join(" and ")}. --smoke sends one.${noMail}`;

  const remedy = `${noMail} Set alerts.webhook, or alerts.email and DAWNPOST_SMTP.`;
  if (!(await hasTimerStartedAJob(home))) throw new UncheckedError(`They go to standard error only.${remedy}`);
  throw new Error(
    `Jobs run on a schedule here, and their alerts reach nobody.${remedy} If the timers' environment file has these, load it before doctor.`,
  );
}

export async function checkAlerts(home: Home): Promise<string> {
  const { platform } = home;
  const alerts = await alertSettings(home);
  if (alerts === "off") throw new UncheckedError("Alerts are off, so nobody hears of a failure.");
  if (alerts?.webhook === "secret") await requireSecret(platform, WEBHOOK_SECRET);
  if (platform.messages instanceof LocalMessages) return checkChannels(home, platform.messages, alerts?.email);
  return (await import("./aws-checks.js")).checkSubscriptions(platform.env ?? "");
}

/** Unlike a real alert, this one fails unless every channel takes it. */
export async function testAlert({ messages, env, flag }: JobPlatform): Promise<string> {
  const subject = `[dawnpost${env ? ` ${env}` : ""}] Test alert`;
  const message = { isAlert: true, subject, body: `This came from: dawnpost doctor --smoke ${flag}` };
  const channels = messages instanceof LocalMessages ? await messages.channels() : [];
  if (channels.length === 0) await messages.send(message);
  const faults = (await sendToEach(channels, message)).flatMap(({ fault }) => fault ?? []);
  if (faults.length > 0) throw new Error(faults.join(" "));
  return 'Sent. Look for "Test alert" wherever you expect alerts.';
}
