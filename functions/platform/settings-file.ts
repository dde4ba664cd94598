import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parse } from "yaml";
import { codeOf, messageOf, UsageError } from "./errors.js";
import { parseSettings, type Settings } from "./settings.js";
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

function readYaml(dir: string): unknown {
  try {
    const bytes = readFileSync(join(dir, SETTINGS_FILE));
    if (bytes.length > MAX_BYTES) throw new Error(`it is over the limit of ${MAX_BYTES / 1000} kB`);
    // The parser's own excerpt is left out, as the line may hold a webhook's URL.
    return parse(plainYaml(utf8(bytes, "It")), { merge: true, logLevel: "error" }) ?? {};
  } catch (error) {
    const message =
      codeOf(error) === "ENOENT"
        ? `There is no ${SETTINGS_FILE} in ${resolve(dir)}. Run "dawnpost init", or name the site with --dir.`
        : `${SETTINGS_FILE}: ${messageOf(error).split(":\n")[0]}`;
    throw new SettingsError(message, summaryOfUnreadable(error));
  }
}

function validated(input: unknown, origin = SETTINGS_FILE): Settings {
  try {
    return parseSettings(input, origin);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    throw new SettingsError(error.message, summaryOfInvalid(error.message, origin));
  }
}

/** The settings in a site folder, with one environment's overrides if it is named. */
export function loadSettings(dir: string, env?: string): Settings {
  const file = readYaml(dir);
  if (!isSection(file)) return validated(file);
  const { environments, ...rest } = file;
  const base = merged({}, { ...rest, site: rest.site ?? {} });
  if (env === undefined) return validated(base);
  const known = isSection(environments) ? environments : {};
  if (!Object.hasOwn(known, env)) {
    const names = Object.keys(known).join(", ") || "none";
    throw new UsageError(`${SETTINGS_FILE}: environments.${env} is missing (defined: ${names}). Add it.`);
  }
  return validated(merged(base, known[env] ?? {}), `${SETTINGS_FILE} (environment ${env})`);
}
