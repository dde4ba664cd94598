// Reads front matter line by line, so that it never fails on broken YAML or TOML.
// Every Markdown source passes through here, so this file imports no library until a value needs one.

const OPENING_FENCE = /^(?:---|\+\+\+)[ \t]*\n/;
const CLOSING_FENCE = /\n(?:---|\+\+\+|\.\.\.)[ \t]*(?:\n|$)/;

const BLANK_OR_COMMENT_LINE = /[ \t]*(?:#.*)?\n/;
/** Such as `title:`, `"last edited":` or `draft =`. */
const FIELD_NAME = /["']?[\w-][\w -]{0,40}["']?[ \t]*[:=]/;
const STARTS_WITH_FIELD = new RegExp(`^(?:${BLANK_OR_COMMENT_LINE.source}){0,50}${FIELD_NAME.source}`);

/** Separates front matter from the body, in a text whose lines end in LF. `head` is empty if there is none. */
export function splitLoosely(text: string): { head: string; body: string } {
  const noFrontMatter = { head: "", body: text };
  const trimmed = text.trimStart();
  const opening = OPENING_FENCE.exec(trimmed);
  if (!opening) return noFrontMatter;

  const rest = trimmed.slice(opening[0].length);
  // If prose follows, the dashes are a horizontal rule.
  if (!STARTS_WITH_FIELD.test(rest)) return noFrontMatter;
  const closing = CLOSING_FENCE.exec(rest);
  if (!closing) return noFrontMatter;
  return { head: rest.slice(0, closing.index), body: rest.slice(closing.index + closing[0].length) };
}

/** The title's value, with any indented lines that continue it. */
const TITLE = /^["']?title["']?[ \t]*[:=](.*(?:\n[ \t]+.*)*)/im;
const QUOTED_OR_BLOCK = /^["'|>]/;
const QUOTED_WITHOUT_ESCAPES = /^("[^"\\]*"|'[^']*')$/;
const TRAILING_COMMENT = /\s#\s.*/;

/** The title in front matter whose other fields may be broken. Empty if there is none. */
export async function looseTitle(head: string): Promise<string> {
  const value = TITLE.exec(head)?.[1]?.trim() ?? "";
  if (!QUOTED_OR_BLOCK.test(value)) return value.replace(TRAILING_COMMENT, "");
  if (QUOTED_WITHOUT_ESCAPES.test(value)) return value.slice(1, -1);

  // In a bundle, a CommonJS package has only its default export.
  const { default: yaml } = await import("yaml");
  const document = yaml.parseDocument(`title: ${value}`);
  return document.errors.length > 0 ? value : String(document.get("title"));
}

/**
 * The value on the first line that sets one of these fields, up to any quote in it.
 * It searches the whole text, since a broken file may lack its fences.
 */
export function looseValue(text: string, ...names: string[]): string | undefined {
  const name = String.raw`^[ \t"]*(?:${names.join("|")})"?`;
  const value = String.raw`["']?([^"'\r\n]*)`;
  return new RegExp(`${name} *[:=] *${value}`, "im").exec(text)?.[1];
}
