import { parse as parseToml, TomlError } from "smol-toml";
import { isMap, isScalar, parseDocument } from "yaml";
import { messageOf } from "../platform/errors.js";
import { plainYaml } from "../platform/text.js";

const MAX_CHARACTERS = 65_536;

export interface FrontMatter {
  /** `---` for YAML, `+++` for TOML, or empty if the file has none. */
  fence: string;
  /** The lines between the fences, which begin at `start` in the file. */
  head: string;
  start: number;
  body: string;
}

export const brokenAt = (key: string, line: number, problem: string): Error =>
  new Error(`${key}, line ${line}: ${problem}`);

export const lineAt = (text: string, offset: number): number => text.slice(0, offset).split(/\r\n?|\n/).length;

export function splitFrontMatter(key: string, text: string): FrontMatter {
  const [opening, fence] = /^\s*(---|\+\+\+)[ \t]*(?:\r\n?|\n)/.exec(text) ?? [];
  if (!opening || !fence) return { fence: "", head: "", start: 0, body: text };
  const rest = text.slice(opening.length);
  const closing = (fence === "---" ? /^(---|\.\.\.)[ \t]*$/m : /^\+\+\+[ \t]*$/m).exec(rest);
  if (!closing) throw brokenAt(key, 1, `the front matter never ends. Add a line with ${fence} after it.`);
  if (closing.index > MAX_CHARACTERS) throw brokenAt(key, 1, `the front matter is over ${MAX_CHARACTERS} characters.`);
  const body = rest.slice(closing.index + closing[0].length);
  return { fence, head: rest.slice(0, closing.index), start: opening.length, body };
}

const WORD = String.raw`\w\u00c0-\u1fff\u200c\u3040-\ud7ff`;
const SCALAR = String.raw`"[^"\\\0-\x1f]*"|[${WORD}][${WORD} .-]*(?<! )`;
const SIMPLE_LINE = new RegExp(`^([a-z]+): (?:(${SCALAR})|\\[((?:${SCALAR})(?:, (?:${SCALAR}))*)?\\])$`);
const SCALARS = new RegExp(SCALAR, "g");
const unquote = (scalar: string) => (scalar.startsWith('"') ? scalar.slice(1, -1) : scalar);

/** Reads the plainest YAML, such as `formatPost` writes, far faster than the library. Undefined for the rest. */
export function simpleYaml(head: string): Record<string, unknown> | undefined {
  const fields: Record<string, unknown> = {};
  for (const line of head.split("\n")) {
    if (!line) continue;
    const [, name, scalar, list = ""] = SIMPLE_LINE.exec(line) ?? [];
    if (!name || name in fields) return undefined;
    fields[name] = scalar === undefined ? (list.match(SCALARS) ?? []).map(unquote) : unquote(scalar);
  }
  return fields;
}

// The failsafe schema keeps every value as typed: a title of 1.10 is no number.
const yamlOf = (head: string) => parseDocument(head, { schema: "failsafe", prettyErrors: false, logLevel: "error" });

/** The libraries' own messages can quote the file, so errors give only the kind of fault. */
export function fieldsOf(key: string, text: string, { fence, head, start }: FrontMatter): Record<string, unknown> {
  if (fence === "+++") {
    try {
      return parseToml(head);
    } catch (error) {
      const line = lineAt(text, start) + (error instanceof TomlError ? error.line - 1 : 0);
      throw brokenAt(key, line, `${messageOf(error).split("\n")[0]}.`);
    }
  }
  const simple = simpleYaml(head);
  if (simple) return simple;
  const document = yamlOf(plainYaml(head));
  const fail = (offset: number, problem: string) => brokenAt(key, lineAt(text, start + offset), problem);
  const [error] = document.errors;
  if (error) {
    const kind = error.code.toLowerCase().replaceAll("_", " ");
    const remedy = "Give each name once, close every quote and bracket, and put a value that holds a colon in quotes.";
    throw fail(Math.min(error.pos[0], head.length - 1), `the front matter is not valid YAML (${kind}). ${remedy}`);
  }
  if (document.contents && !isMap(document.contents)) throw fail(0, "the front matter must be lines of name: value.");
  try {
    return document.toJS() ?? {};
  } catch {
    throw fail(0, "the front matter has a value that starts with *. Put it in quotes.");
  }
}

/** YAML front matter without one field, and otherwise as it was typed. */
export function withoutField(head: string, name: string): string {
  const { contents } = yamlOf(plainYaml(head));
  const pair = isMap(contents) ? contents.items.find(({ key }) => isScalar(key) && key.value === name) : undefined;
  if (!pair) return head;
  const end = plainYaml(head).indexOf("\n", (pair.value ?? pair.key).range[1] - 1) + 1;
  return head.slice(0, pair.key.range[0]) + head.slice(end);
}
