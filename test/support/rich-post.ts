import { Parser } from "htmlparser2";
import { scene } from "../site/pictures.js";

export const BEFORE = "0123456789abcdef.jpg";
export const AFTER = "fedcba9876543210.png";

export const pictureContents = async () =>
  new Map([
    [BEFORE, await scene().jpeg().toBuffer()],
    [AFTER, await scene(20).png().toBuffer()],
  ]);

const SHELL = `cat <<EOF >notes.txt
{{ .Name }} {% if a %} {{< x a={b} >}} {{ <y> }}
\t<b>pid $$</b> at 100%% <!-- kept --> \`date\`

- name: [a](b) ![c](d.png) \${x[0]:-1} {#id}
EOF
sed 's/[^a-z|]//' <in | tee %%out%%`;
const MARKDOWN = "```html\n<i>{{ a }}</i>\n```";
const INLINE = ["sort <in | uniq", "kill $$ <x>", "{{ a }} {% b %}", "<!-- c --> %%d%%", "for a in b[1:]: <c>"];

const indented = (text, spaces) => text.replace(/^(?=.)/gm, " ".repeat(spaces));

/** Everything that a model's article may hold. */
export const RICH_BODY = `Two hives, *one* result, and [the guide](https://example.com/guide).

![The "old" stand \\[north\\] &#123;1} \\<b\\>](pictures/${BEFORE})
*Before, in March.*

1. Write the file.

${indented(`\`\`\`sh\n${SHELL}\n\`\`\``, 3)}

2. Run ${INLINE.map((code) => `\`${code}\``).join(" or ")} or \`\` \`a\` <b> \`\`.
3. Look.

   ![The new stand](pictures/${AFTER})
   *After, with [a link](https://example.com/a).*

## Compared

| Tool | Command | More |
| --- | --- | --- |
| *Old* | \`cat <a \\| wc {{ b }}\` | [Manual](https://example.com/m) |
| New | \`wc <a\` | 3.5 s |

> It was worth it.

10. Quote it.

${indented(`\`\`\`\`md\n${MARKDOWN}\n\`\`\`\``, 4)}

\`\`\`sh
${SHELL}
\`\`\`

That is all.`;

/** The code of `RICH_BODY`, as a reader must be able to copy it. */
export const RICH_CODE = [SHELL, ...INLINE, "`a` <b>", "cat <a | wc {{ b }}", "wc <a", MARKDOWN, SHELL];

/** A page's code and pictures. */
export function partsOf(html) {
  const code = [];
  const pictures = [];
  let isInCode = false;
  new Parser({
    onopentag(tag, { src, alt }) {
      if (tag === "img") pictures.push({ src, alt });
      if (tag === "code") code.push("");
      isInCode ||= tag === "code";
    },
    ontext(text) {
      if (isInCode) code[code.length - 1] += text;
    },
    onclosetag(tag) {
      if (tag === "code") isInCode = false;
    },
  }).end(html);
  return { code: code.map((text) => text.replace(/\n$/, "")), pictures };
}
