import { createMarkdownExit, type Token } from "markdown-exit";
import * as v from "valibot";
import { oneLine, plural } from "../platform/text.js";
import type { Writer } from "./writer.js";

const FEWEST_WORDS = 50;
const LONGEST_FIRST_LINE = 100;

const markdown = createMarkdownExit();

const optionalText = v.fallback(v.optional(v.string()), undefined);
const frontMatter = v.object({
  title: optionalText,
  description: optionalText,
  tags: v.fallback(v.optional(v.array(v.string())), undefined),
});

/** An old blog draft may start with YAML front matter, which is no part of its text. */
async function splitFrontMatter(source: string): Promise<v.InferOutput<typeof frontMatter> & { body: string }> {
  const [whole, yaml] = /^---[ \t]*\n([\w-]+:.{0,10000}?)\n---[ \t]*(?:\n|$)/s.exec(source) ?? [];
  if (!whole || !yaml) return { body: source };
  const document = (await import("yaml")).parseDocument(yaml, { schema: "failsafe" });
  const fields = Object.keys(frontMatter.entries).map((key) => [
    key,
    JSON.parse(JSON.stringify(document.get(key) ?? 0)),
  ]);
  return {
    ...v.parse(frontMatter, document.errors.length ? {} : Object.fromEntries(fields)),
    body: source.slice(whole.length),
  };
}

const plainText = (token: Token | undefined): string =>
  (token?.children ?? [])
    .map(({ type, content }) => (type.endsWith("break") ? " " : type === "image" ? "" : content))
    .join("");

/** Counts by dictionary in scripts without spaces. The segmenter slows on long text, so it sees only the start. */
function countWords(text: string): number {
  let words = 0;
  const segments = new Intl.Segmenter("en", { granularity: "word" }).segment(
    text.replace(/\s+/g, " ").slice(0, 20_000),
  );
  for (const { isWordLike } of segments) if (isWordLike && ++words === FEWEST_WORDS) break;
  return words;
}

/** The title that the text gives itself, and the lines that only repeat it. */
function ownTitle(tokens: Token[]): { text: string; lines?: [number, number] | null } | undefined {
  const at = tokens.findIndex(({ type, level }, i) => type === "heading_open" && !level && plainText(tokens[i + 1]));
  const heading = tokens[at];
  if (heading) return { text: plainText(tokens[at + 1]), lines: at === 0 || heading.tag === "h1" ? heading.map : null };
  const text = plainText(tokens[1]);
  const standsAlone = tokens[0]?.type === "paragraph_open" && !tokens[1]?.content.includes("\n");
  if (text && standsAlone && text.length <= LONGEST_FIRST_LINE && !/[.,:;。،]$/.test(text))
    return { text, lines: tokens[0]?.map };
  return undefined;
}

function titleFromName(name: string): string {
  const words = name
    .replace(/^.*\/|\.\w+$/g, "")
    .replace(/^\d{4}-\d\d-\d\d[\s_-]+/, "")
    .replace(/[\s_-]+/g, " ");
  return words.trim().replace(/^./u, (first) => first.toUpperCase()) || name;
}

/** Publishes a finished draft in its own words. */
export const verbatimWriter: Writer = {
  async write({ source, sourceName }) {
    const { body, ...given } = await splitFrontMatter(source.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n"));
    const tokens = markdown.parse(body, {});
    const words = countWords(tokens.map((token) => (token.children ? plainText(token) : token.content)).join(" "));
    if (words < FEWEST_WORDS)
      return { thin: `It has ${plural(words, "word")}, and a post needs at least ${FEWEST_WORDS}.` };

    const own = ownTitle(tokens);
    const title = given.title?.trim() || own?.text || titleFromName(sourceName);
    const [from, to] = (title === own?.text && own.lines) || [0, 0];
    const lead = tokens.find(
      (token, i) => tokens[i - 1]?.type === "paragraph_open" && plainText(token).trim() && plainText(token) !== title,
    );
    const text = body
      .split("\n")
      .toSpliced(from, to - from)
      .join("\n");
    return {
      article: {
        title: { text: oneLine(title, 200), cites: [] },
        description: { text: summary(given.description || plainText(lead) || title), cites: [] },
        tags: (given.tags ?? []).map((tag) => oneLine(tag, 60)).filter(Boolean),
        blocks: [{ kind: "markdown", markdown: text.replace(/^\s*\n/, "").trimEnd() }],
      },
    };
  },
  check: async () => [],
};

/** Cut at a space, so that no figure loses its last digits. */
const summary = (text: string): string => oneLine(text, 200).replace(/(?<=.{150}) \S*…$/, " …");
