import { createMarkdownExit } from "markdown-exit";
import { countWords } from "../content/count-words.js";
import { asDescription } from "../content/description.js";
import { oneLine, plural } from "../platform/text.js";
import { DRAFT_DOUBT, GROUNDS, type Writer } from "./contract.js";
import { blocksIn, type LineRange, plainText } from "./verbatim/blocks.js";
import { isProse } from "./verbatim/prose.js";
import { titleFromFileName, titleIn } from "./verbatim/title.js";

const FEWEST_WORDS = 50;

const markdown = createMarkdownExit();

function bodyWithout(source: string, titleLines: LineRange | undefined): string {
  const [from, to] = titleLines ?? [0, 0];
  const body = source
    .split("\n")
    .toSpliced(from, to - from)
    .join("\n");
  return body.replace(/^\s*\n/, "").trimEnd();
}

/** Publishes a finished text in its own words, with no model. */
export const verbatimWriter: Writer = {
  async write({ source, sourceName, overruled }) {
    const tokens = markdown.parse(source, {});
    const text = tokens.map((token) => (token.children ? plainText(token) : token.content)).join(" ");
    const words = countWords(text, FEWEST_WORDS);
    const fewest = overruled?.includes(GROUNDS.thin) ? 1 : FEWEST_WORDS;
    if (words < fewest) {
      return { refused: "thin", reason: `It has ${plural(words, "word")}, and a post needs at least ${fewest}.` };
    }

    const blocks = blocksIn(tokens);
    const title = titleIn(blocks) ?? { text: titleFromFileName(sourceName) };
    // The title may be the first line of this paragraph.
    const firstParagraph = blocks.find(isProse)?.text.replace(`${title.text}\n`, "");
    return {
      withheld: [],
      article: {
        title: { text: oneLine(title.text, 200), cites: [] },
        description: { text: asDescription(firstParagraph ?? title.text), cites: [] },
        tags: [],
        blocks: [{ kind: "markdown", markdown: bodyWithout(source, title.lines) }],
      },
    };
  },
  async check({ isDraft }) {
    return isDraft ? [DRAFT_DOUBT] : [];
  },
};
