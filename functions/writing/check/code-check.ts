import type { Sentence, TextBlock } from "../../content/article.js";
import { oneLine } from "../../platform/text.js";
import type { Finding } from "../contract.js";
import { decimalMarkIn, decimalMarkOf } from "./decimal-mark.js";
import { figureProblems } from "./figures.js";
import { quotationsIn } from "./quotations.js";
import { SourceIndex } from "./source-index.js";

/** A piece of an article that a reader sees: its title, its description, one tag, or one block of its body. */
export interface Part {
  kind: TextBlock["kind"] | "title" | "description" | "tag";
  sentences: Sentence[];
}

const MAX_CHARACTERS: Partial<Record<Part["kind"], number>> = { title: 200, description: 700, tag: 60 };

/**
 * Finds citations that do not exist, and figures, dates, times, links and quotations that the cited passages lack.
 * `language` is the article's. Without it, the article's own words tell how it writes numbers.
 */
export function checkInCode(passages: string[], parts: Part[], language?: string): Finding[] {
  const source = new SourceIndex(passages, language);
  const decimalMark = language ? decimalMarkOf(language) : decimalMarkIn(textOf(parts));
  const everyPassage = passages.map((_, index) => index + 1);

  return parts.flatMap((part) => {
    // A tag has no citations of its own, so it is compared with the whole source.
    const sentences =
      part.kind === "tag" ? part.sentences.map(({ text }) => ({ text, cites: everyPassage })) : part.sentences;
    const findings = sentences.flatMap((sentence) => {
      const problems = [...formProblems(sentence, part.kind, source), ...figureProblems(sentence, decimalMark, source)];
      return [...new Set(problems)].map((problem) => ({ sentence: sentence.text, problem }));
    });
    return [...findings, ...misquotations(sentences, source)];
  });
}

const textOf = (parts: Part[]): string =>
  parts.flatMap(({ sentences }) => sentences.map(({ text }) => text)).join("\n");

function formProblems({ text, cites }: Sentence, kind: Part["kind"], source: SourceIndex): string[] {
  const missingPassages = cites.filter((number) => !source.hasPassage(number));
  const problems = missingPassages.map((number) => `There is no passage ${number}.`);
  if (cites.length === 0 && kind !== "heading") problems.push("It cites no passage.");
  if (text.length > (MAX_CHARACTERS[kind] ?? Infinity)) problems.push(`It is too long for a ${kind}.`);
  return problems;
}

/** A quotation may run over several sentences. It is then looked for in all the passages that they cite. */
function misquotations(sentences: Sentence[], source: SourceIndex): Finding[] {
  const paragraph = sentences.map(({ text }) => text).join(" ");
  const findings: Finding[] = [];
  for (const { quotation, start } of quotationsIn(paragraph)) {
    const quoting = sentencesBetween(sentences, start, start + quotation.length);
    const cites = quoting.flatMap((sentence) => sentence.cites);
    if (source.hasQuotation(quotation, cites)) continue;
    const problem = `The cited passages do not have the quotation ${oneLine(quotation, 200)} word for word.`;
    findings.push({ sentence: quoting[0]?.text, problem });
  }
  return findings;
}

/** The sentences that lie at least partly between two offsets, when they are joined by spaces. */
function sentencesBetween(sentences: Sentence[], start: number, end: number): Sentence[] {
  const overlapping: Sentence[] = [];
  let sentenceStart = 0;
  for (const sentence of sentences) {
    const nextStart = sentenceStart + sentence.text.length + 1;
    if (sentenceStart < end && nextStart > start) overlapping.push(sentence);
    sentenceStart = nextStart;
  }
  return overlapping;
}
