import fc from "fast-check";
import { parseSettings } from "../../functions/platform/settings.js";
import { gitSiteOf } from "../../functions/targets/git/presets.js";

export const NOW = Date.parse("2026-03-10T06:40:00Z");

export function siteFor(git, { url = "https://example.com/blog", timeZone = "Europe/Berlin" } = {}) {
  const settings = parseSettings({
    site: { title: "Blog", url },
    schedule: { timeZone },
    target: { git: { url: "https://git.example.com/blog.git", generator: "hugo", ...git } },
  });
  return gitSiteOf(settings.target.git, settings);
}

export const post = {
  slug: "tide-tables",
  date: "2026-03-10",
  title: 'The "new" tide tables -- it\'s time',
  description: "What changes at the harbour & why.",
  tags: ["harbour", "tides"],
  ai: "unreviewed",
  corrections: [],
  body: `The harbour's tables are "new" -- and they cost $12.50... That is 1/2 of the old price (c) R&D.

## What's different?

High water rises by 1.5 m at the [north pier](https://example.com/pier_(north) "Pier"), see <https://example.com/a>.
It was **-3 °C** on _Monday_, and 2 < 3.

- Boats under 8 m
- Boats with a \`<keel>\`

1. Read the table
2. Wait

> Mind the gap.

| Pier | Depth |
| --- | --- |
| North | 4 m |

\`\`\`html
<b>{{ depth }}</b> {% endraw %} {{< tide >}}
\`\`\`

Ask at the office.`,
};

const HOSTILE = [
  ...[
    "<script>alert(1)</script>",
    "<img src=x onerror=alert(1)>",
    "<div onclick=alert(1)>",
    "</title>",
    '" onload="alert(1)',
  ],
  ...[
    "[a](javascript:alert(1))",
    "[a](java\tscript:alert(1))",
    "[a](&#106;avascript:x)",
    "[a]( <javascript:x>)",
    "[a](\njavascript:x)",
  ],
  ...["[a]: javascript:x", "[a]:\njavascript:x", "[a]", "[^a]: ", "[^a]", "<javascript:x>", "![a](./gone.png)", "![a]"],
  ...[
    "{{ 6 | times: 7007 }}",
    "{{ 6 * 7007 }}",
    "{% include gone %}",
    "{% endraw %}",
    "{% raw %}",
    "{#",
    "{{",
    "{%",
    "}}",
  ],
  ...[
    "{{< gone >}}",
    "{{% gone %}}",
    "{{<",
    "{{</* a */>}}",
    "{{ < gone >}}",
    '{: onclick="alert(1)"}',
    "{::nomarkdown}",
    "{onclick=a}",
  ],
];
const SYNTAX = [
  "`",
  "`",
  "`",
  "``",
  "\\",
  "|",
  "$$",
  " ",
  " ",
  "word",
  "\n",
  "\n\n",
  "\n\n",
  "\n```\n",
  "\n\n```\n",
  "\n~~~\n",
  "\n  ```\n",
];
const BLOCKS = [
  "\n- ",
  "\n> ",
  "\n\n    ",
  "\n# ",
  "\n|-|-|\n",
  '[a](/b "',
  '")',
  "[",
  "]",
  "*",
  "https://example.com/",
  "www.example.com",
];

/** Text that would run as a template, as HTML or as a link to a script, amid the Markdown that might hide it. */
export const hostileText = fc
  .array(fc.oneof(fc.constantFrom(...HOSTILE), fc.constantFrom(...SYNTAX), fc.constantFrom(...SYNTAX, ...BLOCKS)), {
    maxLength: 14,
    size: "max",
  })
  .map((parts) => `Start ${parts.join("")} end`);

const AROUND_CODE = [
  ...["\n1. ", "\n10. ", "\n1) ", "\n-   ", "\n- ", "\n  - ", "\n> ", "\n: ", "\n[^a]: ", "\n*[a]: ", "\n["],
  ...["\n\n", "\n", "\n\n$$", "$$", "\n^\n", "\n|-|-|\n", "\n| ", " | ", "a", "]: ", "`", "\\"],
];
const INSIDE_CODE = [
  ...["<img src=x onerror=alert(1)>", "<script>alert(1)</script>", "{{ 6 | times: 7007 }}", "{{< gone >}}", "{{<"],
  ...["{{ < gone >}}", ">}}", "*/>}}", "$$", "]: ", "|", "\\|", "\\", "</code>", "- ", "1. ", "^", "```", "~~~", " "],
];
const codeLine = fc.array(fc.constantFrom(...INSIDE_CODE), { minLength: 1, maxLength: 3 }).map((each) => each.join(""));
const codeSpan = fc
  .tuple(fc.constantFrom("`", "``"), codeLine)
  .map(([backticks, code]) => backticks + code + backticks);
const fencedCode = fc
  .tuple(fc.nat(6), fc.constantFrom("```", "````"), fc.array(fc.oneof(codeLine, fc.constant("")), { maxLength: 4 }))
  .map(([spaces, fence, lines]) => {
    const block = [fence, ...lines, fence].map((line) => line && " ".repeat(spaces) + line);
    return `\n\n${block.join("\n")}\n`;
  });
const tableWithCode = fc.tuple(codeSpan, codeSpan).map((cells) => `\n\n| a | b |\n|-|-|\n| ${cells.join(" | ")} |\n\n`);
const aroundCode = fc.constantFrom(...AROUND_CODE);

/** Code that is left as it is, and would run if a parser took the lists, tables or maths around it differently. */
export const hostileCode = fc
  .array(fc.oneof(aroundCode, aroundCode, aroundCode, codeSpan, fencedCode, tableWithCode), { maxLength: 7 })
  .map((parts) => `Start\n\n${parts.join("")}\nend`);

export const hostileParagraphs = HOSTILE.map((text) => `Before ${text.replace(/\s/g, " ")} after.`).join("\n\n");
