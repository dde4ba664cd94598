import { expect, test } from "vitest";
import { textOfProse } from "../../functions/content/prose/html-text.js";
import { readEntry } from "../../functions/targets/hosted/read-entry.js";
import { folderSite, ownPost } from "./support.js";

async function entryOf(body, { isFromRun = false } = {}) {
  const site = folderSite({ "posts/a.md": ownPost(body) });
  return (await readEntry({ ...site, isFromRun: async () => isFromRun }, "posts/a.md")).entry;
}

const textOf = async (body, options?) =>
  textOfProse((await entryOf(body, options)).prose)
    .replace(/\s+/g, " ")
    .trim();

test.each([
  ["{% highlight bat %}\nfor %%f in (a) do echo %%f\n{% endhighlight %}", "for %%f in (a) do echo %%f"],
  ["{{< highlight html >}}\n<!-- kept -->\n{{< /highlight >}}", "<!-- kept -->"],
  ['<pre><code>print("%d%% of %d%% done")</code></pre>', 'print("%d%% of %d%% done")'],
  ["Cut with <code>f%%.a g%%.b</code>.", "Cut with f%%.a g%%.b."],
  ["{% raw %}{% comment %}a{% endcomment %}{% endraw %}", "{% comment %}a{% endcomment %}"],
  ["| Op | Is |\n|-|-|\n| `a || b` | or |\n| `a \\| b` | pipe |", "Op Is a || b or a | b pipe"],
  ["```\n| `a | b` |\n```", "| `a | b` |"],
  [
    "<pre><code>#include <stdio.h>\nfor (i=0;i<n;i++) if (a>b) x();</code></pre>",
    "#include <stdio.h> for (i=0;i<n;i++) if (a>b) x();",
  ],
  ['<div class="d-none d-md-block">Wide</div>', "Wide"],
  ["[About]({{ base_path }}/about/)", "About"],
  ["<my-note>Custom</my-note>", "Custom"],
  ['{% assign v = "1.2" %}Version {{ v }}', "Version 1.2"],
  ['{::options toc_levels="2" /}\n\n{::nomarkdown}<b>Bold</b>{:/}', "Bold"],
  ['A [link](/a/){:target="_blank"} here.\n\n- {:.first} Item', "A link here. Item"],
  ["## Prices {.wide #prices}", "Prices"],
  ["- [ ] Sow\n- [x] Dig", "☐ Sow ☑ Dig"],
])("%j reads as %j", async (body, text) => {
  expect(await textOf(body)).toBe(text);
});

test.each([
  "Open <your-domain>/admin and press <Ctrl-C>.",
  "Run cp <source> <output> with <option> and check.",
  "Vue has a <template> block. The rest.",
  'Format it with {:.2f} or "{:#x}" in Python.',
])("%j reads as it was typed", async (body) => {
  expect(await textOf(body)).toBe(body);
});

const CODE = ["# *one* <button>Go</button>", "", "  www.example.com `two` &amp;"];
const highlighted = (margin, closerMargin = margin) =>
  ["{% highlight text %}", ...CODE.map((line) => margin + line), `${closerMargin}{% endhighlight %}`].join("\n");

test.each([
  `<details>\n<summary>Show</summary>\n${highlighted("")}\n</details>`,
  `<table><tr><td>${highlighted("")}</td></tr></table>`,
  `1. Run:\n   ${highlighted("   ")}`,
  `Run: ${highlighted("")}`,
  `- ${highlighted("  ")}`,
  `> ${highlighted("> ")}`,
  highlighted("", "    "),
])("the code in %j stays whole, and the post goes on after it", async (body) => {
  const { prose } = await entryOf(`${body}\n\nAfter`);
  expect(textOfProse(/<code.*<\/code>/s.exec(prose)[0])).toBe(`${CODE.join("\n")}\n`);
  expect(prose).toMatch(/<p>After<\/p>\s*$/);
});

test("a value that only Jekyll knows is left out and listed", async () => {
  const { prose, unknownTags } = await entryOf(
    '{% assign n = site.posts | size %}A{{ n }}{{ page.date | date: "%Y" }}',
  );
  expect(prose).toBe("<p>A</p>\n");
  expect(unknownTags).toHaveLength(3);
});

test("in a post from a run, tags are text and so shelter no comment", async () => {
  expect(await textOf("<pre><!-- secret --></pre>", { isFromRun: true })).toBe("<pre></pre>");
});

test("struck-out text stays struck out", async () => {
  const { prose } = await entryOf('<span style="text-decoration: line-through">10</span> 5 euros');
  expect(prose).toBe("<p><s>10</s> 5 euros</p>\n");
});

test("a note that is cited twice has the same mark twice", async () => {
  expect((await entryOf("A[^n] B[^n]\n\n[^n]: Note")).prose.match(/\[.*?\]/g)).toEqual(["[1]", "[1]"]);
});
