import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { HOUR, localDate } from "../../functions/platform/time.js";
import { escapeBody } from "../../functions/targets/git/escape.js";
import { readFile, summarise } from "../../functions/targets/git/read-file.js";
import { writeFile } from "../../functions/targets/git/write-file.js";
import { hostileCode, hostileText, NOW, post, siteFor } from "./posts.js";

const fresh = { isTaken: () => false, now: NOW };

describe.each([
  ["hugo", "content/posts/tide-tables.md", "date"],
  ["astro", "src/content/blog/tide-tables.md", "pubDate"],
  ["eleventy", "posts/tide-tables.md", "date"],
  ["jekyll", "_posts/2026-03-10-tide-tables.md", "date"],
])("%s", (generator, path, dateKey) => {
  const target = siteFor({ generator });

  test("gets the file where it looks", () => {
    expect(writeFile(post, target, fresh)).toEqual({
      path,
      text: expect.stringContaining(`\n${dateKey}: 2026-03-10T07:35:00+01:00\n`),
    });
  });

  test("any post reads back as it was, and writing it again changes nothing", () => {
    const line = hostileText.map((text) => text.replace(/\s+/g, " "));
    fc.assert(
      fc.property(fc.oneof(hostileText, hostileCode), line, line, (body, title, note) => {
        const written = { ...post, body, title, description: note, corrections: [{ date: post.date, note }] };
        const existing = writeFile(written, target, fresh);
        expect(readFile(existing, target).post).toEqual(written);
        expect(writeFile(written, target, { ...fresh, existing, now: NOW + 50 * HOUR })).toBe(existing);
      }),
    );
  });

  test("a post is never dated in the future, and keeps its day", () => {
    const zones = fc.constantFrom(
      "Pacific/Kiritimati",
      "Pacific/Pago_Pago",
      "America/Santiago",
      "Asia/Kathmandu",
      "UTC",
    );
    fc.assert(
      fc.property(zones, fc.nat(365 * 24 * 60), fc.integer({ min: -2, max: 2 }), (timeZone, minutes, days) => {
        const now = NOW + minutes * 60_000;
        const date = localDate(now + days * 24 * HOUR, timeZone);
        const file = writeFile({ ...post, date }, { ...target, timeZone }, { ...fresh, now });
        expect(Date.parse(/^(?:date|pubDate): (.*)/m.exec(file.text)[1])).toBeLessThanOrEqual(now);
        expect(summarise(file, { ...target, timeZone }).date).toBe(date);
      }),
    );
  });
});

const hugo = siteFor({});

test("a new post takes neither another post's file nor the folder's index", () => {
  const isTaken = (path) => path === "content/posts/tide-tables.md";
  expect(writeFile(post, hugo, { ...fresh, isTaken }).path).toBe("content/posts/2026-03-10-tide-tables.md");
  expect(writeFile({ ...post, slug: "index" }, hugo, fresh).path).toBe("content/posts/2026-03-10-index.md");
});

test("new text never goes into MDX", () => {
  const existing = { ...writeFile(post, hugo, fresh), path: "content/posts/tide-tables.mdx" };
  expect(writeFile({ ...post, body: "export const a = 1" }, hugo, { ...fresh, existing }).path).toMatch(/\.md$/);
});

test("comments are dropped, except in code", () => {
  expect(escapeBody("A<!-- private\n\nnote --> b `<!-- c -->`", "astro")).toBe("A b `<!-- c -->`");
});

test("a fence takes no attributes", () => {
  expect(escapeBody("```js {a b}\n{a b}\n```", "hugo")).toBe("```js &#x0007b;a b}\n{a b}\n```");
});

test("ordinary Markdown is left alone", () => {
  const body =
    "See [a](https://a.example/x?y=1&z), [b][c] and ![d](/d.png).[^1]\n\n`<b>` if a < b!\n\n[c]: /c\n[^1]: A note.";
  expect(escapeBody(body, "hugo")).toBe(body);
});

test("any file can be listed", () => {
  const piece = fc.constantFrom(
    "---\n",
    "+++\n",
    "title: a\n",
    "date: ",
    "date = ",
    "2026-02-31",
    "Jul 8 99999",
    "\n",
    "[",
    '"',
  );
  fc.assert(
    fc.property(fc.array(fc.oneof(piece, piece, fc.string())), (pieces) => {
      expect(summarise({ path: "posts/a.md", text: pieces.join("") }, hugo).date).toMatch(/^\d{4}-\d\d-\d\d$/);
    }),
    { numRuns: 1000 },
  );
});

test("a line of the body is no field, in a good file or a broken one", () => {
  const body = 'dawnpostDate: "2020-01-01"\nslug: other\n';
  for (const title of ["Good", "Broken: yes: very"]) {
    const file = { path: "content/posts/a.md", text: `---\ntitle: ${title}\ndate: 2026-03-10\n---\n${body}` };
    expect(summarise(file, hugo)).toMatchObject({ slug: "a", date: "2026-03-10" });
  }
});
