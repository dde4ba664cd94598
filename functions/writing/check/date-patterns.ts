import { oneOf } from "../../platform/patterns.js";
import { NUMBER_START, optional, RANGE_JOINER, sequence, WORD_END, WORD_START } from "./pattern-parts.js";
import { anyWordIn, MONTHS } from "./vocabulary.js";

const NO_MORE_DIGITS = "(?!\\d)";
const YEAR = "(?<year>[12]\\d{3})(?!\\d|[.,]\\d)";

// Dates in digits alone. Where the order is open, as in 3/4/2024, the groups are named as if the day came first.

const DAY = "(?<day>\\d\\d?)";
const MONTH = "(?<month>\\d\\d?)";
const SAME_SEPARATOR = "\\k<separator>";

/** 2024-03-05, 2024/3/5, or the start of 2024-03-05T10:00 */
const ISO_DATE = sequence(
  NUMBER_START,
  `${YEAR}(?<separator>[-/])${MONTH}${SAME_SEPARATOR}${DAY}${NO_MORE_DIGITS}`,
  optional("T(?=\\d)"),
);
/** 2024年3月5, 2024.3.5 */
const EAST_ASIAN_DATE = sequence(NUMBER_START, `(?<year>\\d{4})[年.]${MONTH}[月.]${DAY}${NO_MORE_DIGITS}`);
/** 05.03.2024, 3/25/2024, 5-3-2024 */
const YEAR_LAST_DATE = sequence(NUMBER_START, `${DAY}(?<separator>[-/.])${MONTH}${SAME_SEPARATOR}${YEAR}`);
/** 5. 3. 2024 */
const SPACED_DATE = sequence(NUMBER_START, `${DAY}\\. ${MONTH}\\. ${YEAR}`);
/** 5/3/24, 5.03.24. With dots the month needs two digits, since 5.3.24 may be a version. */
const SHORT_YEAR_DATE = sequence(
  NUMBER_START,
  `${DAY}(?<separator>/|\\.(?=\\d\\d\\.))${MONTH}${SAME_SEPARATOR}`,
  "(?<shortYear>\\d\\d)(?!\\d|[./]\\d)",
);
/** am 5.3. */
const GERMAN_DATE_WITHOUT_YEAR = sequence(
  NUMBER_START,
  `(?<=${WORD_START}(?:am|vom|zum|bis|ab|dem|den) )`,
  `${DAY}\\.${MONTH}\\.${NO_MORE_DIGITS}`,
);

/** In the order in which they are tried. */
export const NUMERIC_DATES = [
  ISO_DATE,
  EAST_ASIAN_DATE,
  YEAR_LAST_DATE,
  SPACED_DATE,
  SHORT_YEAR_DATE,
  GERMAN_DATE_WITHOUT_YEAR,
];

/** "3.4.", "3.04" and "4/3" may be dates or plain numbers. */
const DATE_OR_NUMBERS = sequence(
  NUMBER_START,
  DAY,
  oneOf("\\.(?=\\d\\d?\\.|\\d\\d(?!\\d))", "(?<separator>/)"),
  MONTH,
  NO_MORE_DIGITS,
);

/** "1.1.27" may be a date or a version. */
const DATE_OR_VERSION = sequence(NUMBER_START, `${DAY}\\.${MONTH}\\.(?<shortYear>\\d\\d)(?!\\.?\\d)`);

export const POSSIBLE_DATES = [DATE_OR_NUMBERS, DATE_OR_VERSION];

/** "03/2024" and "2024-03" may be months or plain numbers. */
export const POSSIBLE_MONTH = sequence(
  NUMBER_START,
  oneOf(
    "(?<leadingMonth>0[1-9]|1[0-2])[./](?<trailingYear>\\d{4})",
    "(?<leadingYear>\\d{4})-(?<trailingMonth>0[1-9]|1[0-2])",
  ),
  NO_MORE_DIGITS,
);

// Dates with the name of a month. A range such as "3-5 May" has two days.

const DAY_NUMBER = "3[01]|[12]\\d|0?[1-9]";
/** 5th, 1er, 5-го */
const DAY_ENDING = `(?:st|nd|rd|th|er|-?го|-?е)?${NO_MORE_DIGITS}`;
const FIRST_DAY = `(?<firstDay>${DAY_NUMBER})${DAY_ENDING}`;
const LAST_DAY = `(?<lastDay>${DAY_NUMBER})${DAY_ENDING}`;

const AFTER_ABBREVIATION = `(?<=${WORD_START}(?:\\p{L}{3}|sept|сент|февр|нояб))`;
const NOT_AFTER_MAY = "(?<!ma[yi]|ма[йяе])";
const MONTH_NAME = [
  `${WORD_START}(?<monthName>${anyWordIn(MONTHS)})`,
  optional("ماه| ماه"), // Persian may add the word "month".
  "(?!\\p{L})",
  // The full stop in "Mar." belongs to the name. After a whole name, such as "May", it ends the sentence.
  optional(AFTER_ABBREVIATION, NOT_AFTER_MAY, "\\."),
].join("");

/** " 2024", ", 2024", " of 2024" */
const OPTIONAL_YEAR = optional(",?[ \\n-]", optional("of |de |سال "), YEAR);

/** The number before is a day, and not the start of 5.5, 5:30, 5%, 5 pm or 5kg. */
const NOT_A_QUANTITY = `(?!${oneOf("[.,:]\\d{1,3}(?!\\d)", " ?%", " ?[ap]\\.?m\\b", "\\p{L}")})`;

/** The "May 30" of "May 30 to 2 June". It is taken out first, since "30 to 2 June" alone is two days of June. */
const MONTH_THEN_DAY_OPENING_RANGE = sequence(
  // In "28 May 3 to 5 June", May has its day already.
  `(?<!${WORD_START}\\d\\d?(?:st|nd|rd|th|\\.)? (?:of )?)`,
  `(?<!${WORD_START}(?:in|im|в) )`,
  MONTH_NAME,
  oneOf(" ", "(?<= \\p{L}+)\\n"),
  optional("the "),
  FIRST_DAY,
  `(?=${RANGE_JOINER}(?:${DAY_NUMBER})${DAY_ENDING}\\.?[ \\n-]?(?:of )?${anyWordIn(MONTHS)}${WORD_END})`,
);

/** 5 March, 5th of March 2024, 3. bis 5. Mai */
const DAY_THEN_MONTH = sequence(
  NUMBER_START,
  "(?<!\\p{L})",
  optional(FIRST_DAY, "\\.?", RANGE_JOINER),
  `${LAST_DAY}\\.?[ \\n-]?`,
  optional("of |de "),
  MONTH_NAME,
  // In "room 5 March 12", the month belongs to the day after it.
  `(?! (?:${DAY_NUMBER})${DAY_ENDING}(?![.,:]\\d))`,
  OPTIONAL_YEAR,
);

/** March 5, March the 5th, May 3-5, 2024 */
const MONTH_THEN_DAY = sequence(
  // "In March 12 people came" holds no date.
  `(?<!${WORD_START}(?:in|im|в) )`,
  MONTH_NAME,
  // A line may break here, unless the month stood alone on it, as a heading does.
  oneOf(" ", "(?<= \\p{L}+)\\n"),
  optional("the "),
  FIRST_DAY,
  NOT_A_QUANTITY,
  // A second day that has a month of its own after it is no part of this date.
  optional(RANGE_JOINER, LAST_DAY, NOT_A_QUANTITY, `(?! ${anyWordIn(MONTHS)}${WORD_END})`),
  OPTIONAL_YEAR,
);

/** "5 March 7 pm", which the first pattern leaves because a number follows, and the second because that is no day. */
const DAY_THEN_MONTH_THEN_NUMBER = sequence(NUMBER_START, `${LAST_DAY}\\.? `, MONTH_NAME);

/** In the order in which they are tried. */
export const NAMED_DATES = [MONTH_THEN_DAY_OPENING_RANGE, DAY_THEN_MONTH, MONTH_THEN_DAY, DAY_THEN_MONTH_THEN_NUMBER];

/** March, in May, March 2024 */
export const MONTH_WITHOUT_DAY = sequence(
  `(?<=(?<preposition>${WORD_START}(?:in|im|since|seit|until|bis|ab|в) )?)`,
  MONTH_NAME,
  OPTIONAL_YEAR,
);
