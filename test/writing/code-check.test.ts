import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { checkInCode } from "../../functions/writing/check/code-check.js";

const check = (source, text, language = "en") =>
  checkInCode([source], [{ kind: "paragraph", sentences: [{ text, cites: [1] }] }], language);

// Source, a sentence that it backs, one that it does not, and the article's language.
const CASES = {
  figures: [
    ["Die Ernte lag bei 1.000,5 kg.", "It was 1,000.5 kg.", "It was 1,000.6 kg."],
    ["Wir haben 1.500 Bäume und mehr.", "We have 1,500 trees.", "We have 1.500 trees."],
    ["The fee is 1,500 for the year.", "Es sind 1.500.", "Es sind 1,500.", "de"],
    ["قیمت ۱٬۰۰۰٫۵ است", "It is 1,000.5.", "It is 1,000."],
    ["We have 45 hives.", "ما ۴۵ کندو داریم", "ما ٤٦ کندو داریم", "fa"],
    ["Всего 12 500 человек и 3,5 тонны", "12,500 people and 3.5 tonnes", "12,500 people and 35 tonnes"],
    ["Davon hatten wir letzten März sieben Stück.", "Es waren sieben Stück.", "Es waren acht Stück.", "de"],
    ["We met on March seven.", "We met on 7 March.", "We met on 8 March."],
    ["Bake it for 45 minutes.", "Mettez-la au four 45 minutes.", "Mettez-la au four 4 minutes.", "fr"],
    ["The costume is green.", "The elf costume is green.", "The eleven costumes are green."],
    ["CHF 12'500", "12,500 francs", "1,250 francs"],
    ["We sold 3,500,000 units.", "3.5 million units", "3.5 billion units"],
    ["We sold 3.5 million.", "3,5 Mio. Stück", "3,5 Stück", "de"],
    ["Das ist 1 Billion Euro.", "€1 trillion", "€1 billion"],
    ["Выручка 2 млн 300 тыс. рублей", "2.3 million roubles", "2 million roubles"],
    ["۲ میلیون و ۳۰۰ هزار نفر", "2,300,000 people", "300,000 people"],
    ["It cost $29.9m.", "$29.9 million", "€29.9 million"],
    ["It is 5m long, and cost 20k.", "5 metres for 20,000", "5 metres for 2,000"],
    ["Between 5 and 7 million.", "5 million at least", "6 million at least"],
    ["Up 10-15 per cent at 20 sites.", "10% to 15%", "20%"],
    ["| Year | Share (%) |\n| 2024 | 12 |", "12% in 2024", "13% in 2024"],
    ["| Sales (in millions) |\n| 4.2 |", "$4.2 million", "$4.2 billion"],
    ["From -5 to 8 degrees.", "It fell to −5.", "It fell to -8."],
    ["Add 1½ cups.", "Add 1.5 cups.", "Add 11 cups."],
    ["Version 1.2.3 for the 2014-15 season", "1.2.3 in 2015", "1.2.4 in 2015"],
    ["Order 12345678901234567890", "12345678901234567890", "12345678901234567891"],
    ["Es sind 5 kg.", "It is 5 kilograms.", "It is 5 tonnes."],
    ["It takes 2 to 3 days at 20 °C.", "A 3-day job at 20 degrees.", "It takes 3 weeks."],
    ["It costs €5.", "5 euros", "CHF 5"],
    ["In the 1990s.", "In the '90s.", "In the '80s."],
    ["40 m² and CO₂", "40 m2 and CO2", "402 m"],
  ],
  "number words": [
    ["two hundred and forty-three hives", "243 hives", "200 hives"],
    ["two million three hundred thousand", "2.3 million", "2 million"],
    ["half a million, or two and a half tonnes", "500,000, or 2.5 tonnes", "1 million"],
    ["a dozen eggs, a thousand times", "12 eggs, 1,000 times", "13 eggs"],
    ["zweitausenddreihundertvierundfünfzig Gäste", "2,354 guests", "2,345 guests"],
    ["zweieinhalb Prozent", "2.5%", "2%"],
    ["около двухсот сорока пяти гостей", "245 guests", "240 guests"],
    ["две тысячи триста человек", "2,300 people", "2,000 people"],
    ["دویست و چهل و سه نفر", "243 people", "240 people"],
    ["the twenty-first fair", "the 21st fair", "the 20th fair"],
    ["We keep 3 goats.", "No one but three goats.", "Four goats."],
    ["We keep 24 goats.", "Eine Herde: vierundzwanzig Ziegen.", "Zweiundvierzig Ziegen.", "de"],
    ["We keep 3 goats.", "نه، سه بز", "نه هزار بز", "fa"],
    ["We have 400 jars.", "Several hundred jars.", "A hundred jars."],
    ["We have held 5 fairs.", "Fourth, the fifth fair.", "The sixth fair."],
    ["Up 10 times.", "Up tenfold.", "Up fivefold."],
    ["Seit 10 Jahren.", "Das zehnjährige Fest.", "Dreimal im Jahr.", "de"],
    ["Up by 2%.", "Up two percent.", "Up one percent."],
  ],
  dates: [
    ["On 2024-03-05, 12 came.", "On March 5th, 2024.", "On March 12, 2024."],
    ["On 5 March and 9 April.", "On April 9.", "On April 5."],
    ["On 5 March 2024.", "In March 2024.", "5 people came."],
    ["On 5 March 2023, and in 2024.", "On 5 March.", "On 5 March 2024."],
    ["The 2024 fair is on 5 March.", "5 March 2024", "5 March 2025"],
    ["Am 05.03.2024", "5 March 2024", "3 May 2024"],
    ["Wir öffnen am 5.3. und im Juni.", "On 5 March and in June.", "In July."],
    ["vom 3. bis 5. Mai", "May 3–5", "May 3–6"],
    ["Due 3/25/2024", "25 марта 2024 года", "25 мая 2024 года", "ru"],
    ["пятого марта", "March 5", "March 6"],
    ["the third of May", "am 3. Mai", "am 3. März", "de"],
    ["۱۴۰۳/۰۵/۱۲", "۱۲ مرداد ۱۴۰۳", "۱۲ مهر ۱۴۰۳", "fa"],
    ["Up to 30 guests.", "Up to 30 may come.", "Up to 31 may come."],
    ["In March 12 people came.", "12 people came in March.", "They came on 12 March."],
    ["It opens on March\n5, 2024.", "5 March 2024", "6 March 2024"],
    ["On 5 June.", "On the fifth of June.", "On the first of June."],
    ["Am 5. 6. 2024", "Am fünften Juni", "Am vierten Juni", "de"],
    ["5 June", "пятого июня", "второго июня", "ru"],
    ["It opens in June.", "May we open in June?", "It opens in May."],
    ["Since 03/2024", "Since March 2024", "Since April 2024"],
    ["On 5 May.", "Il 5 maggio.", "Il 6 maggio.", "it"],
  ],
  times: [
    ["From half past nine until a quarter to five", "9:30 to 4:45 pm", "9:30 to 5:15 pm"],
    ["Es geht um halb zehn los.", "At 9:30.", "At 10:30."],
    ["We start at nine thirty.", "At 9:30.", "At 9:00."],
    ["ساعت نه و نیم", "At 9:30.", "At 9:05."],
    ["Sa 10.00–14.00", "10 am to 2 pm", "10 am to 4 pm"],
    ["We won 3:1.", "We won 3-1.", "We won 3-2."],
    ["Open 11:0-17:30", "11 a.m. to 5:30 PM", "11 p.m. to 5:30 PM"],
    ["von 9 bis 17.30 Uhr", "9:00 to 5:30 pm", "9:00 to 5:30 am"],
    ["Open 9-5pm", "von 9 bis 17 Uhr", "von 9 bis 18 Uhr", "de"],
    ["From noon until five pm", "12:00 to 17:00", "12 am to 17:00"],
    ["в 7 часов вечера", "at 19:00", "at 7 am"],
    ["ساعت ۵ عصر", "at 5 pm", "at 5 am"],
    ["At 10:15, 30 came.", "At 10:15.", "At 10:30."],
  ],
  links: [
    ["See [it](https://example.com/a?b=1).", "See https://example.com/a?b=1.", "See https://example.com/a?b=2."],
    ["See https://www.example.com/shop/", "See example.com/shop", "See https://example.com.example.net/shop"],
    ["See https://example.com/Shop", "On example.com.", "On https://example.com/shop."],
    ["See https://example.com/a\\_b?c&amp;d", "See https://example.com/a_b?c&d", "See https://example.com/a"],
    ["Follow @acme_farm", "We are @Acme_Farm.", "We are @acmefarm."],
    ["Write to ann@example.com", "Ask ann@example.com.", "Ask bob@example.com."],
    ["See example.com", "See www.example.com.", "See Example.Net."],
  ],
  quotations: [
    ["She said: we’re very\nproud of it.", "“We're very proud,” she said.", "“We're so proud,” she said."],
    ["Es war ein gutes Jahr für uns.", "„Es war … für uns“", "„für uns … es war“", "de"],
    ["Это был хороший год", "«хороший год»", "«плохой год»", "ru"],
    ["It isn't a bad year.", "The farmers' view: 'It isn't a bad year'.", "The view: 'It isn't a good year'."],
    ["A 5 inch pot is unsafe.", 'A 5" pot is "unsafe".', 'A 5" pot is "safe".'],
    ["It is really not safe.", "“It is … not safe”", "“It is … safe”"],
    ["It is safe.", "“It is [quite] safe”", "“It is [not] safe”"],
    ["We [love bees](https://a.example) [1] a lot", "”We love bees a lot”", "”We love wasps”"],
    ["Rock and roll", "Rock 'n' roll", "『Jazz』"],
    ["A good year.", 'She said "a good year', 'She said "a bad year'],
  ],
};

describe.each(Object.entries(CASES))("%s", (_, cases) => {
  it.each(cases)("%s backs %s but not %s", (source, backed, invented, language = "en") => {
    expect(check(source, backed, language)).toEqual([]);
    expect(check(source, invented, language)).not.toEqual([]);
  });
});

describe("citations", () => {
  const passages = ["We keep 12 hives. It was a good year.", "We will do it again, at 3 sites."];
  const problems = (kind, ...sentences) =>
    checkInCode(passages, [{ kind, sentences: sentences.map(([text, ...cites]) => ({ text, cites })) }], "en").map(
      ({ problem }) => problem,
    );

  it("must exist, and hold the figure themselves", () => {
    expect(
      problems("paragraph", ["Hives.", 0, 3], ["Bees."], ["12 hives.", 2], ["12 hives at 3 sites.", 1, 2]),
    ).toEqual([
      "There is no passage 0.",
      "There is no passage 3.",
      "It cites no passage.",
      expect.stringContaining("The cited passages do not have 12."),
    ]);
  });

  it("are optional for a heading, unless it has a figure", () => {
    expect(problems("heading", ["The hives"])).toEqual([]);
    expect(problems("heading", ["The 12 hives"])).toHaveLength(1);
  });

  it("are the whole source for a tag", () => {
    expect(problems("tag", ["3 sites"], ["4 sites"])).toEqual([
      expect.stringContaining("The cited passages do not have 4."),
    ]);
  });

  it("are pooled for a quotation that spans sentences", () => {
    expect(problems("paragraph", ["“It was a good year.", 1], ["We will do it again.”", 2])).toEqual([]);
    expect(problems("paragraph", ["“It was a good year.", 1], ["We will never stop.”", 2])).toHaveLength(2);
  });
});

describe("properties", () => {
  const framing = { en: "The sum is", de: "Die Summe ist", ru: "Сумма равна", fa: "مجموع برابر" };
  const language = fc.constantFrom(...Object.keys(framing));

  it("compares numbers by value between any two notations", () => {
    fc.assert(
      fc.property(fc.nat(1e11), fc.nat(3), language, language, (digits, places, from, to) => {
        const write = (n, locale) => `${framing[locale]} ${(n / 10 ** places).toLocaleString(locale)}`;
        expect(check(write(digits, from), write(digits, to), to)).toEqual([]);
        expect(check(write(digits, from), write(digits + 1, to), to)).toHaveLength(1);
      }),
    );
  });

  it("compares dates by value between any two notations", () => {
    fc.assert(
      fc.property(fc.nat(20_000), language, language, fc.constantFrom("long", "medium"), (day, from, to, dateStyle) => {
        const write = (n, locale) =>
          new Date(n * 864e5).toLocaleDateString(locale, { dateStyle, timeZone: "UTC", calendar: "gregory" });
        expect(check(write(day, from), write(day, to), to)).toEqual([]);
        expect(check(write(day, from), write(day + 1, to), to)).not.toEqual([]);
      }),
    );
  });

  it("finds nothing in any text that is its own source", () => {
    const piece = fc.constantFrom(
      ...["1", "12", "000", "2024", "۵", "½", ".", ",", ":", "-", "/", " ", " ", " ", "%", "$", '"', "'", "«", "…"],
      ...["May", "March", "pm", "Uhr", "million", "k", "twenty", "one", "hundred", "and", "to", "https://a.example"],
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
        const text = `The sum is ${pieces.join("")}`;
        expect(check(text, text)).toEqual([]);
      }),
      { numRuns: 2000 },
    );
  });
});
