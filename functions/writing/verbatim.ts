import { createMarkdownExit, type Token } from "markdown-exit";
import { oneLine, plural } from "../platform/text.js";
import { GROUNDS, type Writer } from "./contract.js";

const FEWEST_WORDS = 50;
const SUBJECT = /^(?:subject|re|betreff|betr\.|тема|موضوع) ?:\s*(.+)/im;
const FIELD = /^(?:to|from|date|cc|an|von|datum|кому|от|дата|به|از|تاریخ) ?:/im;
const GREETING =
  /^(?:(?:dear|hi|hello|hallo|liebe[rs]?|sehr geehrte[r]?|guten tag|здравствуйте|привет|уважаем\p{L}+|(?:با )?سلام)(?!\p{L}).{0,40}[,!،]|(?:با )?سلام|fyi)$/iu;
/** What a document is, or when it was written, rather than what it is about. */
const NO_TITLE =
  /^(?:memo(?:randum)?|notes?|draft|(?:press|news) release|for immediate release|notiz|vermerk|entwurf|pressemitteilung|служебная записка|یادداشت|\P{L}*[./-]\P{L}*|\d\d?\.? \p{L}+ \d{4}|\p{L}+ \d\d?, \d{4})$/iu;

const markdown = createMarkdownExit();

const plainText = (token: Token | undefined): string =>
  (token?.children ?? [])
    .map(({ type, content }) => (type.endsWith("break") ? "\n" : type === "image" ? "" : content))
    .join("")
    .replace(
      /<\/?(?:h\d|p|div|span|center|img|br|a|b|i|em|strong)(?:\s[^<>]{0,500})?\/?>|\[\^[\w-]{1,40}\]|~~[^~]{1,200}~~/g,
      "",
    )
    .trim();

/** Counts by dictionary in scripts without spaces. The segmenter slows on long text, so it sees only the start. */
function countWords(text: string): number {
  // The segmenter is slow to load, and is needed only for scripts without spaces.
  if ((text.slice(0, 2000).match(/(?:^|\s)[a-z\d]/gi)?.length ?? 0) >= FEWEST_WORDS) return FEWEST_WORDS;
  let words = 0;
  const segments = new Intl.Segmenter("en", { granularity: "word" }).segment(
    text.slice(0, 100_000).replace(/\s+/g, " ").slice(0, 20_000),
  );
  for (const { isWordLike } of segments) if (isWordLike && ++words === FEWEST_WORDS) break;
  return words;
}

/** A heading or paragraph outside any list or quotation. */
interface Part {
  text: string;
  tag: string;
  lines: [number, number];
}

const isProse = ({ tag, text }: Part): boolean =>
  tag === "p" &&
  !FIELD.test(text) &&
  (text.length > 100 || /\s\S+\s\S+[.!]$|。$/u.test(text.slice(-200))) &&
  !GREETING.test(text);

const canBeTitle = (text: string): boolean =>
  /^.{1,100}$/.test(text) && !/[.,:;。،]$/.test(text) && ![NO_TITLE, GREETING, FIELD].some((not) => not.test(text));

/** The title that the text gives itself, and the lines that only repeat it. A heading further down names a section. */
function ownTitle(parts: Part[]): { text: string; lines?: Part["lines"] } | undefined {
  const start = parts.findIndex(isProse);
  const front = start < 0 ? parts : parts.slice(0, start);
  const headings = front.filter(({ tag, text }) => tag !== "p" && !NO_TITLE.test(text));
  const subject = SUBJECT.exec(front.map(({ text }) => text).join("\n"))?.[1];
  const own = headings.find((part) => part.tag === "h1" || part === parts[0]);
  if (own || subject) return own ?? { text: `${subject}` };
  const line = front.slice(0, 3).find(({ tag, text }) => tag === "p" && canBeTitle(text));
  if (line || headings[0]) return line ?? { text: `${headings[0]?.text}` };

  const [only, another] = parts.filter(({ tag, text }) => tag === "h1" && !NO_TITLE.test(text));
  if (only && !another) return only;
  // A title may be typed with no empty line below it.
  const [first = "", second = ""] = parts[0]?.text.split("\n", 2) ?? [];
  const from = parts[0]?.lines[0] ?? 0;
  const standsOut = canBeTitle(first) && first.length < Math.min(50, second.length / 2) && !/^\p{Ll}/u.test(second);
  return standsOut ? { text: first, lines: [from, from + 1] } : undefined;
}

function titleFromName(name: string): string {
  const words = name
    .replace(/^.*\/|\.\w+$/g, "")
    .replace(/^(\d{4}-\d\d-\d\d|0\d{1,3}|\d{1,3}(?=_|\. | - ))[\s._-]+/, "")
    .replace(/[\s_-]+/g, " ");
  return words.trim().replace(/^./u, (first) => first.toUpperCase()) || name;
}

/** Cut at a space, so that no figure loses its last digits. */
const summary = (text: string): string => oneLine(text, 200).replace(/(?<=.{150}) \S*…$/, " …");

/** Publishes a finished draft in its own words. */
export const verbatimWriter: Writer = {
  async write({ source, sourceName, overruled }) {
    const tokens = markdown.parse(source, {});
    const words = countWords(tokens.map((token) => (token.children ? plainText(token) : token.content)).join(" "));
    const fewest = overruled?.includes(GROUNDS.thin) ? 1 : FEWEST_WORDS;
    if (words < fewest) {
      return { refused: "thin", reason: `It has ${plural(words, "word")}, and a post needs at least ${fewest}.` };
    }

    const parts = tokens.flatMap(({ type, tag, level, map }, index): Part[] => {
      const text = /^(heading|paragraph)_open$/.test(type) && level === 0 && plainText(tokens[index + 1]);
      return text && map ? [{ text, tag, lines: map }] : [];
    });
    const own = ownTitle(parts);
    const title = own?.text ?? titleFromName(sourceName);
    const [from, to] = own?.lines ?? [0, 0];
    const lead = parts.find(isProse)?.text.replace(`${title}\n`, "");
    const lines = source.split("\n").toSpliced(from, to - from);
    return {
      withheld: [],
      article: {
        title: { text: oneLine(title, 200), cites: [] },
        description: { text: summary(lead ?? title), cites: [] },
        tags: [],
        blocks: [
          {
            kind: "markdown",
            markdown: lines
              .join("\n")
              .replace(/^\s*\n/, "")
              .trimEnd(),
          },
        ],
      },
    };
  },
  async check({ isDraft }) {
    // A model makes an article of a draft. Here it would go out as it is.
    const problem = 'Its front matter says "draft: true", so it may not be finished or meant for readers.';
    return isDraft ? [{ problem, isDoubt: true, ground: GROUNDS.draft }] : [];
  },
};
