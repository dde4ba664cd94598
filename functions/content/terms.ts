// Turns text of any script into terms that can be compared, with no list of any language's words.

/** These scripts put no space between words, or join particles to them. */
const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmr}\p{sc=Mymr}`;
const HAS_UNSPACED = new RegExp(`[${UNSPACED}]`, "u");
const RUN_OF_ONE_KIND = new RegExp(`[${UNSPACED}]+|[^${UNSPACED}]+`, "gu");
const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu;
const WEB_ADDRESS = /https?:\/\/\S+/g;
/** Words that agree this far are mostly forms of one word. */
const STEM_LENGTH = 6;
/** Japanese writes its endings and particles in hiragana. */
const SAYS_NOTHING = /^\p{N}+$|\p{sc=Hira}/u;

const WRITTEN_WITHOUT_VOWELS = /[\p{sc=Arab}\p{sc=Hebr}]/u;

const stemOf = (word: string) => (word.length > 3 ? word.replace(/s$/, "").slice(0, STEM_LENGTH) : word);

/** Each two neighbouring characters stand in for a word. */
function pairsIn(run: string): string[] {
  const characters = [...run];
  return characters.length === 1 ? characters : characters.slice(1).map((second, index) => characters[index] + second);
}

function termsOfMixedWord(word: string): string[] {
  const runs = word.match(RUN_OF_ONE_KIND) ?? [];
  return runs.flatMap((run) => (HAS_UNSPACED.test(run) ? pairsIn(run) : stemOf(run)));
}

export function termsIn(text: string): string[] {
  const folded = text.replace(WEB_ADDRESS, " ").normalize("NFKC").toLowerCase();
  const words = folded.match(WORD) ?? [];
  return HAS_UNSPACED.test(folded) ? words.flatMap(termsOfMixedWord) : words.map(stemOf);
}

/** From 0 to 1, how much a term can say of a subject. In every language, the words that say least are short. */
export function substanceOf(term: string): number {
  if (SAYS_NOTHING.test(term)) return 0;
  if (HAS_UNSPACED.test(term)) return term.length > 1 ? 1 : 0;
  const length = term.length + (WRITTEN_WITHOUT_VOWELS.test(term) ? 1 : 0);
  return Math.min(1, Math.max(0, length - 2) / (STEM_LENGTH - 2));
}
