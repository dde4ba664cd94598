import { anyOf } from "../platform/patterns.js";
import { sha256 } from "../platform/text.js";
import { isSmallWord } from "./small-words.js";

const MAX_CHARACTERS = 64;
const MAX_BYTES = 120;
/** A shorter clause, such as "Update:", does not tell one post from another. */
const MIN_CLAUSE_BYTES = 20;
/** No slug reaches further into its title than this. */
const MAX_TITLE_CHARACTERS = 400;

/** Latin letters that are not a plain letter with an accent. */
const LETTERS: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i" };
const GERMAN_LETTERS: Record<string, string> = { ...LETTERS, ä: "ae", ö: "oe", ü: "ue" };
const SPELLED_LETTER = new RegExp(`[${Object.keys(GERMAN_LETTERS).join("")}]`, "g");

/** These are dropped, since a hyphen in their place would split a word. */
const INSIDE_A_WORD = anyOf(
  [
    /['’]/u, // apostrophes
    /\u00ad/u, // the soft hyphen
    /\u0640/u, // the stroke that stretches an Arabic word
    /[\u064b-\u0652]/u, // Arabic vowel signs
    /\p{Variation_Selector}/u,
  ],
  "gu",
);
const LATIN_LETTER_WITH_ACCENTS = /([a-z])\p{M}+/gu;
const WORD = /[\p{L}\p{N}_][\p{L}\p{N}\p{M}_]*/gu;
const FIGURE = /^\p{N}/u;
const YEAR = /^(?:19|20)\d\d$/;
/** What follows "twenty" in "twenty-five", "10" in "10–15" or "5" in "5:30". */
const REST_OF_COMPOUND = /^(?:-\p{L}|[-–:/]\p{N})/u;
/** A colon, comma, dash or bracket, perhaps after a percent sign or a closing quotation mark. */
const CLAUSE_BREAK = /^[%"”“»)]? ?(?:[:,;?!،؛؟、。—(|]|[-–] )/u;
/** Windows allows no file or folder with these names. */
const DEVICE_NAME = /^(con|prn|aux|nul|(com|lpt)\d)$/;

/** Lower-case words joined by hyphens; may be empty. It leaves any slug from `slugify` as it is. */
export function hyphenate(text: string): string {
  const words = text.toLowerCase().match(WORD) ?? [];
  return words.join("-").normalize();
}

function withPlainLetters(title: string, language: string): string {
  const isGerman = /^de(-|$)/.test(language);
  const spellings = isGerman ? GERMAN_LETTERS : LETTERS;
  return title
    .normalize("NFKC")
    .toLowerCase()
    .replace(SPELLED_LETTER, (letter) => spellings[letter] ?? letter)
    .replace(INSIDE_A_WORD, "")
    .normalize("NFD")
    .replace(LATIN_LETTER_WITH_ACCENTS, "$1");
}

/** Cuts a slug to the limits, at the end of a word if it has more than one. */
function shortened(slug: string): string {
  const characters = [...slug].slice(0, MAX_CHARACTERS);
  while (Buffer.byteLength(characters.join("")) > MAX_BYTES) characters.pop();
  const cut = characters.join("");
  const endsWithWholeWord = cut === slug || slug[cut.length] === "-";
  return endsWithWholeWord ? cut : cut.replace(/-[^-]*$/, "");
}

const wholeSlug = (text: string, language: string): string =>
  hyphenate(withPlainLetters(text, language).replaceAll("_", " "));

const fits = (slug: string): boolean => shortened(slug) === slug;

/** Whether a title may stop after `word`, when `rest` is left out. */
function isSensibleEnd(word: string, rest: string): boolean {
  if (isSmallWord(word.toLowerCase()) || REST_OF_COMPOUND.test(rest)) return false;
  // The next word may belong to a figure, as in "5 million".
  return !FIGURE.test(word) || YEAR.test(word) || CLAUSE_BREAK.test(rest);
}

/** The longest start of a title that fits and ends sensibly, best at the end of a clause. Undefined if none does. */
function sensibleStart(title: string, language: string): string | undefined {
  let lastWordEnd: string | undefined;
  let lastClauseEnd: string | undefined;
  // This also finds the words of scripts without spaces.
  const segments = new Intl.Segmenter("en", { granularity: "word" }).segment(title.slice(0, MAX_TITLE_CHARACTERS));
  for (const { segment: word, index, isWordLike } of segments) {
    const end = index + word.length;
    const slug = wholeSlug(title.slice(0, end), language);
    if (!fits(slug)) break;
    const rest = title.slice(end);
    if (!isWordLike || !isSensibleEnd(word, rest)) continue;
    lastWordEnd = slug;
    if (CLAUSE_BREAK.test(rest) && Buffer.byteLength(slug) >= MIN_CLAUSE_BYTES) lastClauseEnd = slug;
  }
  return lastClauseEnd ?? lastWordEnd;
}

function asFileName(slug: string): string {
  if (!slug) return "post";
  return DEVICE_NAME.test(slug) ? `${slug}-post` : slug;
}

/** Latin letters become ASCII. Other scripts stay, since their readers read them better than any transliteration. */
export function slugify(title: string, language: string): string {
  const slug = wholeSlug(title, language);
  if (fits(slug)) return asFileName(slug);
  return asFileName(sensibleStart(title.normalize("NFKC"), language) || shortened(slug));
}

function makeTagSlug(tag: string, language: string): string {
  const spelledOut = tag.replaceAll("+", " plus ").replace(/(?<=\S)#/g, " sharp ");
  const hasWords = hyphenate(spelledOut) !== "";
  // A tag without words, such as an emoji, still needs an address of its own.
  if (!hasWords) return sha256(tag).slice(0, 8);
  // A tag's address is worked out anew at each build, so the way it is cut must never change.
  return asFileName(shortened(wholeSlug(spelledOut, language)));
}

/** A build asks for the same few tags thousands of times. */
const knownTagSlugs = new Map<string, string>();

/** The address that a tag has, unless an older tag has it. */
export function tagSlug(tag: string, language: string): string {
  const key = `${language} ${tag}`;
  let slug = knownTagSlugs.get(key);
  if (!slug) {
    slug = makeTagSlug(tag, language);
    knownTagSlugs.set(key, slug);
  }
  return slug;
}

const knownTagKeys = new Map<string, string>();

/** Persian letters for those that an Arabic keyboard types in their place. */
export const withPersianLetters = (text: string): string => text.replace(/[يى]/g, "ی").replaceAll("ك", "ک");

function makeTagKey(tag: string): string {
  const key = withPersianLetters(tag.normalize("NFKC").toLowerCase())
    .replace(INSIDE_A_WORD, "")
    .replace(/^#(?=\p{L})/u, "")
    .replace(/[\s_\u200c-]+/g, " ")
    .trim();
  return key || tag;
}

/** Tags with one key are one tag, such as "Open source" and "open-source". Maße and Masse are two, as are .NET and net. */
export function tagKey(tag: string): string {
  const key = knownTagKeys.get(tag) ?? makeTagKey(tag);
  knownTagKeys.set(tag, key);
  return key;
}
