import { expect, test } from "vitest";
import { showsText } from "../../functions/targets/git/live.js";
import { gitPostUrl } from "../../functions/targets/git/presets.js";
import { post as base, siteFor } from "./posts.js";

test.each([
  [{ generator: "hugo" }, "posts/caf%C3%A9/"],
  [{ generator: "astro" }, "blog/caf%C3%A9/"],
  [{ generator: "jekyll" }, "2026/03/10/caf%C3%A9.html"],
  [{ generator: "eleventy", urlPattern: "/:year/:month/:slug" }, "2026/03/caf%C3%A9"],
])("the URL for %j", (git, path) => {
  expect(gitPostUrl(siteFor(git), { ...base, slug: "café" })).toBe(`https://example.com/blog/${path}`);
});

test("an unknown part of a URL pattern is refused", () => {
  expect(() => gitPostUrl(siteFor({ urlPattern: "/:section/:slug/" }), base)).toThrow(/has :section/);
});

const post = {
  ...base,
  title: "It's high water",
  body: 'The "tide" -- R&D says -- rose 1.5 m.\n\n## Why?\n\nIt was -3 degrees. See [the log](/log).\n\nBoats stay in.\n\n```\nwait 5\nsail\n```',
  corrections: [{ date: "2026-03-11", note: "It rose less." }],
};
const page = `<title>It&rsquo;s High Water · Blog</title><p class=lead>The “tide” – R&amp;D says – rose 1.5 m.</p><p>3 min read</p>
<article><p><span class=dropcap>T</span>he &ldquo;tide&rdquo; &ndash; R&amp;D says &ndash; rose 1.5&nbsp;m.
<h2 id=why>Why?<a href=#why>Permalink</a></h2><aside><p>Subscribe!</p></aside>
<p>It was −3 degrees. See <a href=/log>the log<span class=sr-only>(new tab)</span></a>.</p><p>Boats stay in.</p>
<pre><button>Copy</button><i>1</i>wait 5\n<i>2</i>sail</pre>
<p><b>Correction (2026-03-11):</b> It rose less.</p>
<p><em>This article was written with AI and was not reviewed by a person before publication.</em></p></article>`;
const shows = (html, change = {}) => showsText(html, { ...post, ...change }, siteFor({}));

test("finds the text in a theme that decorates it", () => {
  expect(shows(page)).toBe(true);
});

test.each([
  ["1.5 m", "15 m"],
  ["-3", "3"],
  [" See [the log](/log).", ""],
  ["It was -3 degrees. ", ""],
  ["Boats stay in.\n\n", ""],
  ["wait 5", "wait 6"],
  ["Why?", "When?"],
])("a page from before %j became %j is stale", (from, to) => {
  expect(shows(page, { body: post.body.replace(from, to) })).toBe(false);
});

test("a page without the title, a note or visible text does not count", () => {
  expect(shows(page, { title: "Low water" })).toBe(false);
  expect(shows(page, { ai: "reviewed" })).toBe(false);
  expect(shows(page.replace(/<p><b>Correction.*/, ""))).toBe(false);
  expect(shows(`<script>${page}</script>`)).toBe(false);
  expect(shows("")).toBe(false);
});
