// The check reads English and German number words in any text. But "four" is an oven in French, and "elf" no number
// in English.

import { cardinalValue } from "./vocabulary.js";

const LATIN_WORD = /\p{sc=Latin}+/gu;

function isFalseFriend(word: string, language: string): boolean {
  if (/^de\b/.test(language)) return false;
  if (/^en\b/.test(language)) return word.toLowerCase() === "elf";
  return cardinalValue(word) !== undefined;
}

/** An article's text in which no word can be taken for a number of another language. Addresses stay whole. */
export function withoutFalseFriends(text: string, language: string | undefined): string {
  if (!language) return text;
  const disarmed = (word: string) => (isFalseFriend(word, language) ? `${word}x` : word);
  return text.replace(/\S+/g, (chunk) => (/[./@]\w/.test(chunk) ? chunk : chunk.replace(LATIN_WORD, disarmed)));
}
