import fc from "fast-check";
import { createMarkdownExit } from "markdown-exit";
import { describe, expect, it } from "vitest";
import { bodyOf } from "../../functions/content/article-markdown.js";
import { itemsOf, partsOf } from "../../functions/content/article-parts.js";
import { withoutComments } from "../../functions/content/comments.js";
import { checkInCode } from "../../functions/writing/check/code-check.js";
import { openNotesIn } from "../../functions/writing/check/open-notes.js";
import { copyCode } from "../../functions/writing/copy-code.js";
import { citablePassages, passagesOf } from "../../functions/writing/passages.js";
import { trimArticle } from "../../functions/writing/trim-article.js";

const markdown = createMarkdownExit({ html: true });
const said = (text, more = {}) => ({ text, cites: [1], ...more });
const block = (kind, ...texts) => ({ kind, sentences: texts.map((text) => (text.text ? text : said(text))) });
const table = (...rows) => ({ kind: "table", rows: rows.map((row) => row.map((text) => said(text))) });
const code = (text, language = "") => ({ kind: "code", code: said(text), lines: [], language });
const articleOf = (...blocks) => ({ title: said("Title"), description: said("About"), tags: [], blocks });
const tokensOf = (article) => markdown.parse(withoutComments(bodyOf(article)), {});

const awkward = fc.constantFrom(
  ..."<>[]()!*_`~#&;:|\\{}%-+=.^1a é字",
  ...["<b>", "![a](b)", "&amp;", "1. ", "```", "{{", "%%", "<!--", "-->", "word ", " "],
);
const awkwardText = fc
  .array(awkward, { minLength: 1, maxLength: 14 })
  .map((pieces) => pieces.join("").replace(/ +/g, " ").trim())
  .filter(Boolean);

describe("an article's Markdown", () => {
  it("counts steps on across their code and pictures, and anew after anything else", () => {
    const picture = { kind: "picture", name: "a.png", description: said("A [box]"), caption: said("Done.") };
    const article = articleOf(
      block("steps", "Open it.", "Type:"),
      code("a\n\nb", "sh"),
      block("steps", "Look."),
      picture,
      block("quotation", "Mind the gap."),
      block("steps", "Begin again."),
    );
    expect(bodyOf(article)).toBe(
      "1. Open it.\n2. Type:\n\n   ```sh\n   a\n\n   b\n   ```\n\n3. Look.\n\n" +
        "   ![A \\[box\\]](pictures/a.png)\n   *Done.*\n\n> Mind the gap.\n\n1. Begin again.\n",
    );
  });

  it("keeps any code exact, alone and inside a step", () => {
    const listing = fc.array(awkwardText, { minLength: 1, maxLength: 4 }).map((lines) => lines.join("\n\t"));
    fc.assert(
      fc.property(listing, fc.boolean(), (text, isInStep) => {
        const article = isInStep ? articleOf(block("steps", "Run:"), code(text)) : articleOf(code(text));
        const fences = tokensOf(article).filter(({ type }) => type === "fence");
        expect(fences.map(({ content }) => content)).toEqual([`${text}\n`]);
      }),
      { numRuns: 500 },
    );
  });

  it("shows a marked sentence's very text, with no markup but its marks", () => {
    const mark = fc.record({
      kind: fc.constantFrom("code", "emphasis", "link"),
      words: awkwardText,
      address: fc.constant("https://a.example/x_(y)?a&copy;"),
    });
    const allowed = ["text", "code_inline", "em_open", "em_close", "link_open", "link_close"];
    fc.assert(
      fc.property(
        fc.array(fc.tuple(awkwardText, mark), { minLength: 1, maxLength: 3 }),
        fc.boolean(),
        (pairs, isCell) => {
          const text = pairs.map(([before, { words }]) => before + words).join(" ");
          const sentence = said(text, { marks: pairs.map(([, each]) => each) });
          const article = articleOf(
            isCell ? { kind: "table", rows: [[said("A")], [sentence]] } : block("list", sentence),
          );
          const inline = tokensOf(article).findLast(({ type }) => type === "inline").children;
          expect(inline.filter(({ type }) => !allowed.includes(type))).toEqual([]);
          expect(inline.map(({ content }) => content).join("")).toBe(text);
          for (const link of inline.filter(({ type }) => type === "link_open")) {
            expect(decodeURIComponent(link.attrGet("href"))).toBe("https://a.example/x_(y)?a&copy;");
          }
        },
      ),
      { numRuns: 3000 },
    );
  });

  it("marks whole words, and never a part of an address", () => {
    const marks = [
      { kind: "emphasis", words: "not" },
      { kind: "code", words: "example" },
    ];
    const article = articleOf(block("paragraph", said("Note: do not open https://a.example/b.", { marks })));
    expect(bodyOf(article)).toBe("Note: do *not* open <https://a.example/b>.\n");
  });
});

describe("passages", () => {
  it("hold a code block whole, however long it is and wherever it stands", () => {
    const listing = Array.from({ length: 80 }, (_, line) => `echo step ${line}\n`).join("\n");
    const inList = `1. Run:\n   \`\`\`sh\n${listing.replace(/^(?=.)/gm, "   ")}   \`\`\`\n2. Wait.`;
    expect(passagesOf(inList)).toEqual(["1. Run:", `\`\`\`sh\n${listing}\`\`\``, "2. Wait."]);
  });

  it("each have the header of a long table, and together have each row once", () => {
    const header = "| Hive | Honey (kg) |\n| --- | --- |";
    const rows = Array.from({ length: 200 }, (_, number) => `| Hive ${number} | ${number * 3} |`);
    const passages = passagesOf(`${header}\n${rows.join("\n")}`);
    expect(passages.length).toBeGreaterThan(3);
    expect(passages.flatMap((passage) => passage.replace(`${header}\n`, "").split("\n"))).toEqual(rows);
    for (const passage of passages) expect(passage.startsWith(header)).toBe(true);
  });

  it("keep their numbers for an article that was stored when code was cut like prose", () => {
    const source = "```\na\n\nb\n```\n\nLast.";
    expect(citablePassages(source, undefined, articleOf())[2]).toBe("Last.");
    expect(citablePassages(source, undefined, { ...articleOf(), citesWholeBlocks: true })[1]).toBe("Last.");
  });
});

describe("code that is chosen by reference", () => {
  it.each([
    ["```yaml {hl=1}\na: 1\n  b: \\*\n```", [], "a: 1\n  b: \\*", "yaml"],
    ["```\none\ntwo\nthree\n```", [2, 3], "two\nthree", ""],
    ["```\none\n```", [1, 2], "", ""],
    ["Type this:  \nrm \\*.tmp \\<in  \nThen wait.", [2], "rm *.tmp <in", ""],
    ["- `ls -l`", [], "ls -l", ""],
    ["cp *a* __b__", [], "cp *a* __b__", ""],
  ])("from %j, lines %j", (passage, lines, text, language) => {
    expect(copyCode([passage], 1, lines)).toMatchObject({ code: { text, cites: [1] }, language });
  });
});

describe("the check in code", () => {
  const problemsOf = (source, ...blocks) =>
    checkInCode([source], partsOf(articleOf(...blocks)), "en", ["2027-01-01-hives.md"]).map(
      ({ sentence, problem }) => `${sentence} – ${problem}`,
    );
  const PLANS = "| Plan | Price (€) | Seats |\n| --- | --- | --- |\n| Basic | 12 | 5 |\n| Plus | 30 | 20 |";

  it("passes a table in any order, also on its side", () => {
    expect(problemsOf(PLANS, table(["Plan", "Seats"], ["Plus", "20"], ["Basic", "5 (for 12)"]))).toEqual([]);
    expect(problemsOf(PLANS, table(["", "Basic", "Plus"], ["Seats", "5", "20"]))).toEqual([]);
  });

  it("names the row and column of a cell that is invented, or that holds another cell's value", () => {
    expect(problemsOf(PLANS, table(["Plan", "Seats"], ["Basic", "20"], ["Plus", "21"]))).toEqual([
      expect.stringMatching(/^Basic, Seats: 20 – .*another value/),
      expect.stringMatching(/^Plus, Seats: 21 – .*not have 21/),
    ]);
    expect(problemsOf(PLANS, table(["", "Basic"], ["Seats", "12"]))).toHaveLength(1);
  });

  it.each([
    ["https://a.example/guide", true],
    ["2027-01-01-hives.md", true],
    ["https://a.example/other", false],
    ["2027-01-02-other.md", false],
    ["javascript:alert(1)", false],
    ["a.example/guide", false],
    ["", false],
  ])("a link to %j passes: %s", (address, passes) => {
    const sentence = said("Read the guide.", { marks: [{ kind: "link", words: "the guide", address }] });
    expect(problemsOf("See [this](https://a.example/guide).", block("paragraph", sentence))).toHaveLength(
      passes ? 0 : 1,
    );
  });

  it.each([
    ['grep -r "x', true],
    ["my_file*", true],
    ["grep -R", false],
    ["gre", false],
  ])("inline code %j passes: %s", (words, passes) => {
    const sentence = said(`Use ${words} here.`, { marks: [{ kind: "code", words }] });
    expect(problemsOf('Run `grep -r "x` on my\\_file\\*.', block("paragraph", sentence))).toHaveLength(passes ? 0 : 1);
  });

  it("holds a quotation block to the source's words", () => {
    const source = "Smoke calms bees. Too much drives them off.";
    expect(problemsOf(source, block("quotation", "Smoke calms bees.", "Too much drives them off."))).toEqual([]);
    expect(problemsOf(source, block("quotation", "Smoke soothes bees."))).toHaveLength(1);
  });
});

describe("what the author left open", () => {
  const notesIn = (...blocks) => openNotesIn(partsOf(articleOf(...blocks)));

  it.each(["XX% of insurers ask.", "It doubles [check this!!].", "TODO: an intro.", "It costs $XXX."])(
    "is found in %j",
    (text) => {
      expect(notesIn(block("paragraph", text))).toMatchObject([{ sentence: text }]);
    },
  );

  it("is not a TODO in code, or the XX century", () => {
    const sentence = said("Search for TODO.", { marks: [{ kind: "code", words: "TODO" }] });
    expect(notesIn(block("paragraph", sentence, "It is of the XX century."), code("# TODO"))).toEqual([]);
  });
});

describe("taking out what still fails", () => {
  function without(article, ...texts) {
    const items = itemsOf(partsOf(article)).filter(({ sentence }) => texts.includes(sentence.text));
    return trimArticle(
      article,
      items.map(({ id }) => ({ item: id, problem: "Wrong." })),
    );
  }
  const article = {
    ...articleOf(
      block("paragraph", "One.", "Two."),
      block("heading", "More"),
      block("list", "Three."),
      block("heading", "Prices"),
      table(["Plan", "Price"], ["Basic", "12"], ["Plus", "30"]),
    ),
    tags: ["bees", "cures"],
  };

  it("takes a cell's row and an emptied section's heading along", () => {
    const trimmed = without(article, "Two.", "Three.", "30", "cures");
    expect(bodyOf(trimmed.article)).toBe("One.\n\n## Prices\n\n| Plan | Price |\n| --- | --- |\n| Basic | 12 |\n");
    expect(trimmed.article.tags).toEqual(["bees"]);
    expect(trimmed.removed).toEqual(["cures", "Two.", "More", "Three.", "Plus | 30"]);
  });

  it("puts the opening sentence in the place of the description", () => {
    expect(without(article, "About", "One.").article.description.text).toBe("Two.");
  });

  it("cannot save an article whose title fails, or that has nothing left", () => {
    expect(without(article, "Title")).toBeUndefined();
    expect(without(article, "One.", "Two.", "Three.", "Price")).toBeUndefined();
  });
});
