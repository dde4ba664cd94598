import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { tidy } from "../../functions/content/fields.js";
import { formatPost, parsePost, postKey, withCorrection } from "../../functions/content/post.js";
import { hyphenate, slugify, tagSlug } from "../../functions/content/slug.js";

const read = (text, key = "posts/a.md", zone = "Europe/Berlin") => parsePost(key, text, zone);
const pieces = (...parts) => fc.array(fc.constantFrom(...parts), { maxLength: 14 }).map((list) => list.join(""));

test("a formatted post reads back the same", () => {
  const line = fc.string({ unit: "binary", maxLength: 12 }).map((text) => tidy(`x${text}`));
  const post = fc.record({
    slug: line.map((title) => `${slugify(title, "de")}-2`),
    date: fc.constant("2026-03-29"),
    title: line,
    description: line,
    tags: fc.uniqueArray(line, { maxLength: 3 }),
    body: pieces("---\n", "a", "\n", "title: b").map((text) => `    code\n${text}.`),
    ai: fc.constantFrom("reviewed", "unreviewed"),
    corrections: fc.array(fc.record({ date: fc.constant("2026-04-01"), note: line }), { maxLength: 2 }),
  });
  fc.assert(fc.property(post, (post) => void expect(read(formatPost(post), postKey(post))).toEqual(post)));
});

test("any front matter gives a post, or an error with the file and a line", () => {
  const head = pieces(
    "title",
    "date",
    "tags",
    "corrections",
    ": ",
    " = ",
    "\n",
    "- ",
    "[",
    "]",
    "{",
    "}",
    '"',
    "*a",
    "&a ",
    "2026-01-01",
    "x",
  );
  fc.assert(
    fc.property(fc.constantFrom("---", "+++"), head, (fence, head) => {
      let outcome;
      try {
        outcome = read(`${fence}\n${head}\n${fence}\n# T`, "posts/2026-01-01-a.md").date;
      } catch (error) {
        outcome = error.message;
      }
      expect(outcome).toMatch(/^2026-01-01$|^posts\/2026-01-01-a.md, line \d+: /);
    }),
    { numRuns: 1500 },
  );
});

describe("owners' posts", () => {
  test.each([
    [
      "Jekyll",
      "---\nlayout: post\ntitle:  'It''s: 1.10'\ndate: 2026-03-01 18:30:00 -0800\ntags: a b\ncategories: [c]\n---\nText",
    ],
    [
      "Hugo YAML",
      '---\nTitle: "It\'s: 1.10" # note\ndate: 2026-03-01T23:30:00Z\ntags:\n- a\n- b\n- c\ndraft: false\n---\nText',
    ],
    ["bare CRs", '---\rtitle: "It\'s: 1.10"\rdate: 2026-03-02\rtags: [a, b, c]\r---\r\rText\r'],
    ["no-break spaces", '---\ntitle:\u00a0"It\'s: 1.10"\ndate:\u00a02026-03-02\ntags: [a,\u00a0b, c]\n---\nText'],
    ["Hugo TOML", "+++\ntitle = \"It's: 1.10\"\ndate = 2026-03-01T22:00:00-05:00\ntags = ['a', 'b', 'c']\n+++\nText"],
    ["TOML with a local time", "+++\ntitle = \"It's: 1.10\"\ndate = 2026-03-02T23:59:00\ntags = 'a, b, c'\n+++\nText"],
    [
      "Windows",
      "\ufeff\r\n--- \r\ntitle: >\r\n  It's:\r\n  1.10\r\ndate: 2026-3-2\r\ntags: a, b, c\r\n---\r\n\r\nText\r\n",
    ],
  ])("%s", (_, text) => {
    expect(read(text)).toMatchObject({ title: "It's: 1.10", date: "2026-03-02", tags: ["a", "b", "c"], body: "Text" });
  });

  test("the name and the first heading stand in for front matter", () => {
    expect(read("# Hi\nText", "posts/2020/2020-01-02-My Trip/index.md")).toMatchObject({
      slug: "my-trip",
      date: "2020-01-02",
      title: "Hi",
    });
  });

  test.each(["draft: true", "draft: yes", 'Draft: "True"', "published: false"])("%s is a draft", (line) => {
    expect(read(`---\ntitle: T\ndate: 2026-01-01\n${line}\n---\n`).draft).toBe(true);
  });

  test.each([
    ["title: T\ndate: 01/02/2026\n---", "line 3: date must be a real date"],
    ["title: T\ndate: 2026-02-30\n---", "line 3: date must be a real date"],
    ["date: 2026-01-01\ntitle: secret: b\n---", "line 3: the front matter is not valid YAML"],
    ["date: 2026-01-01\ntitle: [secret]\n---", "line 3: title must be text"],
    ["title: T\ndate: 2026-01-01\ndraft: secret\n---", "line 4: draft must be true or false"],
    ["title: T\n---", "line 1: date is missing"],
    ["title: T\n", "line 1: the front matter never ends"],
  ])("%j is refused with its line, and is not quoted", (head, message) => {
    expect(() => read(`---\n${head}\n`)).toThrow(`posts/a.md, ${message}`);
    expect(() => read(`---\n${head}\n`)).not.toThrow("secret");
  });
});

test.each([
  "---\n# mine\ntitle:   'T'\n---\nText\n",
  "---\r\ntitle: T\r\n---\r\nText\r\n",
  "---\ncorrections: []\ntitle: T\n---\nText\n",
  "---\ncorrections:\ntitle: T\n---\nText\n",
  "+++\ntitle = 'T'\n[params]\nx = 1\n+++\nText\n",
  "# T\nText\n",
])("corrections are added to %j once each, and the rest stays", (text) => {
  const key = "posts/2026-01-01-a.md";
  const corrections = [
    { date: "2026-02-01", note: 'It was "4": #5' },
    { date: "2026-02-02", note: "Second" },
  ];
  const corrected = corrections.reduce(withCorrection, text);
  expect(read(corrected, key)).toEqual({ ...read(text, key), corrections });
  expect(corrections.reduce(withCorrection, corrected)).toBe(corrected);
  expect(corrected.split("\n")).toEqual(
    expect.arrayContaining(text.split("\n").filter((line) => !line.startsWith("corr"))),
  );
});

describe("slugs", () => {
  test.each([
    ["Größe & Übermaß: für Bäume", "de", "groesse-uebermass-fuer-baeume"],
    ["Über Bäume".normalize("NFD"), "de-AT", "ueber-baeume"],
    ["What’s a naïve café?", "en", "whats-a-naive-cafe"],
    ["Новый год, ёлка!", "ru", "новый-год-ёлка"],
    ["یادداشت‌های باغِ ما؟", "fa", "یادداشت-های-باغ-ما"],
    ["../🎉?", "en", "post"],
    ["NUL", "en", "nul-post"],
    ["seventy ".repeat(20), "en", "seventy-".repeat(8).slice(0, -1)],
  ])("%s", (title, language, slug) => expect(slugify(title, language)).toBe(slug));

  test("are short, safe, and survive as a file name", () => {
    fc.assert(
      fc.property(fc.string({ unit: "binary", maxLength: 200, size: "max" }), (title) => {
        const slug = slugify(title, "en");
        expect(slug).toMatch(/^[\p{L}\p{N}][\p{L}\p{N}\p{M}-]*(?<!-)$/u);
        expect(Buffer.byteLength(slug)).toBeLessThanOrEqual(120);
        expect(hyphenate(slug)).toBe(slug);
      }),
    );
  });

  test("keep different tags apart", () => {
    expect(new Set(["C", "C++", "C#", "🎉", "🌱"].map((tag) => tagSlug(tag, "en"))).size).toBe(5);
  });
});
