import fc from "fast-check";
import { createMarkdownExit } from "markdown-exit";
import { describe, expect, it } from "vitest";
import { bodyOf } from "../../functions/content/article-markdown.js";
import { sentencesOf } from "../../functions/content/article-parts.js";
import { withoutComments } from "../../functions/content/comments.js";
import { parseSettings } from "../../functions/platform/settings.js";
import { passagesOf } from "../../functions/writing/passages.js";
import { createWriter } from "../../functions/writing/writer.js";

const sentence = (text) => ({ text, cites: [1] });
const articleOf = (...blocks) => ({
  title: sentence("Title"),
  description: sentence("About"),
  tags: [],
  blocks: blocks.map(([kind, ...texts]) => ({ kind, sentences: texts.map(sentence) })),
});

describe("an article's body", () => {
  it("has headings, paragraphs, lists and links, and no title", () => {
    const article = articleOf(
      ["heading", "Bees"],
      ["paragraph", "One.", "See https://example.com/a_b."],
      ["list", "a", "b"],
    );
    expect(bodyOf(article)).toBe("## Bees\n\nOne. See <https://example.com/a_b>.\n\n- a\n- b\n");
    expect(sentencesOf(article).map(({ text }) => text.slice(0, 3))).toEqual([
      "Tit",
      "Abo",
      "Bee",
      "One",
      "See",
      "a",
      "b",
    ]);
  });

  it("shows any text as that text, even where raw HTML is allowed", () => {
    const markdown = createMarkdownExit({ html: true });
    const piece = fc.constantFrom(
      ..."<>[]()!*_`~#&;:|\\{}%-+=.1a ",
      ...["<script>", "![a](b)", "[a]: b", "&amp;", "&#60;", "1. ", "---", "{{", "%%", "https://a.example/"],
    );
    const text = fc.array(piece, { minLength: 1 }).map((pieces) => pieces.join("").replace(/ +/g, " ").trim());
    fc.assert(
      fc.property(fc.constantFrom("heading", "paragraph", "list"), text.filter(Boolean), (kind, written) => {
        const body = bodyOf(articleOf([kind, written]));
        const tokens = markdown.parse(withoutComments(body), {});
        const inline = tokens.flatMap((token) => token.children ?? []).filter(({ markup }) => markup !== "autolink");
        expect(tokens).toHaveLength(kind === "list" ? 7 : 3);
        expect(inline.filter(({ type }) => type !== "text")).toEqual([]);
        if (!/https:\S*%/.test(written)) expect(inline.map(({ content }) => content).join("")).toBe(written);
        expect(body).not.toMatch(/\{[{%#]/);
      }),
      { numRuns: 2000 },
    );
  });
});

describe("passages", () => {
  it("are paragraphs, whatever the line endings", () => {
    expect(passagesOf("\r\n# A\r\n \r\n\r\nb\r\nc\r\n")).toEqual(["# A", "b\nc"]);
  });

  it("cut a long paragraph between sentences, and not inside a date", () => {
    const passages = passagesOf("Am 3. Mai kam Dr. Roth mit 1.000,5 kg Honig. ".repeat(100));
    expect(passages.length).toBeGreaterThan(5);
    for (const passage of passages) expect(passage).toMatch(/^Am 3.{0,700}Honig\.$/);
  });

  it("lose only white space", () => {
    const run = fc.tuple(fc.constantFrom("word ", "Word. ", "\n", "\n\n", "字", "😀", "7"), fc.nat(900));
    fc.assert(
      fc.property(fc.array(run), (runs) => {
        const source = runs.map(([piece, times]) => piece.repeat(times)).join("");
        expect(passagesOf(source).join("").replace(/\s/g, "")).toBe(source.replace(/\s/g, ""));
      }),
    );
  });
});

describe("the verbatim writer", () => {
  const words = (count) => `${Array(count).fill("word").join(" ")}.`;
  async function write(source, sourceName = "inbox/2027-01-05-spring_notes.txt") {
    const writer = await createWriter(parseSettings({ site: { title: "T" }, writer: { model: "verbatim" } }), {});
    return writer.write({ source, sourceName });
  }

  it.each([
    ["# The *first* frost #\n\n", "The first frost", ""],
    ["The first frost\n===\n\n", "The first frost", ""],
    ["```\n# not this\n```\n\n# Frost\n", "Frost", "```\n# not this\n```\n\n"],
    ["Intro.\n\n## Frost\n\n", "Frost", "Intro.\n\n## Frost\n\n"],
    ["A short first line\n\n", "A short first line", ""],
    ["# 1984\n\n## Part\n\n", "1984", "## Part\n\n"],
    ["Press P200\n\n## Overview\n\n", "Press P200", "## Overview\n\n"],
    ["Frost is here\nA ", "Frost is here", "A "],
    ['<h1 align="center">Frost</h1>\n\n', "Frost", ""],
    ["# Why `<div>` matters\n\n", "Why <div> matters", ""],
    ["MEMO\n\nTo: All\nSubject: Frost\n\n", "Frost", "MEMO\n\nTo: All\nSubject: Frost\n\n"],
    ["03.10.2026\n\nЗдравствуйте!\n\n", "Spring notes", "03.10.2026\n\nЗдравствуйте!\n\n"],
    ["It froze last night.\n\n## Costs\n\n", "Spring notes", "It froze last night.\n\n## Costs\n\n"],
    ["", "Spring notes", ""],
  ])("titles %j as %j", async (start, title, kept) => {
    const { article } = await write(start + words(60));
    expect(article.title.text).toBe(title);
    expect(bodyOf(article)).toBe(`${kept}${words(60)}\n`);
  });

  it("describes a post by its first paragraph of prose", async () => {
    expect((await write(`# A\n\nSee [this](b)\nnow.\n\n${words(60)}`)).article.description.text).toBe("See this now.");
    const { article } = await write(
      `To: All\nDate: Monday\n\nHi all,\n\nFYI\n\nIt froze last night.[^1]\n\n${words(60)}`,
    );
    expect(article.description.text).toBe("It froze last night.");
  });

  it.each([
    ["05-frost.txt", "Frost"],
    ["24-hour-race.txt", "24 hour race"],
  ])("titles %s as %s", async (name, title) => {
    expect((await write(words(60), name)).article.title.text).toBe(title);
  });

  it("calls under 50 words thin, counting no markup, in any script", async () => {
    expect(await write(`- * ${words(49)}`)).toEqual({
      refused: "thin",
      reason: "It has 49 words, and a post needs at least 50.",
    });
    expect(await write(words(50))).toHaveProperty("article");
    expect(await write("今天我们在花园里种了很多蔬菜。".repeat(2))).toHaveProperty("refused", "thin");
    expect(await write("今天我们在花园里种了很多蔬菜。".repeat(10))).toHaveProperty("article");
  });
});
