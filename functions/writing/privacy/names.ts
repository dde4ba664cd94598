import type { Settings } from "../../platform/settings.js";
import type { Match } from "./finding.js";
import { FoldedText, folded, wordsIn } from "./folded-text.js";

/** A name that must not be published. A person's given name and surname each count on their own too. */
export interface HiddenName {
  name: string;
  isPerson: boolean;
}

const wordSet = (words: string) => new Set(wordsIn(words));

/** No part of a name: "Dr Ruth Okafor" is found as "Ruth Okafor". */
const TITLES = wordSet("the mr mrs ms miss mx dr prof sir herr frau mme sr sra");
const LEGAL_FORMS = wordSet("ltd limited llc llp inc plc corp co gmbh ag kg ug gbr sa sas sarl sl srl bv ооо ао ип");
const AND = wordSet("and und");
/** Parts of a surname that say nothing on their own. */
const PARTICLES = wordSet("van von der den de del la le di da du bin ibn al el and und jr");
/** A name in `privacy.never` with one of these is no person's, so "Harbour Dental" does not forbid "dental". */
const TRADES = wordSet(
  "bakery dental dentists clinic practice surgery hospital pharmacy care health school college university academy " +
    "group holdings partners associates company bank insurance finance law legal solicitors accountants consulting " +
    "computers computing systems software technology technologies tech solutions services digital media design " +
    "studio studios labs energy electric engineering construction builders logistics transport motors garage farm " +
    "foods cafe restaurant hotel shop store stores market centre center club trust council church road street lane " +
    "project projekt sons söhne backerei praxis kanzlei schule boulangerie cabinet clinique panaderia clinica",
);
/** Names that are also words which no article can do without. In lower case and alone, they are taken as words. */
const EVERYDAY_WORDS = wordSet(
  "will may mark bill price page long young day best good case read small little early close hall house north " +
    "south east west white black green brown grey max pat sue rob hope field power love rich",
);

/** The words that a name is known by, without "Dr" or "Ltd". */
function coreOf(name: string): string[] {
  const words = wordsIn(name);
  const core = words.filter((word) => !TITLES.has(word) && !LEGAL_FORMS.has(word) && !AND.has(word));
  return core.length > 0 ? core : words;
}

/** The parts of a person's name that count on their own. Initials do not. */
function partsOf({ name, isPerson }: HiddenName): string[][] {
  if (!isPerson) return [];
  const parts = name.split(/[\s,]+/).flatMap((part) => [part, ...(part.includes("-") ? part.split("-") : [])]);
  return parts.map(wordsIn).filter((words) => {
    const part = words.join("");
    return part.length > 1 && !TITLES.has(part) && !PARTICLES.has(part);
  });
}

/** An entry of `privacy.never` does not say what it is, so a few capitalised words are taken for a person. */
function surnameIn(entry: string): string | undefined {
  const words = entry.split(/\s+/).filter((word) => !TITLES.has(folded(word).replace(".", "")));
  const isOrganisation = wordsIn(entry).some((word) => LEGAL_FORMS.has(word) || TRADES.has(word));
  const isCapitalised = words.every((word) => /^[\p{Lu}\p{Lo}]/u.test(word) || PARTICLES.has(word));
  const isPerson = words.length > 1 && words.length <= 4 && isCapitalised && !isOrganisation && !/\d/.test(entry);
  if (!isPerson) return undefined;
  // "Okafor, Ruth" names the surname first.
  return entry.includes(",") ? words[0] : words.at(-1);
}

const isLowerCaseWord = (written: string) => /^\p{Ll}+$/u.test(written);

/** "the price" does not name Ms Price, nor "wu" Mr Wu. "Price" might. */
function isOrdinaryWord(words: string[], written: string): boolean {
  const word = words.join("");
  return isLowerCaseWord(written) && (word.length <= 2 || EVERYDAY_WORDS.has(word));
}

/** Who may be named although they are no public figure. */
export const allowedNames = ({ site, privacy }: Settings): string[] => [
  site.title,
  ...(site.author ? [site.author] : []),
  ...privacy.public,
];

export interface NameRules {
  /** What the writer withheld. */
  withheld: HiddenName[];
  /** `privacy.never`. */
  never: string[];
  /** The site's author, and `privacy.public`. They outrank the writer, but not `never`. */
  allowed: string[];
}

/** One thing to look for. */
interface Wanted {
  words: string[];
  kind: string;
  /** `forbidden` holds whatever else is listed. A part alone may be someone else's name, or an ordinary word. */
  rank: "forbidden" | "name" | "part";
  isPerson?: boolean;
}

/** People note who it is: "Anna Example (client)", "Anna Example - accountant". Either half may be the name. */
function namesIn(entry: string): string[] {
  const [name, ...notes] = entry.split(/ [-–—] |[()]/).map((part) => part.trim());
  return [name || entry, ...notes.filter((note) => /^\p{Lu}\S* +\p{Lu}/u.test(note))];
}

function wantedBy({ withheld, never: entries, allowed }: NameRules): Wanted[] {
  const never = entries.flatMap(namesIn);
  const allowedCores = new Set(allowed.map((name) => coreOf(name).join(" ")));
  const hidden = withheld.filter(({ name }) => !allowedCores.has(coreOf(name).join(" ")));
  const surnames = never.flatMap((entry) => surnameIn(entry) ?? []);
  const part = (words: string[], of: string): Wanted => ({
    words,
    kind: `a part of ${of}`,
    rank: "part",
    isPerson: true,
  });
  return [
    ...never.map((entry): Wanted => ({ words: coreOf(entry), kind: "a word from privacy.never", rank: "forbidden" })),
    ...hidden.map(
      ({ name, isPerson }): Wanted => ({ words: coreOf(name), kind: "a withheld name", rank: "name", isPerson }),
    ),
    ...surnames.map((surname) => part(wordsIn(surname), "a name in privacy.never")),
    ...hidden.flatMap(partsOf).map((words) => part(words, "a withheld name")),
  ];
}

/** Where a text holds a name that it must not, whatever its case, accents or ending. */
export function findNames(text: string, rules: NameRules): Match[] {
  const wanted = wantedBy(rules);
  if (wanted.length === 0) return [];
  const searched = new FoldedText(text);
  // The author Sam Okafor may be named although Ruth Okafor may not.
  const allowedSpans = rules.allowed.flatMap((name) => searched.find(coreOf(name)));
  const isAllowed = (at: number, written: string) =>
    allowedSpans.some((span) => span.at <= at && at + written.length <= span.at + span.written.length);

  const matches = new Map<number, Match>();
  for (const { words, kind, rank, isPerson } of wanted) {
    const inAddresses = EVERYDAY_WORDS.has(words.join("")) ? [] : searched.findInAddresses(words);
    for (const { at, written } of [...searched.find(words), ...inAddresses]) {
      const isExcused =
        rank !== "forbidden" && (isAllowed(at, written) || (isPerson && isOrdinaryWord(words, written)));
      if (isExcused || matches.has(at)) continue;
      // A firm called Harvest is not certainly meant by "harvest".
      const isCertain = rank === "forbidden" || (rank === "name" && !isLowerCaseWord(written));
      matches.set(at, { kind, at, written, value: words.join(" "), isCertain });
    }
  }
  return withoutOverlaps([...matches.values()]);
}

/** The entries of `privacy.never` that a source holds. A model is told of no others. */
export function neverIn(source: string, never: string[]): string[] {
  if (never.length === 0) return [];
  const searched = new FoldedText(source);
  const isHeld = ({ words }: Wanted) => searched.find(words).length > 0;
  return never.filter((entry) => wantedBy({ withheld: [], never: [entry], allowed: [] }).some(isHeld));
}

/** A surname within a whole name is no second finding. */
function withoutOverlaps(matches: Match[]): Match[] {
  let end = 0;
  return matches
    .sort((a, b) => a.at - b.at)
    .filter(({ at, written, isCertain }) => {
      const isInside = at < end;
      end = Math.max(end, at + written.length);
      return isCertain || !isInside;
    });
}
