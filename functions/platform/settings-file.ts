import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { codeOf, messageOf, UsageError } from "./errors.js";
import { parseSettings, type Settings } from "./settings.js";
import { plainYaml, utf8 } from "./text.js";

export const SETTINGS_FILE = "dawnpost.yaml";
const MAX_BYTES = 100_000;

type Section = Record<string, unknown>;
const isSection = (value: unknown): value is Section => Object.prototype.toString.call(value) === "[object Object]";

/** Sections merge, other values replace, and a key with no value means "not set". */
function merged(base: unknown, override: unknown): unknown {
  if (!isSection(override)) return override;
  const result = new Map(isSection(base) ? Object.entries(base) : []);
  for (const [key, value] of Object.entries(override)) {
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
    if (codeOf(error) !== "ENOENT") throw new UsageError(`${SETTINGS_FILE}: ${messageOf(error).split(":\n")[0]}`);
    throw new UsageError(`There is no ${SETTINGS_FILE} in ${dir}. Run "dawnpost init", or name the site with --dir.`);
  }
}

/** The settings in a site folder, with one environment's overrides if it is named. */
export function loadSettings(dir: string, env?: string): Settings {
  const file = readYaml(dir);
  if (!isSection(file)) return parseSettings(file);
  const { environments, ...rest } = file;
  const base = merged({}, { ...rest, site: rest.site ?? {} });
  if (env === undefined) return parseSettings(base);
  const known = isSection(environments) ? environments : {};
  if (!Object.hasOwn(known, env)) {
    const names = Object.keys(known).join(", ") || "none";
    throw new UsageError(`${SETTINGS_FILE}: environments.${env} is missing (defined: ${names}). Add it.`);
  }
  return parseSettings(merged(base, known[env] ?? {}), `${SETTINGS_FILE} (environment ${env})`);
}
