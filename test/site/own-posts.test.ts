import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { rebuildSite } from "../../functions/targets/hosted/build.js";
import { renderOwnPost } from "../../functions/targets/hosted/own-posts/render.js";
import { drawing, folderSite, ownPost, postText, proseIn, published } from "./support.js";

async function built(contents) {
  const site = folderSite(contents);
  await rebuildSite(site);
  return published(site);
}

const shown = async (body, others = {}) =>
  proseIn((await built({ "posts/a.md": ownPost(body), ...others }))["posts/a/index.html"]);

describe("the owner's HTML", () => {
  test("is rendered, and its pictures are published", async () => {
    const body = '<div class="figure" onclick="x()">\n<img src="ramp.svg" alt="The ramp">\n</div>\n\nOne<br>two.';
    const files = await built({ "posts/a.md": ownPost(body), "posts/ramp.svg": drawing("ramp") });
    const prose = proseIn(files["posts/a/index.html"]);
    expect(prose).toContain('<img src="/posts/a/ramp.svg" alt="The ramp"');
    expect(prose).toContain("One<br>two.");
    expect(prose).not.toMatch(/onclick|&lt;/);
    expect(files["posts/a/ramp.svg"]).toContain('id="ramp"');
  });

  test("can be a whole post, if it has front matter", async () => {
    const files = await built({ "posts/a.html": ownPost("<p>*One*</p>"), "posts/b.html": "<p>Saved page</p>" });
    expect(files["posts/a/index.html"]).toContain("<p>*One*</p>");
    expect(JSON.stringify(files)).not.toContain("Saved page");
  });

  test.each(["<String>", "<your name>", "<Object>", "<Data>", "<script>"])("leaves a lone %s as text", async (tag) => {
    expect(await shown(`A ${tag} here.\n\nMore.`)).toContain(`A &lt;${tag.slice(1, -1)}&gt; here.</p>\n<p>More.`);
  });

  test("may have many elements, but not nested too deeply", async () => {
    expect((await renderOwnPost('<p><br><img src="javascript:x"></p>'.repeat(600), true)).html).toBe(
      "<p><br></p>".repeat(600),
    );
    await expect(renderOwnPost("<div>".repeat(501), true)).rejects.toThrow("nested over 500 deep");
  });

  test("is whole after a hidden element", async () => {
    expect(await shown("a <span hidden>x</span> *two* <img hidden> **rest**")).toContain(
      "<p>a  <em>two</em>  <strong>rest</strong></p>",
    );
  });

  test("numbers only the footnotes whose marks show", async () => {
    const prose = await shown("<span hidden>A[^a]</span> B[^b] `[^a]` <i hidden>[^b]</i>\n\n[^a]: First\n[^b]: Second");
    expect(prose).toContain(">[1]</a></sup> <code>[^a]</code>");
    expect(prose).toMatch(/<li id="fn1"[^>]*><p>Second/);
    expect(prose).not.toContain("First");
  });

  test("keeps a footnote that only another one leads to", async () => {
    const prose = await shown("A[^a]\n\n[^a]: <b>First</b>[^b]\n[^b]: Second[^c]\n[^c]: Third");
    expect(prose).toMatch(/First.*Second.*Third/s);
  });

  test.each([" />", ">", ">No frames.</iframe>"])("makes one link of a frame that ends in %j", async (end) => {
    const prose = await shown(`<iframe title="A > B" src="https://example.org/x"${end}\n\nAfter.`);
    expect(prose).toMatch(/<a href="https:..example.org.x"[^>]*>A &gt; B<\/a>\s*<p>After.<\/p>/);
  });

  test("in an excerpt gives only the text that showed", async () => {
    const excerpt = 'excerpt: "<p>Shown <span hidden>secret</span><!-- secret --></p>"';
    const files = await built({ "posts/a.md": ownPost("Text.", excerpt) });
    expect(files["posts/a/index.html"]).toContain('<meta name="description" content="Shown">');
    expect(JSON.stringify(files)).not.toContain("secret");
  });

  test.each([
    "<div hidden>\n\nsecret\n\n</div>",
    '<div style="display: none">\n\n- secret\n\n</div>',
    'A <span class="hidden">secret</span>.',
    "<style>.note { display: none }</style>\n\n<p class=note>secret</p>",
    "<script>secret</script>",
    "<template>\n\nsecret\n\n</template>",
    "<!-- secret -->",
    "<!-- A[^a] -->\n\n[^a]: B[^b]\n[^b]: secret",
    "<p hidden>One\n\nsecret</p>",
    '<span style="display:none">One\n\nsecret</span>',
    "<pre><!-- secret -->{% comment %}secret{% endcomment %}</pre>",
    "{% raw %}<!-- secret -->{% endraw %}",
    "The <code> tag %%secret%% and <code>this</code>.",
    "<my-note hidden>secret</my-note>",
    "{% comment %}secret{% endcomment %}",
    "{% if site.drafts %}secret{% endif %}",
    "{{< private >}}secret{{< /private >}}",
    "secret\n{: .hidden}",
    'secret {% include figure.html src="a.svg" %}\nand more\n{: .hidden}',
    '<div markdown="1" hidden>\nsecret\n</div>',
    "{::comment}\nsecret\n{:/comment}",
    "{::comment}\n\nsecret",
    "{% # secret %}",
    "{{/* secret */}}",
    "{{< members-only >}}secret{{< /members-only >}}",
    "<div hidden><p hidden>a</p>secret</div>",
    "<span hidden>A[^a]</span>\n\n[^a]: secret",
    "<span hidden>A[^a]</span>\n\n- [^a]: secret",
    "<span hidden>A[^a]</span>\n\n[^a]: secret[^a]",
    "A[^a]\n\n[^a]: B <span hidden>[^b]</span>\n[^b]: secret",
    "<div hidden>\n\nA[^a]: B\n\n</div>\n\n[^a]: More[^b]\n[^b]: secret",
  ])("keeps %j out of every file", async (body) => {
    const files = JSON.stringify(await built({ "posts/a.md": ownPost(`Shown.\n\n${body}`) }));
    expect(files).toContain("Shown.");
    expect(files).not.toContain("secret");
  });

  test("never gives a script, a handler or a style, however it is nested", async () => {
    const piece = fc.constantFrom(
      ...[
        "<script>",
        "</script>",
        "<svg>",
        "<div ",
        "<a ",
        "<img src=x ",
        "<textarea>",
        "<p hidden>",
        "<!--",
        "-->",
        "<iframe ",
      ],
      ...[
        "onerror=x ",
        'href="javascript:x" ',
        'src="javascript:x" ',
        "style=x ",
        ">",
        '"',
        "`",
        "\n\n",
        "x",
        "</div>",
      ],
      ...['<hr data-block="0">', '{{< figure src="javascript:x" link="javascript:x" >}}', "{{< video javascript:x >}}"],
    );
    await fc.assert(
      fc.asyncProperty(fc.array(piece, { maxLength: 10 }), fc.boolean(), async (pieces, isHtml) => {
        const { html } = await renderOwnPost(pieces.join(""), isHtml);
        for (const [tag] of html.matchAll(/<[^>]*>/g)) {
          expect(tag).not.toMatch(/^<\/?(script|svg|iframe|textarea|template)|(href|src)="javascript:/);
          expect(tag.replace(/"[^"]*"/g, "")).not.toMatch(/onerror|style/);
        }
      }),
      { numRuns: 1500 },
    );
  });
});

describe("what a model wrote or a source held", () => {
  const body = "<b>Bold</b> {{< youtube abc >}}";
  test.each([
    ["an edited post", { "posts/a.md": ownPost(body, "ai: reviewed") }],
    ["a verbatim post", { "posts/a.md": postText({ body }) }],
    ["an edited verbatim post", { "posts/a.md": ownPost(body), "evidence/posts/a.json": "{}" }],
    ["a post that was made a page", { "pages/a.md": postText({ body }) }],
  ])("stays text in %s", async (_what, contents) => {
    const files = await built(contents);
    const prose = proseIn(files["posts/a/index.html"] ?? files["a/index.html"]);
    expect(prose).toContain("&lt;b&gt;Bold&lt;/b&gt; {{&lt; youtube abc &gt;}}");
  });
});

test.each([
  ['{{< figure src="b.svg" >}} A *b*', "A <em>b</em>"],
  ['<div class="note" markdown="1">\nA *b*\n</div>', "A <em>b</em>"],
  ["<details markdown=block>\n<summary>More</summary>\nA *b*\n</details>", "</summary>\n<p>A <em>b</em></p>"],
  ['`<div markdown="1">` here', "<code>&lt;div markdown=&quot;1&quot;&gt;</code> here"],
  ['{{< figure src="b.svg" caption="A *b*" >}}', "<figcaption>A <em>b</em></figcaption>"],
  ["{{< highlight go >}}\nfunc <T>\n{{< /highlight >}}", "func</span> &lt;"],
  ["{% highlight go %}\nfunc <T>\n{% endhighlight %}", "func</span> &lt;"],
  ['[B]({{< ref "2026-05-01-b.md" >}})', '<a href="/posts/b/">B</a>'],
  ["[B]({{ site.baseurl }}{% post_url 2026-05-01-b %})", '<a href="/posts/b/">B</a>'],
  ["{{< youtube abc >}}", '<a href="https://www.youtube.com/watch?v=abc"'],
  ['<iframe src="https://player.vimeo.com/video/12"></iframe>', '<a href="https://vimeo.com/12"'],
  ["{{< note >}}Kept{{< /note >}}", "<p>Kept</p>"],
  ["`{{< youtube abc >}}`", "<code>{{&lt; youtube abc &gt;}}</code>"],
  ["{% raw %}{{ page.title }}{% endraw %}", "{{ page.title }}"],
])("%j gives %j", async (body, html) => {
  const others = { "posts/2026-05-01-b.md": "---\ntitle: B\n---\nText.", "posts/b.svg": drawing("b") };
  expect(await shown(body, others)).toContain(html);
});

test.each(["\r\n", "\r"])("a post whose lines end in %j shows the same", async (lineEnd) => {
  const body =
    "First.\n\nsecret\n{: .hidden}\n\n* TOC\n{:toc}\n\n{% highlight js %}\nlet a\n{% endhighlight %}\n\nLast.";
  const prose = await shown(body.replaceAll("\n", lineEnd));
  expect(prose).toContain("First.");
  expect(prose).toBe(await shown(body));
});
