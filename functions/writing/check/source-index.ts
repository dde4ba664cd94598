import { withoutEscapes } from "../../content/escapes.js";
import { type DecimalMark, decimalMarkIn } from "./decimal-mark.js";
import { dayAsNumber, type Fact, isBackedBy } from "./facts.js";
import { isQuotedFrom, wordsOf } from "./quotations.js";
import { factsIn } from "./read-facts.js";

/** Exported data writes a line break as \n. Before a small letter it is as likely a path, such as C:\new. */
const JSON_LINE_BREAK = /\\n(?!\p{Ll})/gu;
const JSON_CHARACTER = /\\u([\da-f]{4})/gi;
/** The address in [words](address), or a footnote's mark such as [1] or [^1]. A quotation repeats neither. */
const LINK_TARGET_OR_FOOTNOTE = /\]\([^\s()]{1,2000}\)|\[\^?\d{1,3}\]/g;
const LANGUAGE_WITH_KNOWN_MONTHS = /^(?:en|de|ru|fa)\b/;

/** A passage is Markdown, but the article that it is compared with is plain text. */
export const unescaped = (passage: string): string =>
  withoutEscapes(passage)
    .replace(JSON_LINE_BREAK, "\n")
    .replace(JSON_CHARACTER, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    .replaceAll("&amp;", "&");

/** Answers what the passages of a source hold. A passage is read only if it is cited, and only once. */
export class SourceIndex {
  readonly decimalMark: DecimalMark;
  /** In a language whose months are unknown here, the day in an article's date is read as a plain number. */
  readonly daysBackNumbers: boolean;
  private readonly keysByPassage = new Map<string, Set<string>>();
  private readonly wordsByPassage = new Map<string, string>();

  constructor(
    private readonly passages: string[],
    articleLanguage: string | undefined,
  ) {
    this.decimalMark = decimalMarkIn(passages.join("\n"));
    this.daysBackNumbers = articleLanguage ? !LANGUAGE_WITH_KNOWN_MONTHS.test(articleLanguage) : false;
  }

  hasPassage(number: number): boolean {
    return this.passages[number - 1] !== undefined;
  }

  /** Those of `facts` that the cited passages do not back. */
  unbacked(facts: Fact[], cites: number[]): Fact[] {
    if (facts.length === 0) return [];
    const keySets = this.cited(cites).map((passage) => this.keysOf(passage));
    const isGiven = (key: string) => keySets.some((keys) => keys.has(key));
    return facts.filter((fact) => !isBackedBy(fact, isGiven));
  }

  /** The cited passages as plain text. */
  textsOf(cites: number[]): string[] {
    return this.cited(cites).map(unescaped);
  }

  hasQuotation(quotation: string, cites: number[]): boolean {
    const words = this.cited(cites).map((passage) => this.quotableWordsOf(passage));
    return isQuotedFrom(quotation, ` ${words.join(" ")} `);
  }

  /** The cited passages that exist, in the order of the source, since a quotation may run from one into the next. */
  private cited(cites: number[]): string[] {
    const numbers = [...new Set(cites)].sort((a, b) => a - b);
    return numbers.flatMap((number) => this.passages[number - 1] ?? []);
  }

  private keysOf(passage: string): Set<string> {
    let keys = this.keysByPassage.get(passage);
    if (!keys) {
      const given = factsIn(unescaped(passage), "source", this.decimalMark).flatMap((fact) => fact.gives);
      keys = new Set(this.daysBackNumbers ? [...given, ...given.map(dayAsNumber)] : given);
      this.keysByPassage.set(passage, keys);
    }
    return keys;
  }

  private quotableWordsOf(passage: string): string {
    let words = this.wordsByPassage.get(passage);
    if (words === undefined) {
      words = wordsOf(unescaped(passage).replace(LINK_TARGET_OR_FOOTNOTE, "")).trim();
      this.wordsByPassage.set(passage, words);
    }
    return words;
  }
}
