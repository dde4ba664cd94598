// Reads a Word 97-2003 file, one character after another.
import { type Block, Footnotes, partsOf, type Reading, textOf } from "../blocks.js";
import type { Colour } from "../colours.js";
import { type FoundPicture, leftOutPicture } from "../found-picture.js";
import { refusal } from "../limits.js";
import { render } from "../render.js";
import { Story } from "../story.js";
import { type Field, fieldLink, headingOfOutline } from "../word.js";
import { openStreams } from "./binary.js";
import { cellColours } from "./cells.js";
import { CharacterFormat } from "./character.js";
import { type DocText, groundsIn } from "./flow.js";
import { facesIn } from "./fonts.js";
import { formatting } from "./formatting.js";
import { customLabels } from "./labels.js";
import { Lists } from "./lists.js";
import { type Properties, STYLE } from "./properties.js";
import { StyleSheet } from "./styles.js";
import { MARK, notesIn, readText, type Stretch, sectionEndsIn, storiesIn } from "./text.js";
import { wordArtTexts } from "./word-art.js";

const PARAGRAPH = { inTable: 0x2416, rowEnd: 0x2417, listDepth: 0x260a, list: 0x460b, outlineLevel: 0x2640 };

/** Without its formatting, hidden text cannot be told from the rest. */
function orRefuse(found: Properties | undefined): Properties {
  if (!found) throw refusal("damaged");
  return found;
}

/** Keeps track of the open fields. Returns whether the character is a field's mark or part of its instruction. */
function takeFieldCharacter(fields: Field[], character: string): boolean {
  const field = fields.at(-1);
  if (character === MARK.fieldStart) fields.push({ instruction: "", inResult: false });
  else if (character === MARK.fieldResult && field) field.inResult = true;
  else if (character === MARK.fieldEnd) fields.pop();
  else if (field && !field.inResult) field.instruction += character;
  else return false;
  return true;
}

export async function readDoc(bytes: Buffer): Promise<Reading> {
  const streams = openStreams(bytes);
  const { text, places } = readText(streams);
  const styles = new StyleSheet(streams);
  const faces = facesIn(streams);
  const lists = new Lists(streams);
  const characterAtPlace = formatting(streams, "character");
  const paragraphAtPlace = formatting(streams, "paragraph");
  const stories = storiesIn(streams);
  const notes = notesIn(streams, stories);
  const sectionEnds = sectionEndsIn(streams);
  const doc: DocText = {
    text,
    characterAt,
    paragraphAt: (at) => orRefuse(paragraphAtPlace(places[at] ?? 0)),
    styles,
    bodyEnd: stories.body.end,
    textBoxesStart: stories.textBoxes.start,
  };
  const groundAt = await groundsIn(streams, doc);
  const cellColourAt = cellColours(text, doc.paragraphAt);
  const footnotes = new Footnotes();
  const pictures: FoundPicture[] = [];

  /** A section ends in the same character as a page does, but only a section's end is that of a paragraph too. */
  function endsParagraph(at: number): boolean {
    const character = text[at];
    if (character === MARK.pageBreak) return sectionEnds.has(at + 1);
    return character === MARK.paragraphEnd || character === MARK.cellEnd;
  }

  /** The position of the mark that ends a paragraph, and that holds its properties. */
  function paragraphMarkAfter(start: number, storyEnd: number): number {
    let at = start;
    while (at < storyEnd - 1 && !endsParagraph(at)) at++;
    return at;
  }

  function characterAt(at: number): Properties {
    const found = characterAtPlace(places[at] ?? 0);
    // LibreOffice may end its last run before the last paragraph mark. A mark has no text to hide.
    return !found && endsParagraph(at) ? new Map() : orRefuse(found);
  }

  function colourBehind(at: number, paragraph: Properties, story: Story): Colour {
    const ground = groundAt(at);
    return paragraph.get(PARAGRAPH.inTable) ? cellColourAt(at, paragraph, story.column, ground) : ground;
  }

  /** A paragraph whose mark is not shown takes no number in its list. */
  function endParagraph(story: Story, mark: string, paragraph: Properties, isMarkShown: boolean): void {
    const style = paragraph.get(STYLE);
    const property = (code: number) => paragraph.get(code) ?? styles.property(style, code);
    const heading = styles.heading(style) ?? headingOfOutline(property(PARAGRAPH.outlineLevel));
    const item = isMarkShown ? lists.nextLabel(property(PARAGRAPH.list), property(PARAGRAPH.listDepth)) : undefined;
    if (mark !== MARK.cellEnd) story.endParagraph({ heading, item, tableDepth: paragraph.get(PARAGRAPH.inTable) });
    else if (paragraph.get(PARAGRAPH.rowEnd)) story.endRow(paragraph.cellEdges ?? []);
    else story.endCell({ heading, item });
  }

  function readStory({ start, end }: Stretch): Block[] {
    if (end > text.length) throw refusal("damaged");
    const story = new Story();
    const fields: Field[] = [];
    let paragraphMark = -1;
    for (let at = start; at < end; at++) {
      if (paragraphMark < at) paragraphMark = paragraphMarkAfter(at, end);
      const paragraph = doc.paragraphAt(paragraphMark);
      const format = new CharacterFormat(doc.characterAt(at), paragraph, styles);
      const isRemoved = format.isRemoved();
      const unseen = format.isUnreadable(colourBehind(at, paragraph, story));
      const character = text.charAt(at);

      if (endsParagraph(at)) {
        endParagraph(story, character, paragraph, !isRemoved && !unseen);
        continue;
      }
      if (takeFieldCharacter(fields, character) || isRemoved) continue;
      if (character === MARK.picture) pictures.push(leftOutPicture("oldFormat"));

      const note = notes.get(at);
      if (note && !unseen) {
        // Each note is read once, so that one that holds its own mark does not go on for ever.
        notes.delete(at);
        story.add(footnotes.mark(readStory(note)));
      } else if (!note && character !== MARK.note) {
        const href = fieldLink(fields.at(-1)?.instruction);
        story.add({ text: format.shown(character, faces), shift: format.shift(), rise: format.rise(), href, unseen });
      }
    }
    return story.finish();
  }

  const blocks = [...readStory(stories.body), ...readStory(stories.textBoxes), ...footnotes.blocks];
  const marginBlocks = [...readStory(stories.headersAndFooters), ...readStory(stories.headerTextBoxes)];
  const marginTexts = marginBlocks.flatMap(partsOf).map(textOf);
  return render(blocks, [...marginTexts, ...wordArtTexts(streams), ...customLabels(streams.summary)], pictures);
}
