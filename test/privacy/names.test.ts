import fc from "fast-check";
import { expect, test } from "vitest";
import { slugify } from "../../functions/content/slug.js";
import { inArticle } from "./screens.js";

// Every name here is a placeholder.
const person = (name) => ({ withheld: [{ name, isPerson: true }] });
const firm = (name) => ({ withheld: [{ name, isPerson: false }] });
const never = (...entries) => ({ never: entries });

test.each([
  ["Ruth Beispiel", "RUTH BEISPIEL called."],
  ["Ruth Beispiel", "Ms Beispiel’s shop"],
  ["Ruth Beispiel", "Beispiels Laden"],
  ["Ruth Beispiel", "tags: beispiel, shops"],
  ["Ruth Beispiel", "Ruth\nBeispiel"],
  ["Ruth Beispiel", "**Bei**spiel and Bei&#115;piel"],
  ["Ruth Beispiel", "![a shop](photos/ruth_beispiel2024.jpg)"],
  ["Ruth Beispiel", "<https://beispielbakery.test/>"],
  ["Beispiel, Ruth", "Beispiel"],
  ["Dr. Jörg Müster", "Muester"],
  ["Jorg Muster", "MÜSTER"],
  ["Pat O'Sample", "O’Sample"],
  ["Иван Примеров", "Мы говорили с Примеровым."],
  ["Анна Примерова", "у Примеровой"],
  ["علی نمونه", "آقای نمونه گفت"],
  ["علی نمونه", "علي نمونه"],
  ["王小明", "我们和王小明谈过"],
])("%s is found in %j, whether withheld or listed under never", async (name, text) => {
  for (const rules of [person(name), never(name)]) {
    const findings = await inArticle(text, [], rules);
    expect(findings).not.toEqual([]);
    for (const finding of findings) expect(finding).toMatch(/•••[\s\S]*(withheld|privacy\.never)/);
  }
});

test.each([
  [firm("Example Bakery Ltd"), "We moved example-bakery to a new server."],
  [never("Example Bakery Ltd"), "See examplebakery.test"],
  [person("Ruth Beispiel"), "Ruth agreed."],
  [person("Will Price"), "Mr Price agreed."],
  [person("Jo Sample"), "Jo was away."],
  [never("Anna Muster (client)"), "Anna Muster came by."],
  [never("Anna Muster - accountant"), "Ms Muster came by."],
  [never("Sample & Sons"), "Sample and Sons"],
  [never("margin"), "Our Margins are thin."],
])("%j is found in %j", async (rules, text) => expect(await inArticle(text, [], rules)).toHaveLength(1));

test.each([
  [firm("Example Bakery Ltd"), "A bakery with three shops, for example."],
  [never("Harbour Dental"), "A dental practice near the harbour."],
  [never("gross margin"), "Leave a margin."],
  [person("Will Price"), "It will raise the price."],
  [person("A. Beispiel"), "A shop needs a plan."],
  [person("Ann van Beispiel"), "The annual van check."],
  [never("Project Alder"), "We smoke over alder wood."],
  [never("art"), "Start the party."],
])("%j is not found in %j", async (rules, text) => expect(await inArticle(text, [], rules)).toEqual([]));

test("the author and privacy.public outrank the writer, but not privacy.never", async () => {
  const site = { title: "Bakery", author: "Sam Beispiel" };
  expect(await inArticle("By Sam Beispiel.", [], { site, ...person("Ruth Beispiel") })).toEqual([]);
  expect(await inArticle("Beispiel wrote it.", [], { site, ...person("Sam Beispiel") })).toEqual([]);
  expect(await inArticle("With Example Ltd.", ["Example Ltd"], firm("Example Ltd"))).toEqual([]);
  expect(await inArticle("With Example Ltd.", ["Example Ltd"], never("Example Ltd"))).toHaveLength(1);
  expect(await inArticle("With Example Bakery.", [], { site, ...firm("Example Bakery") })).toHaveLength(1);
});

test("a surname is found in any spelling, a slug among them, and is never quoted", async () => {
  const letters = fc.array(fc.constantFrom(..."bdklrsaeouäöüéßł"), { minLength: 5, maxLength: 9 });
  const surname = letters.map((each) => `K${each.join("")}`);
  const spelling = fc.constantFrom(
    (name) => name.toUpperCase(),
    (name) => name.normalize("NFD"),
    (name) => `${name}'s`,
    (name) => slugify(name, "de"),
    (name) => slugify(name, "en"),
  );
  await fc.assert(
    fc.asyncProperty(surname, spelling, async (name, spell) => {
      const findings = await inArticle(`What ${spell(name)} taught us`, [], person(`Ruth ${name}`));
      expect(findings).toEqual([expect.stringMatching(/^"What •••('s)? taught us"/)]);
    }),
    { numRuns: 300 },
  );
});
