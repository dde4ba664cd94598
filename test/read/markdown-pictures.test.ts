import fc from "fast-check";
import { expect, test } from "vitest";
import { readSource } from "../../functions/inbox/read/index.js";

const read = (markdown: string) => readSource("note.md", Buffer.from(markdown));
const PHOTO = Buffer.from(Array.from({ length: 600 }, (_, index) => index % 251));
const DATA = `data:image/png;base64,${PHOTO.toString("base64")}`;

test.each([
  ['![A *pear*](photos/x.jpg "In May")', "photos/x.jpg", "A *pear*"],
  ["![](./photos/my%20pear%20(1).jpg?raw=true)", "photos/my pear (1).jpg", ""],
  ["![The `ls` screen](<my photos/Hive #2.png>)", "my photos/Hive #2.png", "The `ls` screen"],
  ["![Pear [ripe]|300](images\\100%.png)", "images/100%.png", "Pear [ripe]"],
  ["![Pear][P 1]\n\n[p 1]: <a b.png> 'Title'", "a b.png", "Pear"],
  ["![pear]\n\n[pear]: pear.png", "pear.png", "pear"],
  ['<img data-src="no.png" alt="Pears &amp; a > sign"\n src=\'a&amp;b.png\' />', "a&b.png", "Pears & a > sign"],
  ["![[x.png|300]]", "**/x.png", ""],
  ["![[files/x.png|A pear|300x200]]", "**/files/x.png", "A pear"],
  ["[![](small.jpg)](large.jpg)", "small.jpg", ""],
  ["![](../out.jpg)", "../out.jpg", ""],
  ["![](picture:7)", "picture:7", ""],
])("%s is a picture", async (typed, path, description) => {
  const { illustrated } = await read(`Before.\n\n${typed}\n\nAfter.`);
  expect(illustrated.pictures).toEqual([{ content: { path }, description }]);
  expect(illustrated.text).toMatch(/^Before\.\n\n!\[\]\(picture:0\)\n\n+After\.$/);
});

test.each([`![](${DATA})`, `<img src="${DATA}">`, `![][image1]\n\n[image1]: <${DATA}>`])(
  "an embedded picture gives its bytes, and stays out of the text (%#)",
  async (typed) => {
    const { text, illustrated } = await read(`Before.\n\n${typed}\n\nAfter \`${DATA}\`.`);
    expect(text).toBe("Before.\n\nAfter `data:image/png;base64,…`.");
    expect(illustrated.pictures).toEqual([{ content: { bytes: PHOTO }, description: "" }]);
    expect(illustrated.text.replace(/!\[\]\(picture:0\)\n+/, "")).toBe(text);
  },
);

test.each([
  "<!-- ![](a.png) -->",
  "%% ![[a.png]] %%",
  "`![](a.png)`",
  "```\n![](a.png)\n```",
  "    ![](a.png)",
  '<div hidden><img src="a.png"></div>',
  '<img src="a.png" style="display:none">',
  "\\![](a.png)",
  "![](https://example.com/a.png) ![](//example.com/a.png)",
  "![[Another note]] ![](plan.pdf) ![no definition]",
  '<aside>\n<img src="icon.png" width="40px" /> A box\n</aside>',
])("%s is no picture", async (typed) => {
  expect((await read(`Before.\n\n${typed}\n\nAfter.`)).illustrated).toBeUndefined();
});

test("each picture has one place, in order, and the words around it stay", async () => {
  const pictures = ["![a](x.png)", "![[y.jpg|20]]", '<img src="z.gif">', `![](${DATA})`];
  const others = ["Some ==words==.", "`![](c.png)`", "<!-- ![](d.png) -->", "See [[Plan|the plan]].", "- An item"];
  const property = fc.asyncProperty(fc.array(fc.constantFrom(...pictures, ...others)), async (parts) => {
    const { text, illustrated = { text, pictures: [] } } = await read(parts.join("\n\n"));
    const places = [...illustrated.text.matchAll(/!\[\]\(picture:(\d+)\)/g)].map(([, index]) => Number(index));
    expect(places).toEqual(parts.filter((part) => pictures.includes(part)).map((_, index) => index));
    expect(illustrated.pictures).toHaveLength(places.length);
    const without = await read(parts.filter((part) => !pictures.includes(part)).join("\n\n"));
    expect(illustrated.text.replace(/!\[\]\(picture:\d+\)|\s/g, "")).toBe(without.text.replace(/\s/g, ""));
  });
  await fc.assert(property, { seed: 15 });
});

test.each([
  ["date: 2024-11-03", "2024-11-03"],
  ["created = 2024-11-03T23:30:00-08:00", "2024-11-03"],
  ["pubDate: 'Jul 8 2022'", "2022-07-08"],
  ['published: true\ndate created: "Sunday, 3 November 2024"', "2024-11-03"],
  ["date: 03/11/2024", undefined],
  ["date: 2024-02-30", undefined],
  ["updated: 2024-11-03\nevent:\n  date: 2025-01-01", undefined],
])("the front matter %j gives the date %s", async (head, date) => {
  expect((await read(`---\n${head}\n---\nText.`)).date).toBe(date);
});
