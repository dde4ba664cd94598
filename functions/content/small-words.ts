/** Articles, conjunctions, prepositions and the like, which say nothing by themselves. */
const SMALL_WORDS: Record<string, string> = {
  en: `a an the and or but nor of to in on at by for from with without into onto about as than that which who whose if
    when while because after before over under between per via vs is are was were be has have had will can not no
    its our your their my his her this these how why what we you they`,
  de: `der die das den dem des ein eine einen einem einer eines und oder aber von vom zu zum zur in im an am auf aus bei
    beim mit ohne nach für über unter um vor bis seit durch gegen als wie dass wenn weil ist sind wir unser unsere nicht`,
  fr: `le la les un une des du de et ou mais à au aux en dans sur sous par pour avec sans chez entre que qui ce cette ces
    est sont nous notre nos son sa ses ne`,
  es: "el la los las un una unos unas y e o u pero de del a al en con sin por para sobre entre que su sus es son se",
  it: "il lo la i gli le un uno una e ed o ma di del della dei delle a al alla da dal in nel nella con su per tra che è",
  pt: "o a os as um uma e ou mas de do da dos das em no na nos nas ao à com sem por para que é",
  nl: "de het een en of maar van in op aan met voor naar bij uit om te dat die is",
  ru: "и а но или в во на с со к ко у о об от до из за по под над при про для без через что как не это",
  fa: "و یا اما از به با در بر برای تا که را این آن یک بی",
  ar: "و أو في من إلى على عن مع أن التي الذي",
  zh: "的 和 与 或 在",
  ja: "の と を に は が で",
};

const IN_ANY_LANGUAGE = new Set(Object.values(SMALL_WORDS).flatMap((words) => words.split(/\s+/)));

/** Takes a word in lower case. All languages count, since a source need not be in the site's. */
export const isSmallWord = (word: string): boolean => IN_ANY_LANGUAGE.has(word);
