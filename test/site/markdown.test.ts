import { expect, test, vi } from "vitest";
import { withoutComments } from "../../functions/content/comments.js";
import { openingOf, renderMarkdown } from "../../functions/content/markdown.js";

const render = (body) => renderMarkdown(body, "Title", { link: (target) => target, image: (target) => target });

test.each([
  "[a](javascript:alert(1))",
  "[a](JAVA&#x53;CRIPT:alert(1))",
  "[a](<java\tscript:alert(1)>)",
  "[a](data:text/html,x)",
  "<vbscript:x>",
  "<script>alert(1)</script>",
  "<img src=x onerror=alert(1)>",
])("%s stays text", (body) => expect(render(body)).toMatch(/^<p>[^<]+<\/p>\n$/));

const opening = (body) => openingOf(withoutComments(body));

test("comments are left out, except in code", () => {
  expect(render(withoutComments("a <!-- secret --> b\n<!--\n\n# secret\n\n--> c\n\n`<!-- d -->`"))).toBe(
    "<p>a  b\nc</p>\n<p><code>&lt;!-- d --&gt;</code></p>\n",
  );
  expect(opening('<!-- secret -->\n# H\n\nA *b* "c" <!-- secret -->')).toBe('A b "c"');
});

test("the opening leaves out a comment that runs past it", () => {
  expect(opening(`<!-- ${"secret ".repeat(50)}\n\nsecret -->\n\nText`)).toBe("Text");
  expect(openingOf(`# H\n\nOne\ntwo\n\n${"word ".repeat(50)}\n\nEnd`)).toBe("One two");
});

test("headings drop a repeated title, leave no gap and get their own ids", () => {
  expect(render("# Title\n# *A* b\n#### A b\n### A b\n# ?")).toBe(
    '<h2 id="a-b"><em>A</em> b</h2>\n<h3 id="a-b-1">A b</h3>\n<h3 id="a-b-2">A b</h3>\n<h2 id="section">?</h2>\n',
  );
});

test("the tokens are not copied once for each footnote", () => {
  const numbers = Array.from({ length: 200 }, (_, index) => index + 1);
  const body = numbers.map((number) => `Text[^${number}]\n\n[^${number}]: Note ${number}.`).join("\n\n");
  const concat = vi.spyOn(Array.prototype, "concat");
  const html = renderMarkdown(body, "", { link: String, image: String });
  const copies = concat.mock.contexts.filter((list) => list.length > numbers.length).length;
  concat.mockRestore();
  expect([html.match(/Note \d+/g), copies]).toEqual([numbers.map((number) => `Note ${number}`), 0]);
});
