import { parse as parseToml, stringify as stringifyToml } from "smol-toml";
import { isMap, isScalar } from "yaml";
import { plainYaml } from "../platform/text.js";
import { type FrontMatter, TOML_FENCE, YAML_FENCE, yamlDocumentOf } from "./front-matter.js";

/** Fields to set. One whose value is undefined is removed. */
export type FieldChanges = Record<string, unknown>;

/** Written without quotes, since Astro takes a quoted timestamp for text. */
const TIMESTAMP_FIELDS = ["date", "pubDate"];

/** YAML front matter without one field, and otherwise as it was typed. */
export function withoutField(head: string, name: string): string {
  const { contents } = yamlDocumentOf(head);
  if (!isMap(contents)) return head;
  const field = contents.items.find(({ key }) => isScalar(key) && key.value === name);
  if (!field) return head;

  const start = field.key.range[0];
  const lastCharacter = (field.value ?? field.key).range[1] - 1;
  const nextLine = plainYaml(head).indexOf("\n", lastCharacter) + 1;
  return head.slice(0, start) + head.slice(nextLine);
}

/** Any JSON value is also a YAML value. */
function yamlValue(name: string, value: unknown): string {
  if (Array.isArray(value)) return `[${value.map((item) => JSON.stringify(item)).join(", ")}]`;
  return TIMESTAMP_FIELDS.includes(name) ? String(value) : JSON.stringify(value);
}

/** Changed fields move to the end. The others stay as they were typed. */
function changedYaml(head: string, changes: FieldChanges): string {
  let kept = head;
  let added = "";
  for (const [name, value] of Object.entries(changes)) {
    kept = withoutField(kept, name);
    if (value !== undefined) added += `${name}: ${yamlValue(name, value)}\n`;
  }
  return kept + added;
}

/** The TOML library keeps neither comments nor layout, so it writes only if there is something to change. */
function changedToml(head: string, changes: FieldChanges): string {
  if (Object.keys(changes).length === 0) return head;
  const fields = { ...parseToml(head), ...changes };
  return `${stringifyToml(fields).trimEnd()}\n`;
}

/** The front matter with these changes, from fence to fence. A file that had none gets YAML. */
export function changedFrontMatter({ fence, head }: FrontMatter, changes: FieldChanges): string {
  if (fence === TOML_FENCE) return `${TOML_FENCE}\n${changedToml(head, changes)}${TOML_FENCE}`;
  return `${YAML_FENCE}\n${changedYaml(head, changes)}${YAML_FENCE}`;
}
