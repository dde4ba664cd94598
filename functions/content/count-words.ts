/** Counts no further than `enough`, which should be a few hundred at most. */
export function countWords(text: string, enough: number): number {
  // The segmenter is slow to load, so a text that plainly has enough words does without it.
  const latinWords = text.slice(0, 2000).match(/(?:^|\s)[a-z\d]/gi)?.length ?? 0;
  if (latinWords >= enough) return enough;

  // It finds words in scripts without spaces too. It is slow on long text, so it sees only the start.
  const start = text.slice(0, 100_000).replace(/\s+/g, " ").slice(0, 20_000);
  let words = 0;
  for (const { isWordLike } of new Intl.Segmenter("en", { granularity: "word" }).segment(start)) {
    if (isWordLike) words++;
    if (words === enough) break;
  }
  return words;
}
