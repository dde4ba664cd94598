import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Document, isNode, parseDocument, visit } from "yaml";
import { codeOf, messageOf, UsageError } from "./errors.js";
import { refuseJobsOnAws } from "./job-settings.js";
import { isJobsOnly, type JobsOnlySettings, parseJobsOnlySettings, parseSettings, type Settings } from "./settings.js";
import { SettingsError, summaryOfInvalid, summaryOfUnreadable } from "./settings-fault.js";
import { plainYaml, utf8 } from "./text.js";

export const SETTINGS_FILE = "dawnpost.yaml";
const MAX_BYTES = 100_000;

type Section = Record<string, unknown>;
const isSection = (value: unknown): value is Section => Object.prototype.toString.call(value) === "[object Object]";

/** YAML reads `{ webhook:https://… }` as one key with no value. The rest of that key may be a secret. */
function requireNoValueIn(key: string): void {
  const [, name] = /^(\w+)[:= ]/.exec(key) ?? [];
  if (!name) return;
  const summary = `"${name}" needs a colon and a space before its value.`;
  throw new SettingsError(`${SETTINGS_FILE}: ${summary}`, summary);
}

/** Sections merge, other values replace, and a key with no value means "not set". */
function merged(base: unknown, override: unknown): unknown {
  if (!isSection(override)) return override;
  const result = new Map(isSection(base) ? Object.entries(base) : []);
  for (const [key, value] of Object.entries(override)) {
    if (value === null) requireNoValueIn(key);
    if (value === null) result.delete(key);
    else result.set(key, merged(result.get(key), value));
  }
  return Object.fromEntries(result);
}

/** To YAML, these marks do not start plain text. */
const UNQUOTED_CRON = /\bcron: +[*@]/;

/** YAML takes the `!` of `verify: ! grep ERROR log` for a tag and drops it, which turns the command's meaning round. */
function refuseTags(document: Document): void {
  visit(document, {
    Pair(_, { key, value }) {
      if (!isNode(value) || !value.tag?.startsWith("!")) return;
      throw new Error(`the value of "${key}" starts with "!". Put the whole value in quotes.`);
    },
  });
}

function readYaml(dir: string): unknown {
  let text = "";
  try {
    const bytes = readFileSync(join(dir, SETTINGS_FILE));
    if (bytes.length > MAX_BYTES) throw new Error(`it is over the limit of ${MAX_BYTES / 1000} kB`);
    text = plainYaml(utf8(bytes, "It"));
    const document = parseDocument(text, { merge: true, logLevel: "error" });
    refuseTags(document);
    if (document.errors[0]) throw document.errors[0];
    return document.toJS() ?? {};
  } catch (error) {
    // The parser's own excerpt is left out, as the line may hold a webhook's URL.
    const message =
      codeOf(error) === "ENOENT"
        ? `There is no ${SETTINGS_FILE} in ${resolve(dir)}. Run "dawnpost init", or name the site with --dir.`
        : `${SETTINGS_FILE}: ${messageOf(error).split(":\n")[0]}`;
    const hint = UNQUOTED_CRON.test(text) ? '\nPut the schedule in quotes, as in cron: "@daily".' : "";
    throw new SettingsError(message + hint, summaryOfUnreadable(error));
  }
}

function validated<T>(parseAs: (input: unknown, origin: string) => T, input: unknown, origin = SETTINGS_FILE): T {
  try {
    return parseAs(input, origin);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    throw new SettingsError(error.message, summaryOfInvalid(error.message, origin));
  }
}

function siteSettingsIn(file: unknown, env?: string): Settings {
  if (!isSection(file)) return validated(parseSettings, file);
  const { environments, ...rest } = file;
  const base = merged({}, { ...rest, site: rest.site ?? {} });
  if (env === undefined) return validated(parseSettings, base);
  const known = isSection(environments) ? environments : {};
  const deployed = merged(base, known[env] ?? {});
  refuseJobsOnAws(deployed);
  if (!Object.hasOwn(known, env)) {
    const names = Object.keys(known).join(", ") || "none";
    throw new UsageError(`${SETTINGS_FILE}: environments.${env} is missing (defined: ${names}). Add it.`);
  }
  return validated(parseSettings, deployed, `${SETTINGS_FILE} (environment ${env})`);
}

/** The settings in a site folder, with one environment's overrides if it is named. */
export const loadSettings = (dir: string, env?: string): Settings => siteSettingsIn(readYaml(dir), env);

/** The settings for one machine, where there may be jobs and no site. */
export function loadLocalSettings(dir: string): Settings | JobsOnlySettings {
  const file = readYaml(dir);
  if (!isSection(file) || !isJobsOnly(file)) return siteSettingsIn(file);
  return validated(parseJobsOnlySettings, merged({}, { ...file, environments: null }));
}
