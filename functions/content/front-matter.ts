// Finds and parses front matter, and refuses any that is broken. For the forgiving way, see loose-front-matter.ts.

import { FAILSAFE_SCHEMA, load as loadYaml } from "js-yaml";
import { parse as parseToml, TomlError } from "smol-toml";
import { isMap, parseDocument } from "yaml";
import { messageOf } from "../platform/errors.js";
import { plainYaml } from "../platform/text.js";

const MAX_CHARACTERS = 65_536;

export const YAML_FENCE = "---";
export const TOML_FENCE = "+++";

const OPENING_FENCE = /^\s*(---|\+\+\+)[ \t]*(?:\r\n?|\n)/;
const CLOSING_YAML_FENCE = /^(---|\.\.\.)[ \t]*$/m;
const CLOSING_TOML_FENCE = /^\+\+\+[ \t]*$/m;

export interface FrontMatter {
  /** `---` for YAML, `+++` for TOML, or empty if the file has none. */
  fence: string;
  /** The lines between the fences. */
  head: string;
  /** The offset of `head` in the file. */
  start: number;
  /** Everything after the closing fence. */
  body: string;
}

export const errorAtLine = (key: string, line: number, problem: string): Error =>
  new Error(`${key}, line ${line}: ${problem}`);

export const lineNumberAt = (text: string, offset: number): number => text.slice(0, offset).split(/\r\n?|\n/).length;

/** Separates a file's front matter from its body. `key` names the file in errors. */
export function splitFrontMatter(key: string, text: string): FrontMatter {
  const [opening, fence] = OPENING_FENCE.exec(text) ?? [];
  if (!opening || !fence) return { fence: "", head: "", start: 0, body: text };

  const rest = text.slice(opening.length);
  const closingFence = fence === YAML_FENCE ? CLOSING_YAML_FENCE : CLOSING_TOML_FENCE;
  const closing = closingFence.exec(rest);
  if (!closing) throw errorAtLine(key, 1, `the front matter never ends. Add a line with ${fence} after it.`);
  if (closing.index > MAX_CHARACTERS) {
    throw errorAtLine(key, 1, `the front matter is over ${MAX_CHARACTERS} characters.`);
  }
  return {
    fence,
    head: rest.slice(0, closing.index),
    start: opening.length,
    body: rest.slice(closing.index + closing[0].length),
  };
}

/** The failsafe schema reads every value as text, so a title of 1.10 does not become the number 1.1. */
export const yamlDocumentOf = (head: string) =>
  parseDocument(plainYaml(head), { schema: "failsafe", prettyErrors: false, logLevel: "error" });

/** `yaml` takes several times as long, but can say what is wrong without quoting it, and forgives a stray `!`. */
function explainedYamlFields(key: string, text: string, { head, start }: FrontMatter): Record<string, unknown> {
  const errorAt = (offset: number, problem: string) => errorAtLine(key, lineNumberAt(text, start + offset), problem);
  const document = yamlDocumentOf(head);
  const [error] = document.errors;
  if (error) {
    const offset = Math.min(error.pos[0], head.length - 1);
    const kind = error.code.toLowerCase().replaceAll("_", " ");
    const remedy = "Give each name once, close every quote and bracket, and put a value that holds a colon in quotes.";
    throw errorAt(offset, `the front matter is not valid YAML (${kind}). ${remedy}`);
  }
  if (document.contents && !isMap(document.contents)) {
    throw errorAt(0, "the front matter must be lines of name: value.");
  }
  try {
    return document.toJS() ?? {};
  } catch {
    // YAML takes *word for a reference to another value, and finds only here that there is none.
    throw errorAt(0, "the front matter has a value that starts with *. Put it in quotes.");
  }
}

function yamlFields(key: string, text: string, matter: FrontMatter): Record<string, unknown> {
  try {
    const fields = loadYaml(plainYaml(matter.head), { schema: FAILSAFE_SCHEMA }) ?? {};
    if (typeof fields === "object" && !Array.isArray(fields)) return fields as Record<string, unknown>;
  } catch {
    // The other library says why.
  }
  return explainedYamlFields(key, text, matter);
}

function tomlFields(key: string, text: string, { head, start }: FrontMatter): Record<string, unknown> {
  try {
    return parseToml(head);
  } catch (error) {
    const linesIntoHead = error instanceof TomlError ? error.line - 1 : 0;
    const [kind] = messageOf(error).split("\n");
    throw errorAtLine(key, lineNumberAt(text, start) + linesIntoHead, `${kind}.`);
  }
}

/** The fields by name. The libraries' messages can quote private text, so an error gives only the kind of fault. */
export function parseFrontMatter(key: string, text: string, matter: FrontMatter): Record<string, unknown> {
  if (matter.fence === TOML_FENCE) return tomlFields(key, text, matter);
  return yamlFields(key, text, matter);
}
