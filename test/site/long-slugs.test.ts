import fc from "fast-check";
import { expect, test } from "vitest";
import { slugify, tagSlug } from "../../functions/content/slug.js";

const START = "Our little bakery doubled its weekend bread orders";
const START_SLUG = "our-little-bakery-doubled-its-weekend-bread-orders";

test.each([
  [`${START} and the neighbourhood noticed`, START_SLUG],
  [`${START}: what went well afterwards`, START_SLUG],
  [`${START} – what went well afterwards`, START_SLUG],
  [`${START}, then lost everything again`, START_SLUG],
  [`${START} to 1,500,000,000 loaves`, START_SLUG],
  [`${START} to $2.5 million a year`, START_SLUG],
  [`${START} in twenty-seven days`, START_SLUG],
  [`${START} in 2024 notwithstanding`, `${START_SLUG}-in-2024`],
  [`Update: ${START} without any help`, `update-${START_SLUG}`],
  [`${START} für die Nachbarschaft`, START_SLUG],
  [`${START} de la boulangerie`, START_SLUG],
  [`${START} и представительство`, START_SLUG],
  [`${START} و دانشجویان‌دانشگاه`, START_SLUG],
  ["What we are here for", "what-we-are-here-for"],
])("%s", (title, slug) => expect(slugify(title, "en")).toBe(slug));

test("a long tag keeps its address", () => {
  expect(tagSlug(`${START} and the neighbourhood`, "en")).toBe(`${START_SLUG}-and-the`);
});

test("a slug that was cut is the start of its title, and ends in a word that means something", () => {
  const word = fc.constantFrom("and", "the", "of", "für", "12,500", "3.5", "10-15", "bread,", "ovens:", "flour");
  fc.assert(
    fc.property(fc.array(word, { minLength: 25, maxLength: 40 }), (words) => {
      const slug = slugify(`Bread ${words.join(" ")}`, "de");
      const whole = `bread ${words.join(" ")}`.replaceAll("ü", "ue").replace(/\W+/g, "-");
      expect(whole.startsWith(`${slug}-`)).toBe(true);
      expect(slug).toMatch(/(bread|ovens|flour)$/);
    }),
    { seed: 15 },
  );
});
