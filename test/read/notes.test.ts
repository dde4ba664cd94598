import fc from "fast-check";
import { expect, test } from "vitest";
import { admit } from "../../functions/actions/admit.js";
import { sha256 } from "../../functions/platform/text.js";
import { markUsed } from "../../functions/records/evidence.js";
import { startWorld } from "../support/world.js";
import { read, textOf } from "./documents.js";

const admitted = (world, text) => admit(world.platform, { path: "a.md", bytes: Buffer.from(text) });
const picture = (length) => `data:image/png;base64,${"iVBO".repeat(length / 4)}`;

const CONVERTED = [
  ["See [[Pears]].", "See Pears."],
  ["See [[Clients/Acme/Pears.md#Debts#Old]].", "See Pears."],
  ["See [[Clients/Pears#^a1b2c3|the pears]].", "See the pears."],
  ["See [[#Storage]] and [[#^a1b2c3]] below.", "See Storage and below."],
  ["| [[Clients/Pears\\|pears]] | 5 |\n| - | - |", "| pears | 5 |\n| - | - |"],
  ["See [pears](Clients/Pears%20(old).md#Debts).", "See pears."],
  ["See [pears](obsidian://open?vault=Acme&file=Pears).", "See pears."],
  ["A\n\n![[Clients/scan.png|300]]\n\n![[Acme#Debts]]\n\nB", "A\n\nB"],
  ["See [the table](Clients%201a2b/Table.csv).", "See the table."],
  ["A\n\n#garden #todo/later\n\nB", "A\n\nB"],
  ["Ripe^[only in May] pears.", "Ripe (only in May) pears."],
  ["rating:: 5", "rating: 5"],
  ["12![[a.png]]500", "12 500"],
  ["Ripe. ^a1b2c3\n\n^d4e5f6\n\nB", "Ripe.\n\nB"],
  ["It is ==very\nripe==, and ==`x` too==.", "It is very\nripe, and `x` too."],
  ["> [!WARNING]\n> Wasps.", "> **Warning**  \n> Wasps."],
  ["> [!tip]- Pick [[Fruit/Pears]]\n> > [!note|wide]", "> **Pick Pears**  \n> > **Note**"],
  ["A\n\n<aside>\n💡 Pick early.\n\n</aside>\n\nB", "A\n\nPick early.\n\nB"],
  ["<aside>\n⚠️\n\n5 wasps.\n\n- one\n</aside>\n\nB", "5 wasps.\n\n- one\n\nB"],
  ['<aside>\n<img src="/icons/a.svg" alt="a" width="40px" /> Pick.\n\n</aside>', "Pick."],
];

test.each(CONVERTED)("%j is read as %j", async (typed, shown) => expect(await textOf("a.md", typed)).toBe(shown));

test.each([
  "Title\n=====\n\nIf a==b and c == d, or x==y ==> z.",
  "120[[1]] and [[2]](https://example.com), [[1, 2], [3, 4]]",
  "\\[[Pears]] and \\==ripe==",
  "It is 2 ^1024",
  "#1 is ripe, and #pear is a tag in a sentence.",
  "#include <stdio.h>",
  "x^[n] and std::vector",
  "[Read me](https://example.com/README.md) and ![A pear](pear.png)",
  "> [![Build](b.svg)](https://example.com)",
  "The <aside> element",
])("%j stays as typed", async (typed) => expect(await textOf("a.md", typed)).toBe(typed));

test("code stays as typed, and the prose around it is still converted", () => {
  const syntax = fc.constantFrom(...CONVERTED.map(([typed]) => typed));
  const asCode = fc.constantFrom(
    (text) => `~~~\n${text}\n~~~`,
    (text) => `~~~\n${text}\n~~~`.replace(/^/gm, "> ").replace(/ $/gm, ""),
    (text) => text.replace(/^(?=.)/gm, "    "),
    (text) => `Type \`\` ${text.replaceAll("\n", " ")} \`\`.`,
  );
  return fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(syntax, asCode), { minLength: 1 }), async (parts) => {
      const withProse = (prose) => parts.map(([text, wrap]) => `${prose}\n\n${wrap(text)}`).join("\n\n");
      expect(await textOf("a.md", withProse("A ` [[B/C]]"))).toBe(withProse("A ` C"));
    }),
  );
});

test.each([
  ["in line", (data) => `![A pear](${data})\n\nB`],
  ["as a link", (data) => `[![A pear](${data} "Pear")](https://example.com)\n\nB`],
  ["in lines of 76", (data) => `![](${data.replace(/(?<=,).*/, (base64) => base64.replace(/.{76}/g, "$&\n"))})\n\nB`],
  ["in HTML", (data) => `<img width="9" src="${data}">\n\nB`],
  ["by reference", (data) => `![][image1]\n\nB\n\n[image1]: <${data}>`],
])("a picture embedded %s is left out, whatever its size", async (_, embed) => {
  for (const length of [40, 300_000, 8_000_000]) {
    expect(await textOf("a.md", `A\n\n${embed(picture(length))}`)).toBe("A\n\nB");
  }
});

test("a query that Obsidian would replace is left out", async () =>
  expect(await textOf("a.md", 'A\n\n```dataview\nLIST FROM "Clients"\n```\n\nB')).toBe("A\n\nB"));

test("text beside a picture still counts", () =>
  expect(read("a.md", `![](${picture(400)})\n\n${"pear ".repeat(41_000)}`)).rejects.toThrow(/200,000/));

test.each([
  ["> [!private]\n> Wages.", "refused"],
  ["#work/private #todo\n\nWages.", "refused"],
  ["> [!private] About the wages of May\n> They rose.", "refused"],
  ["- > [!Confidential]- Wages", "refused"],
  ["> [!note] Confidential\n> Wages.", "refused"],
  ["> [!do-not-publish] Wages", "refused"],
  ["> [!note] Wages\n> They rose.", "admitted"],
  ["Type `> [!private] Wages` to get a callout of your own in a note.", "admitted"],
])("the callout %j is %s", async (text, kind) => {
  expect((await admitted(await startWorld("local"), `# Pears\n\n${text}`)).kind).toBe(kind);
});

test.each(["See [[Fruit/Pears]].", `Pears\n\n![](${picture(4000)})`])(
  "a note that was used as it is typed is still a duplicate (%#)",
  async (text) => {
    const world = await startWorld("local");
    await markUsed(world.platform.files, sha256(text), "pears");
    expect((await admitted(world, `---\ntags: a\n---\n${text}\n`)).refusal.summary).toMatch(/duplicate.*"pears"/);
  },
);
