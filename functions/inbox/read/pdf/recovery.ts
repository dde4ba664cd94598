// Writes the glyphs that were recovered from their names into a page's text, where PDF.js garbled or dropped them.
import { refusal } from "../limits.js";
import { lettersOf } from "./blanking.js";
import type { Letter } from "./drawn.js";
import { distance } from "./pen.js";
import { CELL_GAP, type Piece, WORD_GAP } from "./piece.js";
import { REST_OF_SYLLABLE } from "./syllables.js";

/** One character of a page's text. */
interface Character {
  text: string;
  piece: Piece;
}

/** One of `lettersOf` the page's text, with the index of its character. */
interface Slot {
  letter: string;
  index: number;
}

const hasDigit = (letter?: Letter) => /\p{Nd}/u.test(letter?.text ?? "");
const widthOf = ({ ends }: Letter) => distance(...ends);

/** The gap from one glyph to the next, as a part of the font size. */
const gapBetween = (left: Letter | undefined, right: Letter | undefined) =>
  left && right ? distance(left.ends[1], right.ends[0]) / Math.hypot(...left.up) : Infinity;

/** PDF.js gives the drawing and the text separately. This follows the text as the drawing's glyphs go by. */
class PageText {
  private readonly characters: Character[];
  private readonly slots: Slot[];
  private next = 0;

  constructor(pieces: Piece[]) {
    this.characters = pieces.flatMap((piece) => [...piece.text].map((text) => ({ text, piece })));
    this.slots = this.characters.flatMap(({ text }, index) => lettersOf(text).map((letter) => ({ letter, index })));
  }

  pass(glyphText: string): void {
    this.next += lettersOf(glyphText).length;
  }

  /** Puts `text` in place of the next characters, if those are the `garbled` ones. */
  replace(garbled: string, text: string): boolean {
    const letters = lettersOf(garbled);
    const slots = this.slots.slice(this.next, this.next + letters.length);
    if (slots.map(({ letter }) => letter).join("") !== letters.join("")) return false;
    const characters = new Set(slots.flatMap(({ index }) => this.characters[index] ?? []));
    for (const [position, character] of [...characters].entries()) character.text = position === 0 ? text : "";
    return true;
  }

  /** Adds `text` to the end of the last character, if that was drawn by `glyph`. */
  append(glyph: Letter, text: string, width: number): boolean {
    const slot = this.slots[this.next - 1];
    const character = this.characters[slot?.index ?? -1];
    if (!slot || !character) return false;
    const isSameLetter = glyph.recovered !== undefined || slot.letter === lettersOf(glyph.text).at(-1);
    if (!isSameLetter) return false;
    character.text += text;
    const endsPiece = this.characters[slot.index + 1]?.piece !== character.piece;
    if (endsPiece) character.piece.width += width;
    return true;
  }

  /** Adds `text` to the start of the next character, if that is drawn by `glyph`. */
  prepend(glyph: Letter, text: string, width: number): boolean {
    const slot = this.slots[this.next];
    const character = this.characters[slot?.index ?? -1];
    if (!slot || !character || slot.letter !== lettersOf(glyph.text)[0]) return false;
    character.text = text + character.text;
    const startsPiece = this.characters[slot.index - 1]?.piece !== character.piece;
    if (startsPiece) {
      character.piece.x -= width;
      character.piece.width += width;
    }
    return true;
  }

  /** Takes out the space that PDF.js put between the last letter and the next. */
  closeGap(): void {
    const from = (this.slots[this.next - 1]?.index ?? 0) + 1;
    const to = this.slots[this.next]?.index ?? from;
    for (const character of this.characters.slice(from, to)) character.text = "";
  }

  writeBack(): void {
    for (const { piece } of this.characters) piece.text = "";
    for (const { piece, text } of this.characters) piece.text += text;
  }
}

/** The nearest glyph that is no space, on the side of `step`. One space may lie between. */
const neighbourOf = (letters: Letter[], index: number, step: 1 | -1) =>
  [letters[index + step], letters[index + 2 * step]].find((letter) => letter?.text.trim());

/** Puts a glyph that PDF.js dropped back beside the word that it is next to. Returns whether there is one. */
function restore(pageText: PageText, glyph: Letter, text: string, before?: Letter, after?: Letter): boolean {
  const gapBefore = gapBetween(before, glyph);
  const gapAfter = gapBetween(glyph, after);
  const width = widthOf(glyph);
  if (before && gapBefore < WORD_GAP) {
    const isRestored = pageText.append(before, text, width);
    if (isRestored && gapAfter < WORD_GAP) pageText.closeGap();
    return isRestored;
  }
  if (after && gapAfter < CELL_GAP) {
    const space = gapAfter < WORD_GAP ? "" : " ";
    return pageText.prepend(after, text + space, distance(glyph.ends[0], after.ends[0]));
  }
  if (before && gapBefore < CELL_GAP) return pageText.append(before, ` ${text}`, width);
  return false;
}

/** Changes both `letters` and `pieces`, so that they still match. Both are in the order they are drawn. */
export function recoverGlyphs(letters: Letter[], pieces: Piece[]): void {
  if (letters.every(({ recovered }) => recovered === undefined)) return;
  const pageText = new PageText(pieces);
  for (const [index, letter] of letters.entries()) {
    const { text, recovered } = letter;
    const wasDropped = lettersOf(text).length === 0;
    const showsNothing = wasDropped && (!recovered?.trim() || widthOf(letter) === 0);
    if (recovered !== undefined && !showsNothing) {
      const before = neighbourOf(letters, index, -1);
      const after = neighbourOf(letters, index, 1);
      const isPlaced = wasDropped
        ? restore(pageText, letter, recovered, before, after)
        : pageText.replace(text, recovered);
      if (isPlaced && recovered === REST_OF_SYLLABLE) pageText.closeGap();
      if (isPlaced) letter.text = recovered;
      else if (hasDigit(before) || hasDigit(after)) throw refusal("fonts");
    }
    pageText.pass(text);
  }
  pageText.writeBack();
}
