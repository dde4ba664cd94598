// The words that the code check knows, in English, German, Russian and Persian.

import { oneOf } from "../../platform/patterns.js";

/** Each row is a meaning and a regular expression for its words, in lower case and with no capturing group. */
type WordTable<Meaning> = [meaning: Meaning, words: string][];

/** Words for the numbers below a thousand. */
// biome-ignore format: a table
const CARDINALS: WordTable<number> = [
  [0, "zero|null|н[оу]л[ьяюе]|صفر"],
  [0.5, "half|einhalb|halb(?:e[mnrs]?)?|hälfte|половин[аыуе]|نیم|نصف"],
  [1, "one|once|single|eins|ein(?:e[mnrs]?)?|один|одн(?:[аоу]|ого|ой|ому?|им)|یک"],
  [1.5, "anderthalb|полтор[аы]|полутора"],
  [2, "two|zwei|дв(?:а|е|ух|ум|умя|ое)|دو"],
  [3, "three|drei|тр(?:и|ех|ем|емя|ое)|سه"],
  [4, "four|vier|четыр(?:е|ех|ем|ьмя)|четверо|چهار"],
  [5, "five|fünf|пят(?:ь|и|ью|еро)|پنج"],
  [6, "six|sechs|шест(?:ь|и|ью)|شش"],
  [7, "seven|sieben|сем[ьи]|هفت"],
  [8, "eight|acht|восемь|восьми|هشت"],
  [9, "nine|neun|девят(?:ь|и|ью)|نه"],
  [10, "ten|zehn|десят(?:ь|и|ью)|ده"],
  [11, "eleven|elf|одиннадцат[ьи]|یازده"],
  [12, "twelve|zwölf|двенадцат[ьи]|دوازده"],
  [13, "thirteen|dreizehn|тринадцат[ьи]|سیزده"],
  [14, "fourteen|vierzehn|четырнадцат[ьи]|چهارده"],
  [15, "fifteen|fünfzehn|пятнадцат[ьи]|پانزده"],
  [16, "sixteen|sechzehn|шестнадцат[ьи]|شانزده"],
  [17, "seventeen|siebzehn|семнадцат[ьи]|هفده"],
  [18, "eighteen|achtzehn|восемнадцат[ьи]|هجده|هیجده"],
  [19, "nineteen|neunzehn|девятнадцат[ьи]|نوزده"],
  [20, "twenty|zwanzig|двадцат[ьи]|بیست"],
  [30, "thirty|drei(?:ß|ss)ig|тридцат[ьи]|سی"],
  [40, "forty|vierzig|сорока?|چهل"],
  [50, "fifty|fünfzig|пятьдесят|пятидесяти|پنجاه"],
  [60, "sixty|sechzig|шестьдесят|шестидесяти|شصت"],
  [70, "seventy|siebzig|семьдесят|семидесяти|هفتاد"],
  [80, "eighty|achtzig|восемьдесят|восьмидесяти|هشتاد"],
  [90, "ninety|neunzig|девяност[оа]|نود"],
  [100, "hundred|hundert|ст[оа]|صد|یکصد"],
  [200, "двести|двухсот|دویست"],
  [300, "триста|трехсот|سیصد"],
  [400, "четыреста|четырехсот|چهارصد"],
  [500, "пятьсот|пятисот|پانصد"],
  [600, "шестьсот|шестисот|ششصد"],
  [700, "семьсот|семисот|هفتصد"],
  [800, "восемьсот|восьмисот|هشتصد"],
  [900, "девятьсот|девятисот|نهصد"],
];

/** The endings of an adjective, which an ordinal has too. */
const DE_ENDING = "e[mnrs]?";
const RU_ENDING = "(?:ый|ой|ая|ое|ого|ому?|ую|ые|ых|ым)";

/** Irregular ordinals such as "first", and words such as "pair" that only imply a number. */
// biome-ignore format: a table
export const IMPLIED_NUMBERS: WordTable<number> = [
  [1, `first|erst${DE_ENDING}|перв${RU_ENDING}|اول|اولین|نخست|نخستین`],
  [2, `second|twice|both|couple|pair|doubled?|duo|twins?|beid${DE_ENDING}|doppelt|втор${RU_ENDING}|оба|обе|дважды|вдвое`],
  [3, `third|thrice|tripled?|trio|triplets|dritt${DE_ENDING}|трет(?:ий|ь(?:я|е|его|ему?|ей|ю))|трижды|втрое|سوم|سومین`],
  [4, `четверт${RU_ENDING}`],
  [5, "fifth"],
  [7, `siebt${DE_ENDING}|седьм${RU_ENDING}`],
  [8, `eighth|acht${DE_ENDING}|восьм${RU_ENDING}`],
  [9, "ninth"],
  [10, "decade|jahrzehnt"],
  [12, "twelfth"],
  [100, "century|jahrhundert"],
];

/** How to turn a regular ordinal, or a word like it, back into its cardinal. */
export const ORDINAL_ENDINGS: [ending: RegExp, cardinalEnding: string][] = [
  [/ieth$/, "y"], // twentieth
  [/th$/, ""], // sixth
  // vierte, zwanzigste, dreimal, zehnfach, zweitägig
  [new RegExp(`(?:s?t${DE_ENDING}|mal|fach(?:${DE_ENDING})?|(?:jähr|täg|stünd|köpf)ig(?:${DE_ENDING})?)$`), ""],
  [new RegExp(`(?<=т)${RU_ENDING}$`), "ь"], // пятый
  [/ا?م(?:ین)?$/, ""], // پنجم
];

/** Words that multiply the number before them. */
// biome-ignore format: a table
export const SCALES: WordTable<number> = [
  [12, "dozen|dutzend"],
  [1e3, "thousands?|tausend|tsd|тысяч(?:[аиуе]|ами|ей)?|тыс|هزار|千"],
  [1e4, "万"],
  [1e5, "lakhs?"],
  [1e7, "crores?"],
  [1e6, "millions?|millionen|mio|mln|mn|миллион(?:а|ов|ам|ами)?|млн|میلیون"],
  [1e8, "億|亿"],
  [1e9, "billions?|bn|milliarden?|milliards?|mrd|миллиард(?:а|ов|ам|ами)?|млрд|میلیارد"],
  [1e12, "trillions?|tn|billionen|триллион(?:а|ов)?|трлн|تریلیون"],
];

export const PERCENT = "%|per ?cent(?:age)?|pct|prozent\\p{L}{0,8}|процент\\p{L}{0,4}|درصدی?";

/** Each currency's sign, then its other names. */
export const CURRENCIES: WordTable<string> = [
  ["$", "\\$|usd|(?:us[- ])?dollars?|доллар\\p{L}{0,3}|دلار"],
  ["€", "€|eur|euros?|евро|یورو"],
  ["£", "£|gbp|pounds? sterling"],
  ["₽", "₽|руб(?:л\\p{L}{1,3})?|ro?ubles?|rubel"],
  ["¥", "¥|jpy|yen|yuan"],
  ["₹", "₹|inr|rupees?"],
  ["chf", "chf|franken|(?:swiss )?francs?"],
];

/** Units that are told apart: 5 kg is backed by 5 kg, or by a 5 with no unit from this list, but not by 5 tonnes. */
export const UNITS: WordTable<string> = [
  ...CURRENCIES,
  ["mg", "mg|milligramm?s?|мг"],
  ["g", "g|gramm?s?|грамм\\p{L}{0,2}|گرم"],
  ["kg", "kg|kilo(?:gramm?)?s?|кг|килограмм\\p{L}{0,2}|کیلوگرم"],
  ["t", "tonnen?|tonnes|tons?|тонн\\p{L}?"],
  ["mm", "mm|millimet(?:er|re)[sn]?|мм"],
  ["cm", "cm|[cz]entimet(?:er|re)[sn]?|см"],
  ["km", "km|kilomet(?:er|re)[sn]?|км|километр\\p{L}{0,2}|کیلومتر"],
  ["mile", "miles?|meilen?"],
  ["ml", "ml|millilit(?:er|re)[sn]?|мл"],
  ["l", "lit(?:er|re)[sn]?|литр\\p{L}{0,2}|لیتر"],
  ["°c", "° ?c|(?:degrees|grad) celsius"],
  ["°f", "° ?f|(?:degrees|grad) fahrenheit"],
  ["minute", "minute[sn]?|минут\\p{L}?|دقیقه"],
  ["hour", "hours?|stunden?"],
  ["days", "days?|tag(?:en?)?|дн(?:я|ей)|روز"],
  ["week", "weeks?|wochen?|недел\\p{L}{1,2}|هفته"],
  ["months", "months?|monat(?:en?)?|месяц\\p{L}{0,2}"],
  ["year", "years?|jahr(?:en?)?|лет"],
];

/** From January on, with the French and Spanish names too. */
const GREGORIAN_MONTHS = [
  "jan(?:uary?)?|jänner|январ[ьяе]|янв|ژانویه|janvier|enero",
  "feb(?:ruary?)?|феврал[ьяе]|февр?|فوریه|février|febrero",
  "mar(?:ch)?|märz?|mrz|март[ае]?|мар|مارس|mars|marzo",
  "apr(?:il)?|апрел[ьяе]|апр|آوریل|avril|abril",
  "ma[yi]|ма[йяе]|مه|می|mayo",
  "jun[ei]?|июн[ьяе]?|ژوئن|juin|junio",
  "jul[yi]?|июл[ьяе]?|ژوئیه|جولای|juillet|julio",
  "aug(?:ust)?|август[ае]?|авг|اوت|آگوست|août|agosto",
  "sep(?:t|tember)?|сентябр[ьяе]|сент?|سپتامبر|septembre|septiembre",
  "o[ck]t(?:ober)?|октябр[ьяе]|окт|اکتبر|octobre|octubre",
  "nov(?:ember)?|ноябр[ьяе]|нояб?|نوامبر|novembre|noviembre",
  "de[cz](?:ember)?|декабр[ьяе]|дек|دسامبر|décembre|diciembre",
];
const SOLAR_HIJRI_MONTHS = "فروردین اردیبهشت خرداد تیر مرداد شهریور مهر آبان آذر دی بهمن اسفند".split(" ");

/** Dates are never converted between calendars, so the Solar Hijri months are numbered on, from 13 to 24. */
export const SOLAR_HIJRI_OFFSET = GREGORIAN_MONTHS.length;

export const MONTHS: WordTable<number> = [...GREGORIAN_MONTHS, ...SOLAR_HIJRI_MONTHS].map((names, index) => [
  index + 1,
  names,
]);

/** The source of a pattern that matches any word in the table. */
export const anyWordIn = (table: WordTable<unknown>): string => oneOf(...table.map(([, words]) => words));

/** Makes a function that gives the meaning of a word in the table, in upper or lower case. */
export function lookUpIn<Meaning>(table: WordTable<Meaning>): (word: string) => Meaning | undefined {
  // One pattern with a group for each row is faster than a pattern for each row.
  const groups = table.map(([, words]) => `(${words})`);
  const pattern = new RegExp(`^${oneOf(...groups)}$`, "iu");
  return (word) => {
    const match = pattern.exec(word);
    if (!match) return undefined;
    // Groups count from 1, and only the one that matched holds the word.
    const row = match.indexOf(word, 1) - 1;
    return table[row]?.[0];
  };
}

export const cardinalValue = lookUpIn(CARDINALS);
