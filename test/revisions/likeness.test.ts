import fc from "fast-check";
import { expect, test } from "vitest";
import { areKin, differencesBetween, isRevision, mayBeAlike, sketchOf } from "../../functions/inbox/likeness/index.js";
import { note } from "../support/world.js";
import { DISTINCT, edited, MINUTES, REVISIONS } from "./pairs.js";

test.each(Object.entries(REVISIONS))("a revision: %s", (_, [a, b]) => {
  expect(a).not.toBe(b);
  expect([isRevision(a, b), isRevision(b, a), mayBeAlike(sketchOf(a), sketchOf(b))]).toEqual([true, true, true]);
});

test.each(Object.entries(DISTINCT))("no revision: %s", (_, [a, b]) => {
  expect([isRevision(a, b), isRevision(b, a)]).toEqual([false, false]);
});

test("a word added anywhere makes a revision, and the same note under another name does not", () => {
  const property = fc.property(fc.nat(), fc.nat(), fc.stringMatching(/^[a-z]{1,9}$/), (number, place, word) => {
    const text = note(`Visit ${number}`);
    const words = text.split(" ");
    words.splice(place % words.length, 0, word);
    expect([isRevision(text, words.join(" ")), isRevision(text, note(`Visit ${number + 1}`))]).toEqual([true, false]);
  });
  fc.assert(property, { seed: 16 });
});

test("only different parts of one source are kin", () => {
  const first = { id: "a", part: 1 };
  const others = [{ id: "a", part: 2 }, first, { id: "b", part: 2 }, undefined];
  expect(others.map((other) => areKin(first, other))).toEqual([true, false, false, false]);
});

test("the differences are the changed sentences, and only the first few", () => {
  expect(differencesBetween(MINUTES, edited(MINUTES, { "26": "28" }))).toEqual([
    "Was: The longest wait is 26 months.",
    "Now: The longest wait is 28 months.",
  ]);
  expect(differencesBetween("", "One more. ".repeat(100)).slice(7)).toEqual(["Now: One more.", "Now: … and 92 more"]);
});

test("Persian that was typed on an Arabic keyboard is the same text", () => {
  const text = "شپشک آردآلود با یک نوبت نمی‌رود و باید هر پنج روز یک بار برگ‌ها را با الکل پاک کنید تا ۳ هفته بگذرد";
  expect(isRevision(text, text.replaceAll("ی", "ي").replaceAll("ک", "ك").replace("۳", "3"))).toBe(true);
});

test("two months' reports are new texts, although only their opening words name the month", () => {
  const report = (month, sold, lost) =>
    `# Monthly report\n\nIn ${month} we sold ${sold} trees and lost ${lost}, which is about what we expected at this time of the year. ` +
    "The nursery is open on weekdays, and every tree comes with a stake, a tie and a leaflet on how to water it.";
  expect(isRevision(report("October", 12, 7), report("November", 14, 9))).toBe(false);
});
