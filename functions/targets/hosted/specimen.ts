import { entryOf, shortHash } from "./entry.js";
import { plainPage, postPage } from "./theme/article.js";
import { feed, robots, sitemap, sitemapIndex } from "./theme/feeds.js";
import type { Targets } from "./theme/links.js";
import { homePage, listPage, notFoundPage, searchPage, tagsPage } from "./theme/lists.js";
import type { Theme } from "./theme/theme.js";

/** A post that uses everything the reader and the theme can do. Teach either something new, and add it here. */
export const SPECIMEN_FILE = `---
title: 'A "specimen" & <more>'
date: 2026-03-04 23:30:00 -0500
tags: [Größe, C++, две темы]
categories: one two
ai: reviewed
private: true
corrections: [{ date: 2026-03-09, note: "A <note>" }]
---
# Heading

*One* **two** ~~three~~ \`four\` "five" -- <b>six</b> &copy; https://example.com <!-- comment --> %%comment%%[^1]
[far](https://example.com/ä "title") [near](../other/) [root](/about/) [file](other.md#part) [bad](javascript:0)
![here](a.png) ![missing](b.png) ![far](https://example.com/c.png)
![embedded](data:image/png;base64,AAAA) <img src="data:image/png;base64,${"A".repeat(300)}">

### Heading

> - item
>   1. item

| a | b |
| - | -: |
| c | d |

\`\`\`js
code
\`\`\`

---

[^1]: Footnote.
`;

/**
 * Changes when the theme, the Markdown library or the runtime's locale data would render this site differently.
 * It hashes output rather than code, since each bundle minifies the same code in its own way.
 */
export function themeFingerprint(theme: Theme): string {
  const post = entryOf("posts/specimen.md", "", SPECIMEN_FILE, "UTC");
  const bare = {
    ...post,
    description: "Other words",
    derived: false,
    body: "word ".repeat(1000),
    ai: "unreviewed" as const,
    tags: [],
    corrections: [],
  };
  const targets: Targets = { "a.png": "posts/specimen/a.png", "other.md": "posts/other/" };
  for (const name of post.embeds ?? []) targets[name] = `posts/specimen/${name}`;
  const pages = [
    postPage(theme, post, { revision: post.revision, targets, previous: post, next: post }),
    postPage(theme, bare, { revision: post.revision, targets: {} }),
    plainPage(theme, bare, {}),
    ...[[post, bare], []].flatMap((cards) => [homePage(theme, cards), listPage(theme, { title: "", path: "" }, cards)]),
    listPage(theme, { title: "", path: "", number: 2, older: "1/", newer: "3/" }, [post]),
    tagsPage(theme, [{ name: "tag", path: "tag/", count: 1234 }]),
    searchPage(theme, 1),
    notFoundPage(theme),
    feed(theme, [{ post, targets }]),
    sitemap(theme, [{ path: "", changed: post.date }]),
    sitemapIndex(theme, [""]),
    robots(theme),
  ];
  return shortHash(JSON.stringify([theme.site, theme.timeZone, theme.words, pages]));
}
