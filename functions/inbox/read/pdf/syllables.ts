// The scripts of India and South-East Asia draw a syllable with glyphs that are no letters, in another order. A PDF then
// gives its letters as "ActualText". PDF.js passes only the name of such a tag on, so the letters are moved into that.

/** "/Span <</ActualText <FEFF0939093F>>> BDC" */
const TAG_WITH_TEXT = /\/Span\s{0,2}<<\s{0,2}\/ActualText\s{0,2}<FEFF((?:[\dA-F]{4}){1,12})>\s{0,2}>>\s{0,2}BDC/gi;
const OUR_TAG = /^Syllable((?:[\dA-F]{4})+)$/i;
/** Nothing else is taken over, since no reader sees what the tag says. */
const SYLLABLE = /^(?:(?=[\p{L}\p{M}])[\u0900-\u109f\u1780-\u17ff]|\u200c|\u200d)+$/u;

/** Stands for each glyph of a syllable after the first. It keeps the glyph's room, and is dropped from the final text. */
export const REST_OF_SYLLABLE = "\u2060";

function syllableIn(hex: string): string | undefined {
  const text = Buffer.from(hex, "hex").swap16().toString("utf16le");
  return SYLLABLE.test(text) ? text : undefined;
}

/** A page's content with each syllable in the name of its tag, and shorter than before. None if it has no syllables. */
export function withSyllablesInTags(content: Buffer): Buffer | undefined {
  if (!content.includes("/ActualText")) return undefined;
  const renamed = content
    .toString("latin1")
    .replace(TAG_WITH_TEXT, (tag, hex: string) => (syllableIn(hex) ? `/Syllable${hex} BMC` : tag));
  return renamed.length < content.length ? Buffer.from(renamed, "latin1") : undefined;
}

export function syllableOfTag(name: string): string | undefined {
  const hex = OUR_TAG.exec(name)?.[1];
  return hex && syllableIn(hex);
}
