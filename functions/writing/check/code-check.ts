import { type Item, itemsOf, type Part } from "../../content/article-parts.js";
import { oneLine } from "../../platform/text.js";
import type { Finding } from "../contract.js";
import { type DecimalMark, decimalMarkIn, decimalMarkOf } from "./decimal-mark.js";
import { withoutFalseFriends } from "./false-friends.js";
import { figureProblems } from "./figures.js";
import { findingAbout } from "./finding-about.js";
import { inlineCodeProblems, linkProblems, withCodeMasked } from "./marked-words.js";
import { quotationsIn } from "./quotations.js";
import { sureFactsIn } from "./read-facts.js";
import { SourceIndex } from "./source-index.js";
import { narrowedTo } from "./table-cells.js";

export type { Part };

const MAX_CHARACTERS: Partial<Record<Part["kind"], number>> = { title: 200, description: 700, tag: 60 };
/** These only name something, or tell what a picture shows. */
const NEEDS_NO_CITATION: Part["kind"][] = ["heading", "table header", "picture description"];

/** What an article is held against. */
interface Basis {
  passages: string[];
  everyPassage: number[];
  source: SourceIndex;
  language: string | undefined;
  decimalMark: DecimalMark;
  /** The addresses of the site's posts that it may link to. */
  earlierPosts: string[];
}

/**
 * Finds citations that do not exist, and figures, dates, times, links, code and quotations that the cited passages
 * lack. `language` is the article's. Without it, the article's own words tell how it writes numbers.
 */
export function checkInCode(passages: string[], parts: Part[], language?: string, earlierPosts: string[] = []) {
  const items = itemsOf(parts);
  const wholeText = items.map(({ sentence }) => sentence.text).join("\n");
  const basis: Basis = {
    passages,
    everyPassage: passages.map((_, index) => index + 1),
    source: new SourceIndex(passages, language),
    language,
    decimalMark: language ? decimalMarkOf(language) : decimalMarkIn(wholeText),
    earlierPosts,
  };
  const findings: Finding[] = [];
  for (const part of parts) {
    const own = items.splice(0, part.sentences.length).map((item) => withCitations(item, basis));
    for (const item of own) {
      for (const problem of new Set(problemsOf(item, basis))) findings.push(findingAbout(item, problem));
    }
    if (isProse(part)) findings.push(...misquotations(own, part.kind, basis.source));
  }
  return findings;
}

/** Code is copied from the source, and a description tells what the judge sees in a picture. */
const isProse = ({ kind }: Pick<Part, "kind">) => kind !== "code" && kind !== "picture description";

/** A tag has no citations of its own, so it is compared with the whole source. */
const withCitations = (item: Item, { everyPassage }: Basis): Item =>
  item.kind === "tag" ? { ...item, sentence: { ...item.sentence, cites: everyPassage } } : item;

function problemsOf(item: Item, basis: Basis): string[] {
  const { sentence } = item;
  const { source } = basis;
  if (!isProse(item)) return formProblems(item, source);
  const inOwnLanguage = { ...sentence, text: withoutFalseFriends(sentence.text, basis.language) };
  const figures = figureProblems(inOwnLanguage, basis.decimalMark, source);
  return [
    ...formProblems(item, source),
    ...(figures.length > 0 ? figures : misplacedCellProblems({ ...item, sentence: inOwnLanguage }, basis)),
    ...inlineCodeProblems(sentence, basis.passages),
    ...linkProblems(sentence, source, basis.everyPassage, basis.earlierPosts),
  ];
}

function formProblems({ kind, sentence: { text, cites } }: Item, source: SourceIndex): string[] {
  const missingPassages = cites.filter((number) => !source.hasPassage(number));
  const problems = missingPassages.map((number) => `There is no passage ${number}.`);
  if (cites.length === 0 && !NEEDS_NO_CITATION.includes(kind)) problems.push("It cites no passage.");
  if (text.length > (MAX_CHARACTERS[kind] ?? Infinity)) problems.push(`It is too long for a ${kind}.`);
  if (kind === "code" && text.trim() === "") problems.push(`Passage ${cites[0]} has no such lines of code.`);
  return problems;
}

/** A cell may add a figure from another column to its own. So it fails only if none of its figures is in its place. */
function misplacedCellProblems({ cell, sentence }: Item, { passages, language, decimalMark }: Basis): string[] {
  if (!cell?.row || sentence.respelt) return [];
  const { row, column } = cell;
  const facts = sureFactsIn(sentence.text, decimalMark);
  if (facts.length === 0) return [];
  const narrowed = passages.map((text, index) =>
    sentence.cites.includes(index + 1) ? narrowedTo(text, row, column) : text,
  );
  const isMisplaced = new SourceIndex(narrowed, language).unbacked(facts, sentence.cites).length === facts.length;
  return isMisplaced ? ["The source's table has another value in this row and column."] : [];
}

/** A quotation may run over several sentences. It is then looked for in all the passages that they cite. */
function misquotations(items: Item[], kind: Part["kind"], source: SourceIndex): Finding[] {
  const paragraph = items.map(({ sentence }) => sentence.text).join(" ");
  const withoutCode = items.map(({ sentence }) => withCodeMasked(sentence)).join(" ");
  const quotations = kind === "quotation" ? [{ quotation: paragraph, start: 0 }] : quotationsIn(withoutCode);
  return quotations.flatMap(({ quotation: { length }, start }) => {
    const quotation = paragraph.slice(start, start + length);
    const quoting = itemsBetween(items, start, start + length);
    const cites = quoting.flatMap(({ sentence }) => sentence.cites);
    if (source.hasQuotation(quotation, cites)) return [];
    const problem = `The cited passages do not have the quotation ${oneLine(quotation, 200)} word for word.`;
    return quoting.map((item) => findingAbout(item, problem));
  });
}

/** The items that lie at least partly between two offsets, when their texts are joined by spaces. */
function itemsBetween(items: Item[], start: number, end: number): Item[] {
  const overlapping: Item[] = [];
  let itemStart = 0;
  for (const item of items) {
    const nextStart = itemStart + item.sentence.text.length + 1;
    if (itemStart < end && nextStart > start) overlapping.push(item);
    itemStart = nextStart;
  }
  return overlapping;
}
