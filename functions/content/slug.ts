import { sha256 } from "../platform/text.js";

const MAX_CHARACTERS = 64;
const MAX_BYTES = 120;

const GERMAN: Record<string, string> = { ä: "ae", ö: "oe", ü: "ue" };
/** Latin letters that are not a plain letter with a mark. */
const LETTERS: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i" };

/** Lower-case words joined by hyphens; may be empty. It leaves any slug from `slugify` as it is. */
export const hyphenate = (text: string): string =>
  (text.toLowerCase().match(/[\p{L}\p{N}_][\p{L}\p{N}\p{M}_]*/gu) ?? []).join("-").normalize();

/** Latin letters become ASCII. Other scripts stay, since their readers read them better than any transliteration. */
export function slugify(title: string, language: string): string {
  const spellings = /^de(-|$)/.test(language) ? { ...LETTERS, ...GERMAN } : LETTERS;
  const plain = title
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[äöüßæœøłđðþı]/g, (letter) => spellings[letter] ?? letter)
    // Apostrophes, soft hyphens, Arabic vowel signs and variation selectors do not part words.
    .replace(/['’\u00ad\u0640]|[\u064b-\u0652]|\p{Variation_Selector}/gu, "")
    .normalize("NFD")
    .replace(/([a-z])\p{M}+/gu, "$1");
  const whole = hyphenate(plain.replaceAll("_", " "));
  const characters = [...whole].slice(0, MAX_CHARACTERS);
  while (Buffer.byteLength(characters.join("")) > MAX_BYTES) characters.pop();
  const cut = characters.join("");
  const slug = cut === whole || whole[cut.length] === "-" ? cut : cut.replace(/-[^-]*$/, "");
  // Windows keeps these names for devices.
  return /^(con|prn|aux|nul|(com|lpt)\d)$/.test(slug) ? `${slug}-post` : slug || "post";
}

const tagSlugs = new Map<string, string>();

/** Tags with one slug are one tag, such as "Open source" and "open-source". C, C++ and C# are three. */
export function tagSlug(tag: string, language: string): string {
  const key = `${language} ${tag}`;
  let slug = tagSlugs.get(key);
  if (!slug) {
    const spelled = tag.replaceAll("+", " plus ").replace(/(?<=\S)#/g, " sharp ");
    slug = hyphenate(spelled) ? slugify(spelled, language) : sha256(tag).slice(0, 8);
    tagSlugs.set(key, slug);
  }
  return slug;
}
