import fc from "fast-check";
import { expect, test } from "vitest";
import { checkInCode } from "../../functions/writing/check/code-check.js";
import { CHANGES } from "./changed-figures.js";

function problems(source, text, pairs = [], language = "en") {
  const respelt = pairs.map(([written, original]) => ({ written, original }));
  const parts = [{ kind: "paragraph" as const, sentences: [{ text, cites: [1], respelt }] }];
  return checkInCode([source, "Il y a sept sites."], parts, language).map(({ problem }) => problem);
}

// The cases in this file were written and labelled by a model.
test.each([
  ["On coupe en dix minutes.", "It takes 10 minutes.", "10 minutes", "dix minutes"],
  ["On coupe en **Dix**\n minutes\\!", "It takes 10 minutes.", "10 Minutes", "dix  minutes"],
  ["Nous avons trois sites.", "Nous avons 3 sites.", "3", "trois", "fr"],
  ["Il y a vingt-six sites.", "There are 26 sites.", "26 sites", "vingt-six sites"],
  ["Il y a six cents places.", "There are 600 seats.", "600", "six cents"],
  ["It cost three grand.", "It cost 3,000.", "3,000", "three grand"],
  ["We are open 9-5.", "We open at 9 am.", "9 am", "9"],
  ["Il y a dix-sept sites.", "There are 17 sites.", "17", "dix-sept"],
  ["Costa €3 mila in tutto.", "It costs €3,000.", "€3,000", "€3 mila"],
  ["Son 2,5 millones en 2023, creo.", "It was 2.5 million in 2023.", "2.5 million", "2,5 millones en 2023"],
  ["Une hausse de 20 pour cent.", "Up 20%.", "20%", "20 pour cent"],
  ["Apre il 5 maggio.", "It opens on 5 May.", "5 May", "5 maggio"],
  ["Abre a las 5 de la tarde.", "It opens at 5 pm.", "5 pm", "5 de la tarde"],
  ["Open at 5 pm.", "Ouvert à 17 heures.", "17 heures", "5 pm", "fr"],
  ["We move next October.", "The move was set for October 2024.", "October 2024", "next October"],
  ["We moved two years ago.", "We moved in 2022.", "2022", "two years ago"],
  ["安装只需十五分钟就好。", "It takes 15 minutes.", "15 minutes", "十五分钟"],
  ["ใช้เวลาสิบนาทีเท่านั้น", "It takes 10 minutes.", "10 minutes", "สิบนาที"],
])("%s excuses %s only with a respelling", (source, text, written, original, language = "en") => {
  expect(problems(source, text, [[written, original]], language)).toEqual([]);
  expect(problems(source, text, [], language)).toEqual([expect.stringContaining('"respelt"')]);
});

test.each([
  ["Wir haben 12 Mitarbeiter.", "We have 15 employees.", "15 employees", "12 Mitarbeiter", "another value"],
  ["We keep three goats.", "We keep four.", "four", "three goats", "another value"],
  ["We keep three goats.", "We keep 30 goats.", "30 goats", "three goats", "another value"],
  ["We keep three goats.", "We keep 30 animals.", "30", "three goats", "another value"],
  ["Wir haben drei Ziegen.", "We keep 13 goats.", "13", "drei Ziegen", "another value"],
  ["We keep 3 goats.", "We keep 3,000 goats.", "3,000", "3 goats", "another value"],
  ["We keep one goat.", "We keep 5 goats.", "5 goats", "one goat", "does not state"],
  ["It costs €5 each.", "It costs $5.", "$5", "€5 each", "another value"],
  ["Es sind 800 T€.", "It is $800,000.", "$800,000", "800 T€", "another value"],
  ["Es war am 5. März.", "On 6 March.", "6 March", "5. März", "another value"],
  ["Apre il 5 maggio.", "On 3 May.", "3 May", "5 maggio", "another value"],
  ["We move next October.", "In November 2024.", "November 2024", "next October", "another value"],
  ["We open at 17:30 sharp.", "At 5:30 am.", "5:30 am", "17:30 sharp", "another value"],
  ["Up about 25% now.", "Up 20%.", "20%", "about 25%", "another value"],
  ["We had 1,987 guests.", "About 2,000 came.", "2,000", "1,987 guests", "another value"],
  ["It was in twenty nineteen.", "In 2018.", "2018", "twenty nineteen", "another value"],
  ["It has two point four gigahertz.", "2.5 GHz", "2.5 GHz", "two point four gigahertz", "another value"],
  ["Il y a trois sites.", "7 sites.", "7", "sept", "not in them"],
  ["Il y a vingt-six sites.", "20 sites.", "20", "vingt", "not in them"],
  ["安装只需二十五分钟就好。", "15 minutes.", "15 minutes", "十五分钟", "not in them"],
  ["We keep 25 goats.", "5 goats.", "5", "5", "not in them"],
  ["We have 5 million.", "We have 5.", "5", "5", "longer figure"],
  ["We move next October 2025.", "October 2024", "October 2024", "next October", "longer figure"],
  ["We keep goats.", "5 goats.", "5", "", "not in them"],
  ["We keep goats.", "5 goats.", "5", ".", "not in them"],
  ["We keep the goats.", "5 goats.", "5", "the", "does not state"],
  ["We keep the goats.", "5 goats.", "5 goats", "goats", "does not state"],
  ["Bien. Nous avons trois sites.", "5 sites.", "5", "Nous avons trois sites.", "too long"],
  ["En dix minutes, oui.", "10 minutes for 7 sites.", "10 minutes for 7 sites", "dix minutes", "several"],
  ["En dix minutes, oui.", "10 minutes, then 10 minutes.", "10 minutes", "dix minutes", "Cite the passage"],
  ["En dix minutes, oui.", "10 million.", "10", "dix", "Cite the passage"],
  ["See example dot com today.", "See example.com.", "example.com", "example dot com", "Copy the address"],
])("%s does not excuse %s", (source, text, written, original, advice) => {
  const pair = [written, original];
  expect(problems(source, text, [pair, pair])[0]).toContain(advice);
});

test("a needless or sloppy respelling of a backed figure is no finding", () => {
  const pairs = [
    ["3", "nothing like it"],
    ["", ""],
    ["(9", "3"],
    ["3 goats", "We keep 3 goats."],
  ];
  expect(problems("We keep 3 goats.", "There are 3 goats.", pairs)).toEqual([]);
});

test("no changed figure passes as a respelling of the true one", () => {
  const figure = fc.tuple(fc.integer({ min: 1, max: 99_999 }), fc.nat(2));
  const frame = fc.constantFrom("#", "# goats", "$#", "#%", "# kg", "# million", "# Mitarbeiter", "about # mille");
  const change = fc.constantFrom(...Object.values(CHANGES));
  fc.assert(
    fc.property(figure, frame, frame, change, fc.nat(8), ([digits, places], from, to, candidatesFor, pick) => {
      const truth = (digits / 10 ** places).toFixed(places);
      const candidates = candidatesFor(truth).filter((each) => Number(each) !== Number(truth));
      const original = from.replace("#", () => truth);
      const written = to.replace("#", () => candidates[pick % candidates.length]);
      // An unknown word may be a scale, which makes "5 million" of "5 Mitarbeiter", but never "6 million".
      fc.pre(to === from || !to.includes("million"));
      expect(problems(`The sum is ${original} for the farm.`, `It is ${written}.`, [[written, original]])).not.toEqual(
        [],
      );
    }),
    { seed: 15, numRuns: 1000 },
  );
});

test.each([
  ["It runs on two point four gigahertz.", "It runs on 2.4 GHz.", "It runs on 4.2 GHz."],
  ["We opened in twenty nineteen.", "In 2019.", "In 2020."],
  ["It costs twelve fifty a month.", "It costs 12.50.", "It costs 12.15."],
  ["It took an hour and a half.", "1.5 hours, or 90 minutes.", "60 minutes."],
  ["It took half an hour.", "30 minutes.", "30 hours."],
  ["A 14-day trial, then a year.", "Two weeks, then 12 months.", "Three weeks."],
  ["For two decades.", "For 20 years.", "For 30 years."],
  ["Results for FY26 were flat.", "Fiscal 2026.", "Fiscal 2025."],
  ["Pflicht ab 1.1.27.", "From 1 January 2027.", "From 1 January 2026."],
  ["Es kostete 800 T€.", "It cost €800,000.", "It cost €80,000."],
  ["Open at 5:30 pm.", "Ouvert à 17 h 30.", "Ouvert à 18 h 30."],
  ["It took 2 h 30.", "2 hours and 30 minutes.", "3 hours."],
  ["Our star baker won 4 times.", "She won 4 times.", "She won 4 out of 5 contests."],
  ["In two thousand and nineteen.", "In 2019.", "In 2018."],
  ["Two-thirds chose 10, 15 or 20 percent.", "2/3 chose 10%.", "1/3 chose 10%."],
  ["We close at 17:00.", "We close at five.", "We close at six."],
  ["We earned 19 cents a share, up 50 basis points.", "$0.19, up 0.5%.", "$0.91."],
  ["We earned $0.19 a share.", "19 cents a share.", "$19 a share."],
  ["Sales were $5MM, then $1.2 B.", "$5 million, then $1.2 billion.", "$5 billion."],
  ["A quarter of a million came.", "250,000 came.", "A million came."],
  ["Open Monday to Friday, and Saturday.", "Open six days a week.", "Open seven days a week."],
  ["Open daily, around the clock.", "Open 24/7, seven days a week.", "It takes seven days."],
  ['{"business_stars": 3.5}', "Rated 3.5 out of 5 stars.", "Rated 5 stars."],
  ["Closed for covid.", "Closed for COVID-19.", "Closed for 19 days."],
  ["In Ohio and Iowa.", "In the two states.", "In the two years."],
  ['{"text": "Yes.\\nBest caf\\u00e9 here"}', "The “best café here”.", "The “best bar here”."],
])("with no respelling, %s backs %s but not %s", (source, backed, invented) => {
  expect(problems(source, backed)).toEqual([]);
  expect(problems(source, invented)).not.toEqual([]);
});
