import { YAMLError } from "yaml";
import { codeOf, UsageError } from "./errors.js";

/** Settings that cannot be used. The message is for the terminal, and may quote the file. */
export class SettingsError extends UsageError {
  constructor(
    message: string,
    /** The same fault for an alert. It quotes nothing that could be a secret. */
    readonly summary: string,
  ) {
    super(message);
  }
}

/** The parser's own words are left out, since some of them repeat what it has read. */
export function summaryOfUnreadable(error: unknown): string {
  if (error instanceof YAMLError) {
    const place = error.linePos?.[0];
    const fault = error.code.toLowerCase().replaceAll("_", " ");
    return `It is not valid YAML${place ? ` at line ${place.line}, column ${place.col}` : ""} (${fault}).`;
  }
  const code = codeOf(error);
  if (code === "ENOENT") return "It is missing.";
  return code ? `It cannot be read (${code}).` : "It is not valid YAML in UTF-8, or it is too large.";
}

/** All that stands before "is not a setting" comes from the file. Other problems are in dawnpost's words alone. */
const UNKNOWN_KEY = /^(?<path>[\s\S]*) is not a setting\. Here you can set: (?<names>[\s\S]*)$/;

/** Such as `titel` for `title`. A key that is so near a setting's name is no secret. */
function isMisspelling(key: string, name: string): boolean {
  const foreignLetters = [...key.toLowerCase()].filter((letter) => !name.toLowerCase().includes(letter));
  return /^[a-z_-]+$/i.test(key) && Math.abs(key.length - name.length) <= 2 && foreignLetters.length <= 1;
}

/** With a colon or a space out of place, a URL or a password becomes a key. */
function withoutUnknownKey(problem: string): string {
  const { path, names } = UNKNOWN_KEY.exec(problem)?.groups ?? {};
  if (path === undefined || names === undefined) return problem;
  const key = path.slice(path.lastIndexOf(".") + 1);
  const mayQuote = names.match(/\w+/g)?.some((name) => isMisspelling(key, name));
  return `${mayQuote ? `"${key}"` : "A key"} is not a setting. Where it stands, you can set: ${names}`;
}

/** Takes the message of `parseSettings`, in which each problem begins with `origin`. */
export function summaryOfInvalid(message: string, origin: string): string {
  const problems = `\n${message}`.split(`\n${origin}: `).slice(1);
  return problems.map(withoutUnknownKey).join("\n");
}
