import { expect, test } from "vitest";
import { renderOwnPost } from "../../functions/targets/hosted/own-posts/render.js";

const captured = (name, text) => `{% capture ${name} %}${text}{% endcapture %}`;

test("a captured text shows where the post names it, as Markdown inside HTML too", async () => {
  const notice = captured("notice-1", "\n**Frost** tonight:\n\n- cover the beds\n");
  const { html, unknown } = await renderOwnPost(
    `${notice}\n\nFirst.\n\n<div class="notice">\n  {{ notice-1 | markdownify }}\n</div>\n\nLast.`,
    false,
  );
  expect(html.replace(/>\s+</g, "><").trim()).toBe(
    "<p>First.</p><div><p><strong>Frost</strong> tonight:</p><ul><li>cover the beds</li></ul></div><p>Last.</p>",
  );
  expect(unknown).toEqual([]);
});

test("a capture may hold tags, and be used again", async () => {
  const folder = captured("folder", "{{ site.baseurl }}/img");
  const { html } = await renderOwnPost(`${folder}[a]({{ folder }}/a.png) [b]({{folder}}/b.png)`, false);
  expect(html).toBe('<p><a href="/img/a.png">a</a> <a href="/img/b.png">b</a></p>\n');
});

test("an HTML post renders a capture's Markdown", async () => {
  const { html } = await renderOwnPost(`${captured("a", "*One*")}<p>{{ a | markdownify }}</p>`, true);
  expect(html).toBe("<p><em>One</em></p>");
});

test.each([
  captured("a", "secret"),
  "{% capture a %}secret",
  `${captured("a", "secret")}{{ a | size }}`,
  `${captured("a", "secret")}{{ a | remove: "secret" }}`,
  `${captured("a", "secret")}<div hidden>{{ a | markdownify }}</div>`,
  `${captured("a", "secret")}<span hidden>{{ a | markdownify }}</span>`,
  `${captured("a", "secret")}<p hidden>{{ a | markdownify | remove: "<p>" | remove: "</p>" }}</p>`,
  `${captured("a", "secret\n\nmore")}<span hidden>{{ a }}</span>`,
  `${captured("a", "secret\n\nmore")}{{ a | markdownify }}\n{: .hidden}`,
  `${captured("a", "secret")}{% if site.drafts %}{{ a }}{% endif %}`,
  `${captured("a", captured("b", "secret"))}{{ a }}`,
])("%j shows nothing", async (body) => {
  const { html } = await renderOwnPost(`Before.\n\n${body}`, false);
  expect(html).toContain("Before.");
  expect(html).not.toMatch(/secret|\{/);
});

test("what cannot be shown is listed", async () => {
  const { unknown } = await renderOwnPost(`${captured("a", "One")}{{ a | upcase }}{% capture b %}Two`, false);
  expect(unknown).toEqual(["{{ a | upcase }}", "{% capture b %}"]);
});

test("captures that double each other stay within the limit", async () => {
  const doubling = captured("a", "{{ a }}{{ a }}").repeat(60);
  const { html, unknown } = await renderOwnPost(`${captured("a", "word ")}${doubling}{{ a }}`, false);
  expect(html.length).toBeLessThan(1_000_000);
  expect(unknown).toContain("{{ a }}");
});
