// Amid text that runs from right to left, a browser puts signs and groups of digits in that order too: -3.2 shows as
// 3.2-, and C++ as ++C. Each such run is isolated, so that it shows as it was typed.

import { oneOf } from "../../platform/patterns.js";
import { escapeText, unescapeText } from "./html-text.js";

/** Latin, Arabic and Persian. */
const DIGIT = "[0-9٠-٩۰-۹]";
const ZERO = "[0٠۰]";
const SPACE = "[ \u00a0\u2009\u202f]";
const LATIN = "A-Za-zÀ-ÖØ-öø-ɏ";
const NUMBER = `${DIGIT}+(?:[.,٫٬/]${DIGIT}+)*`;
const PHONE_GROUP = String.raw`(?:\(${DIGIT}{1,5}\)|${DIGIT}{1,8})`;

const FIGURES = oneOf(
  // +98 21 1234 5678, (021) 1234 5678 or 021-12345678
  String.raw`(?:\+${PHONE_GROUP}|\(${DIGIT}{2,5}\)|${ZERO}${DIGIT}{1,4})(?:(?:${SPACE}|-)(?=\(?${DIGIT}{2})${PHONE_GROUP}){1,5}`,
  // 1405-10-14 or 555-123-4567. Two numbers with a hyphen are a range, which does run from the right.
  `${DIGIT}+(?:-${DIGIT}+){2,}`,
  // 1 250 000
  `[-−+±]?${DIGIT}{1,3}(?:${SPACE}${DIGIT}{3})+(?:[.,٫]${DIGIT}+)?`,
  // -3.2
  `[-−+±]${NUMBER}(?:[%٪]|°[CF]?)?`,
);

/** C++, .NET, --force, /etc/hosts, f(x), 3D, @name or https://example.com/a/ */
const LATIN_WORD = String.raw`(?:[.@#$]|--?|[~.]?/)?\d{0,20}[${LATIN}](?:[\w${LATIN}]|[-.:/@?=&%+#~'’]{1,3}(?=[\w${LATIN}]))*(?:\+\+?|[#/%]|\([\w ,.]{0,40}\))?`;
/** The 10 of "10 Downing Street". Before other words, a number belongs to the sentence around them. */
const HOUSE_NUMBER = String.raw`\d{1,5} (?=(?:[A-Z]\w+ ){1,3}(?:St|Street|Road|Rd|Avenue|Ave|Lane|Drive|Way|Square)\b)`;
/** (the language) or "a title". Left out of the run before it, it would show on that run's wrong side. */
const ASIDE_TEXT = String.raw`[\w${LATIN} ,.:;!?'’+#%/-]{1,200}`;
const ASIDE = oneOf(String.raw`\(${ASIDE_TEXT}\)`, `["“]${ASIDE_TEXT}["”]`);
const BETWEEN_WORDS = String.raw`[,:;.!?]?\s(?:[-–—&/] )?`;
/** Words that follow each other are one run. As several, they would be ordered from the right. */
const LATIN_RUN = String.raw`(?:${HOUSE_NUMBER})?${LATIN_WORD}(?:${BETWEEN_WORDS}(?:${LATIN_WORD}|${ASIDE}|\d+(?:[.,-]\d+)*%?))*`;

const RUN = new RegExp(String.raw`(?<![\p{L}\p{N}])(?:${LATIN_RUN}|${FIGURES}(?!\p{N}))`, "gu");
/** A browser gets this right by itself. */
const BETWEEN_LETTERS = new RegExp(`^[${LATIN}](.*[\\w${LATIN}])?$`, "s");

function withRuns(text: string, asRun: (run: string) => string, asRest: (rest: string) => string): string {
  let result = "";
  let done = 0;
  for (const { 0: run, index } of text.matchAll(RUN)) {
    if (BETWEEN_LETTERS.test(run)) continue;
    result += asRest(text.slice(done, index)) + asRun(run);
    done = index + run.length;
  }
  return result + asRest(text.slice(done));
}

const [LEFT_TO_RIGHT_ISOLATE, END_OF_ISOLATE] = ["\u2066", "\u2069"];

/** For where no markup can stand, as in a page's title or a feed's summary. */
export const isolatedText = (text: string): string =>
  withRuns(text, (run) => LEFT_TO_RIGHT_ISOLATE + run + END_OF_ISOLATE, String);

/** Text as HTML. Unlike those characters, an element is not copied along with a phone number. */
export const isolatedHtml = (text: string): string =>
  withRuns(text, (run) => `<bdi dir="ltr">${escapeText(run)}</bdi>`, escapeText);

/** What has a direction of its own, any other tag, or a piece of text. */
const PART = /<(code|pre|bdi)\b.*?<\/\1>|<[^>]*>|([^<]+)/gs;

const ISOLATE = /<bdi dir="ltr">([^<]*)<\/bdi>/g;
const INLINE_TAG = /<\/?(?:a|b|bdi|del|em|i|mark|s|span|strong|u)\b[^>]*>/g;
const HAS_LATIN = new RegExp(`[${LATIN}]`);
const ENDS_IN_LATIN = new RegExp(String.raw`[${LATIN}][\d+#]* ?$`);
const STARTS_IN_LATIN = new RegExp(`^ ?[.@#]?[${LATIN}]`);
/** How far to look for a neighbouring word. A link's address may lie between. */
const REACH = 500;

/**
 * A link or an emphasis may split a Latin phrase, as in Visual <b>C++</b>. An isolate has no direction for its
 * neighbours, so the parts would be ordered from the right. Marks around it make it count as a Latin word.
 */
function withPhrasesJoined(html: string): string {
  const textBetween = (start: number, end: number) => html.slice(Math.max(0, start), end).replace(INLINE_TAG, "");
  return html.replace(ISOLATE, (isolate, run: string, start: number) => {
    const end = start + isolate.length;
    const isInPhrase =
      ENDS_IN_LATIN.test(textBetween(start - REACH, start)) || STARTS_IN_LATIN.test(textBetween(end, end + REACH));
    return isInPhrase && HAS_LATIN.test(run) ? `&lrm;${isolate}&lrm;` : isolate;
  });
}

export const isolatedProse = (html: string): string =>
  withPhrasesJoined(
    html.replace(PART, (part, _element, text?: string) => (text ? isolatedHtml(unescapeText(text)) : part)),
  );

/** Undoes `isolatedText`, `isolatedHtml` and `isolatedProse`. */
export const withoutIsolates = (text: string): string => text.replace(/[\u2066\u2069]|<\/?bdi\b[^>]*>|&lrm;/g, "");
