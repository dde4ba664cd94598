// Tells a hyphen that the layout added at a line's end from one that belongs to the word. A PDF draws both alike.

/** What a document shows about how it writes its words. */
export interface Spelling {
  /** In lower case, without the halves of broken words. Two that a hyphen joins are also here as a pair. */
  words: Set<string>;
  /** Its layout breaks words. Word processors and browsers do not, unless they are asked to. */
  breaksWords: boolean;
}

/** The text without spaces on either side of a line's end. `before` lacks the hyphen. */
interface Break {
  before: string;
  after: string;
}

const listOf = (words: string) => new Set(words.split(/\s+/));

/** English words that mostly take a hyphen after them, and seldom start a longer word. */
const FIRST_IN_COMPOUND = listOf(`well self non ill half cross high low long short full third two three five seven eight
  twenty thirty forty fifty sixty seventy eighty ninety best open real world large small quasi`);
const LAST_IN_COMPOUND = listOf(`based known free friendly related specific driven oriented owned term scale level
  called making facing looking year month week minute old class fashioned defined only`);
/** These are never words of their own. */
const ENDING =
  /^(ings?|[ts]ions?|ments?|ness|ly|ed|ity|ties|ous|[ts]ives?|tures?|[ae]nces?|ers?|ung(en)?|[hk]eit|lich\w*)$/;
/** As in "publicly-trusted" and "privacy-preserving". */
const ADVERB = /^\p{L}{4,}ly$/u;
const PARTICIPLE = /^\p{L}{4,}(ed|ing)$/u;
/** The hyphen of "pre- and post-war" or "Ein- und Ausgang" stands for a word that comes later. */
const CONJUNCTION = /^(and|or|nor|to|und|oder|bis|sowie|bzw\.|och|og|&)$/;

const LONGEST_WORD = 40;
/** Shorter words are also common as syllables: "in", "be", "for". */
const SHORTEST_TELLING_WORD = 4;
/** Real hyphens fall on a line's end by chance. So many times more than chance would give show broken words. */
const TIMES_CHANCE = 3;

const ENDS_IN_HYPHEN = /[\p{L}\p{M}\p{N}%)][-\u2010]$/u;
/** A word after any opening brackets or quotes. No layout breaks off a single letter, as in "e-mail". */
const FIRST_HALF = /^(?:[^\p{L}\p{N}]*|\p{L}+['’–—/(])(\p{L}[\p{L}\p{M}]+)$/u;
/** The rest of a word, and no further part of a compound, address or code. */
const SECOND_HALF = /^(\p{L}[\p{L}\p{M}]+)(?![\p{L}\p{M}\p{N}_@]|[-\u2010.]\p{L})/u;
const WORDS_WITH_HYPHENS = /[\p{L}\p{M}]+(?:[-\u2010][\p{L}\p{M}]+)*/gu;

const lastWordOf = (text: string) => text.trimEnd().slice(-LONGEST_WORD).split(/\s/).at(-1) ?? "";
const firstWordOf = (text: string) => text.trimStart().slice(0, LONGEST_WORD).split(/\s/, 1)[0] ?? "";
const isLowerCase = (text: string) => text !== text.toUpperCase() && text === text.toLowerCase();

function breakBetween(above: string, below: string): Break | undefined {
  const word = lastWordOf(above);
  return ENDS_IN_HYPHEN.test(word) ? { before: word.slice(0, -1), after: firstWordOf(below) } : undefined;
}

/** What the words themselves say about a hyphen. */
function evidenceOn({ before, after }: Break, words: Set<string>): "added" | "real" | "none" {
  const firstHalf = FIRST_HALF.exec(before)?.[1];
  const secondHalf = SECOND_HALF.exec(after)?.[1];
  if (!firstHalf || !secondHalf) return "real";
  const first = firstHalf.toLowerCase();
  const second = secondHalf.toLowerCase();
  if (words.has(`${first}-${second}`)) return "real";
  if (words.has(first + second)) return "added";

  // "Baden-Baden" and "PDF-based"
  const changesCase = !isLowerCase(secondHalf) || !isLowerCase(firstHalf.slice(1));
  if (changesCase || CONJUNCTION.test(after) || CONJUNCTION.test(second)) return "real";
  if (ENDING.test(second)) return "added";
  if (FIRST_IN_COMPOUND.has(first) || LAST_IN_COMPOUND.has(second)) return "real";
  if (ADVERB.test(first) || (first.length > SHORTEST_TELLING_WORD && PARTICIPLE.test(second))) return "real";
  const isWord = (half: string) => half.length >= SHORTEST_TELLING_WORD && words.has(half);
  return isWord(first) && isWord(second) ? "real" : "none";
}

/** The words of a document, each as the parts that its hyphens join. */
function wholeWordsOf(lines: string[], breaks: (Break | undefined)[]): string[][] {
  return lines.flatMap((line, index) => {
    const words = line.toLowerCase().match(WORDS_WITH_HYPHENS) ?? [];
    const whole = words.slice(breaks[index - 1] ? 1 : 0, breaks[index] ? -1 : undefined);
    return whole.map((word) => word.split(/[-\u2010]/));
  });
}

export function spellingOf(lines: string[]): Spelling {
  const breaks = lines.map((line, index) => breakBetween(line, lines[index + 1] ?? ""));
  const wholeWords = wholeWordsOf(lines, breaks);
  const pairs = wholeWords.flatMap((parts) => parts.slice(1).map((part, index) => `${parts[index]}-${part}`));
  const words = new Set([...wholeWords.flat(), ...pairs]);

  const evidence = breaks.map((lineBreak) => lineBreak && evidenceOn(lineBreak, words));
  const added = evidence.filter((kind) => kind === "added").length;
  const unexplained = evidence.filter((kind) => kind === "none").length;
  const byChance = (pairs.length * lines.length) / Math.max(wholeWords.length, 1);
  const areMoreThanChance = added + unexplained >= 1 + TIMES_CHANCE * byChance;
  return { words, breaksWords: areMoreThanChance || (added > 0 && added >= unexplained / TIMES_CHANCE) };
}

/** How a line that ends in a hyphen goes on: as "timetable", as "well-known" or as "pre- and". None for other lines. */
export function hyphenBetween(
  above: string,
  below: string,
  { words, breaksWords }: Spelling,
): "added" | "joining" | "suspended" | undefined {
  const lineBreak = breakBetween(above, below);
  if (!lineBreak) return undefined;
  const evidence = evidenceOn(lineBreak, words);
  if (evidence === "added" || (evidence === "none" && breaksWords)) return "added";
  return CONJUNCTION.test(lineBreak.after) ? "suspended" : "joining";
}
