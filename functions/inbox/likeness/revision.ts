// How much two texts share does not tell a revision from a template that was filled in again: both share nearly all.
// A revision adds, drops and moves words, and replaces a few. A template gets another title or period, and its names
// and figures are replaced throughout.
import { type Head, headOf } from "./head.js";
import { isFigure, pairsIn, without, wordsOf } from "./words.js";

/** The share of the shorter text's word pairs that the other must have too. */
const MIN_SHARED_PAIRS = 0.55;
/** Below this, the shorter text is an extract, or the longer has more that is new than old. */
export const MIN_LENGTH_RATIO = 0.45;
/** A text this short says something else once one word is changed. */
const MIN_WORDS = 8;
const MAX_WORDS_IN_DATE = 3;

/** So many, or that share of the shorter text's, whichever is more. */
type Allowance = [count: number, share: number];

/** How much a revision may replace outside its head. */
const MAY_REPLACE = {
  sameHead: { words: [6, 0.12], figures: [3, 0.34] },
  otherTitle: { words: [4, 0.04], figures: [1, 0.15] },
  // A date or a name that was wrong is put right, and little else with it.
  otherSubject: { words: [2, 0.005], figures: [0, 0] },
} satisfies Record<string, { words: Allowance; figures: Allowance }>;

interface Side {
  words: string[];
  head: Head;
  /** Its words that the other text lacks. */
  own: string[];
}

const hasOwn = ({ own }: Side, words: string[]) => without(words, own).length < words.length;

/** The title's words that the other text has nowhere, and that this one goes on to use: the name of its subject. */
function namesOf(side: Side, other: Side): Set<string> {
  const inOther = new Set(other.words);
  const inBody = new Set(without(side.words, side.head.title));
  return new Set(side.head.title.filter((word) => inBody.has(word) && !inOther.has(word)));
}

/** A wrong date is put right in a word or two. Another period is also named again further down. */
function hasOwnPeriodThroughout({ own, head }: Side): boolean {
  const period = new Set(head.period);
  return own.filter((word) => period.has(word)).length > MAX_WORDS_IN_DATE;
}

function changeOfHead(a: Side, b: Side): keyof typeof MAY_REPLACE {
  if (hasOwn(a, a.head.period) && hasOwn(b, b.head.period)) return "otherSubject";
  if (namesOf(a, b).size > 0 && namesOf(b, a).size > 0) return "otherSubject";
  return hasOwn(a, a.head.title) && hasOwn(b, b.head.title) ? "otherTitle" : "sameHead";
}

function ownInBody(side: Side, other: Side): string[] {
  const { title, period } = side.head;
  const names = namesOf(side, other);
  return without(side.own, [...title, ...without(period, title)]).filter((word) => !names.has(word));
}

function shareMostPairs(a: string[], b: string[], minLengthRatio = MIN_LENGTH_RATIO): boolean {
  const [shorter, longer] = a.length <= b.length ? [a, b] : [b, a];
  if (shorter.length < minLengthRatio * longer.length) return false;
  const pairs = pairsIn(shorter);
  const shared = pairs.length - without(pairs, pairsIn(longer)).length;
  return shared >= MIN_SHARED_PAIRS * pairs.length;
}

/** Whether most of the shorter text is in the longer, however much more that has. */
export const isMostlyWithin = (a: string, b: string): boolean => shareMostPairs(wordsOf(a), wordsOf(b), 0);

/** Whether one text is the other, or the other after some editing. The order does not matter. */
export function isRevision(textA: string, textB: string): boolean {
  const wordsA = wordsOf(textA);
  const wordsB = wordsOf(textB);
  if (Math.min(wordsA.length, wordsB.length) < MIN_WORDS) {
    return wordsA.length > 0 && wordsA.join(" ") === wordsB.join(" ");
  }
  if (!shareMostPairs(wordsA, wordsB)) return false;

  const a = { words: wordsA, head: headOf(textA), own: without(wordsA, wordsB) };
  const b = { words: wordsB, head: headOf(textB), own: without(wordsB, wordsA) };
  if (hasOwnPeriodThroughout(a) && hasOwnPeriodThroughout(b)) return false;
  const ownA = ownInBody(a, b);
  const ownB = ownInBody(b, a);

  function isWithin([count, share]: Allowance, counts: (word: string) => boolean): boolean {
    // What only one side has was added or dropped. As much as both have was replaced.
    const replaced = Math.min(ownA.filter(counts).length, ownB.filter(counts).length);
    const all = Math.min(wordsA.filter(counts).length, wordsB.filter(counts).length);
    return replaced <= Math.max(count, share * all);
  }
  const allowed = MAY_REPLACE[changeOfHead(a, b)];
  return isWithin(allowed.words, () => true) && isWithin(allowed.figures, isFigure);
}
