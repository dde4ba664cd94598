import { createMarkdownExit } from "markdown-exit";
import { countWords } from "../content/count-words.js";
import { asDescription } from "../content/description.js";
import { pictureNamedBy } from "../content/post-pictures.js";
import { escapeInline } from "../content/sentence-markdown.js";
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

/** A picture of which the source says nothing is described by the article's title. */
function withPicturesDescribed(body: string, title: string): string {
  return body.replace(/!\[\]\(([^()\s]+)\)/g, (picture, address) =>
    pictureNamedBy(address) ? `![${escapeInline(title)}](${address})` : picture,
  );
}

/** Publishes a finished text in its own words, with no model. */
export const verbatimWriter: Writer = {
  async write({ source: bareSource, illustrated: source = bareSource, sourceName, overruled }) {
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
    const titleText = oneLine(title.text, 200);
    const body = withPicturesDescribed(bodyWithout(source, title.lines), titleText);
    return {
      withheld: [],
      article: {
        title: { text: titleText, cites: [] },
        description: { text: asDescription(firstParagraph ?? title.text), cites: [] },
        tags: [],
        blocks: [{ kind: "markdown", markdown: body }],
      },
    };
  },
  matchNotes: async () => [],
  async check({ isDraft }) {
    return isDraft ? [DRAFT_DOUBT] : [];
  },
};
