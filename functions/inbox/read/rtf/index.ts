// Reads an .rtf: text and control words, in groups that braces enclose.
import { isUtf8 } from "node:buffer";
import { type Block, Footnotes, partsOf, type Reading, textOf } from "../blocks.js";
import { blendsIn, type Colour } from "../colours.js";
import { type FoundPicture, leftOutPicture } from "../found-picture.js";
import { labelProperty } from "../label-property.js";
import { budget, MAX_ELEMENTS } from "../limits.js";
import { render } from "../render.js";
import { type ParagraphFormat, Story } from "../story.js";
import { fieldLink, headingOfOutline } from "../word.js";
import { Definitions } from "./definitions.js";
import { groundsIn } from "./flow.js";
import { type Token, tokens } from "./tokens.js";
import { CHARACTERS, type CharacterFormat, characterChange, DESTINATIONS, type Destination } from "./words.js";

/** The destinations whose text is a story apart from the body. */
type SideStory = "margin" | "note" | "textBox";
type GroundAt = (token: number, inBody: boolean) => Colour;

/** The state that a group inherits, and that ends with it. */
interface Group {
  destination: "text" | Exclude<Destination, SideStory | "unchanged">;
  story: Story;
  characters: CharacterFormat;
  paragraph: ParagraphFormat & { shading?: number };
  /** How many bytes after each \u stand in for it, for programs without Unicode. */
  standInLength: number;
  /** In the style sheet, the style that is being defined. */
  style?: number;
  field?: { instruction: string };
  onClose?: () => void;
}

/** Table styles, patterns and nested tables give a cell a colour that is not worked out. */
const UNKNOWN_CELL_COLOURS = /\\(tscellcbpat|trcbpat|clshdng|nestcell)/;
const LONGEST_INSTRUCTION = 4000;
const WATERMARK_LENGTH_LIMIT = 100;

/** A watermark's text is one of a shape's properties. Most others are numbers or long data. */
const mayBeWatermark = (text: string) => text.length < WATERMARK_LENGTH_LIMIT && /\p{L}{4}/u.test(text);

class RtfReader {
  private readonly groundAt: GroundAt;
  private readonly hasUnknownCellColours: boolean;
  private readonly definitions = new Definitions();
  private readonly spend = budget(MAX_ELEMENTS, "tooManyParts");

  private readonly body = new Story();
  private readonly textBoxes: Block[][] = [];
  private readonly footnotes = new Footnotes();
  private readonly margins: string[] = [];
  private readonly pictures: FoundPicture[] = [];

  private group: Group = { destination: "text", story: this.body, characters: {}, paragraph: {}, standInLength: 1 };
  private readonly outerGroups: Group[] = [];
  /** The right edge and the shading of each cell in the current row. */
  private cellEdges: number[] = [];
  private cellShadings: number[] = [];
  /** The name or value of the document property that was read last. */
  private propertyText = "";

  private tokenCount = 0;
  /** The number of the token whose text is being written. */
  private writtenToken = 0;
  /** Bytes wait for the next control word or brace, since a character may take two of them. */
  private pendingBytes = "";
  private standInBytesLeft = 0;
  /** The token before was \*, which marks a group that may be skipped. */
  private isAfterStar = false;

  constructor(groundAt: GroundAt, hasUnknownCellColours: boolean) {
    this.groundAt = groundAt;
    this.hasUnknownCellColours = hasUnknownCellColours;
  }

  read(token: Token): void {
    this.tokenCount++;
    if (token.kind === "bytes") {
      this.addBytes(token.bytes);
      return;
    }
    this.writePendingBytes();
    this.writtenToken = this.tokenCount;
    this.standInBytesLeft = 0;

    const isStar = token.kind === "word" && token.word === "*";
    if (token.kind === "open") this.openGroup();
    else if (token.kind !== "word") this.closeGroup();
    else if (!isStar && this.group.destination !== "skip") this.control(token.word, token.value);
    this.isAfterStar = isStar;
  }

  finish(): Reading {
    this.writePendingBytes();
    this.body.endParagraph(this.group.paragraph);
    return render(
      [...this.body.finish(), ...this.textBoxes.flat(), ...this.footnotes.blocks],
      this.margins,
      this.pictures,
    );
  }

  private openGroup(): void {
    this.spend();
    this.outerGroups.push(this.group);
    this.group = { ...this.group, onClose: undefined };
  }

  private closeGroup(): void {
    this.group.onClose?.();
    this.group = this.outerGroups.pop() ?? this.group;
  }

  private addBytes(bytes: string): void {
    if (bytes) this.writtenToken = this.tokenCount;
    if (this.group.destination !== "skip") this.pendingBytes += bytes.slice(this.standInBytesLeft);
    this.standInBytesLeft = Math.max(this.standInBytesLeft - bytes.length, 0);
  }

  private writePendingBytes(): void {
    if (!this.pendingBytes) return;
    this.write(this.definitions.decodeBytes(this.pendingBytes, this.group.characters.font));
    this.pendingBytes = "";
  }

  private write(text: string): void {
    const { destination, story, characters, field, style } = this.group;
    const { shift, rise } = characters;
    switch (destination) {
      case "text":
        if (this.isRemoved()) break;
        story.add({ text, shift, rise, href: fieldLink(field?.instruction), unseen: this.isUnreadable() });
        break;
      case "styles":
        this.definitions.nameStyle(style, text);
        break;
      case "colours":
        this.definitions.endColours(text);
        break;
      case "fieldInstruction":
        if (field) field.instruction = (field.instruction + text).slice(0, LONGEST_INSTRUCTION);
        break;
      case "listLabel":
        story.label += text;
        break;
      case "documentProperty":
        this.propertyText += text;
        break;
      case "shapeProperty":
        if (mayBeWatermark(text)) this.margins.push(text);
        break;
    }
  }

  /** Whether the current text takes no room on the page. */
  private isRemoved(): boolean {
    const { hidden, deleted } = this.group.characters;
    return Boolean(hidden || deleted);
  }

  /** Whether the current text is struck out, or coloured like what is behind it. */
  private isUnreadable(): boolean {
    const { struck, colour, highlight, shading } = this.group.characters;
    if (struck) return true;
    // Colour 0 means that there is no highlight or shading.
    const marker = highlight || shading || undefined;
    const ground = this.definitions.colour(this.group.paragraph.shading) ?? this.colourBehindParagraph();
    return blendsIn(this.definitions.colour(colour), this.definitions.colour(marker), ground);
  }

  private colourBehindParagraph(): Colour {
    const { paragraph, story } = this.group;
    const paper = this.groundAt(this.writtenToken, story === this.body);
    if (!paragraph.tableDepth) return paper;
    const cell = this.definitions.colour(this.cellShadings[story.column]);
    return cell ?? (this.hasUnknownCellColours ? undefined : paper);
  }

  private control(word: string, value: number | undefined): void {
    const { group } = this;
    // A picture is a \pict, or a \shppict with one inside.
    if (/^(shp)?pict$/.test(word) && !this.isRemoved()) this.pictures.push(leftOutPicture("oldFormat"));
    const character = CHARACTERS.get(word);
    if (DESTINATIONS.has(word) || this.isAfterStar) this.enterDestination(word);
    else if (character) this.write(character);
    else if (word === "u") this.writeUnicode(value ?? 0);
    else if (word === "uc") group.standInLength = value ?? 1;
    else if (word === "field") group.field = { instruction: "" };
    else if (word === "s" && group.destination === "styles") group.style = value;
    else {
      // Each of these passes over the words that it does not know.
      this.definitions.define(word, value, group.characters.font);
      this.formatCharacters(word, value);
      this.formatParagraph(word, value);
      if (group.destination === "text") this.divideText(word, value);
    }
  }

  private writeUnicode(number: number): void {
    this.write(this.definitions.decodeUnicode(number, this.group.characters.font));
    this.standInBytesLeft = this.group.standInLength;
  }

  private formatCharacters(word: string, value: number | undefined): void {
    const change = characterChange(word, value);
    if (change) this.group.characters = { ...this.group.characters, ...change };
    else if (word === "plain") this.group.characters = {};
  }

  private formatParagraph(word: string, value: number | undefined): void {
    const change = this.paragraphChange(word, value);
    if (change) this.group.paragraph = { ...this.group.paragraph, ...change };
    else if (word === "pard") this.group.paragraph = {};
  }

  private paragraphChange(word: string, value: number | undefined): Group["paragraph"] | undefined {
    switch (word) {
      case "cbpat":
        return { shading: value };
      case "s":
        return { heading: this.definitions.headingOf(value) };
      case "outlinelevel": {
        const heading = headingOfOutline(value);
        return heading && heading > 0 ? { heading } : undefined;
      }
      case "ls":
        return { item: { depth: this.group.paragraph.item?.depth ?? 0 } };
      case "ilvl":
        return { item: { depth: value ?? 0 } };
      case "intbl":
        return { tableDepth: 1 };
      default:
        return undefined;
    }
  }

  /** Follows the words that divide text into paragraphs, cells and rows. */
  private divideText(word: string, value = 0): void {
    const { story, paragraph } = this.group;
    switch (word) {
      case "par":
      case "sect":
      case "page":
      case "nestcell":
        story.endParagraph(paragraph);
        break;
      case "trowd":
        this.cellEdges = [];
        this.cellShadings = [];
        break;
      case "clcbpat":
        // A cell's shading comes before its edge.
        this.cellShadings[this.cellEdges.length] = value;
        break;
      case "cellx":
        this.cellEdges.push(value);
        break;
      case "cell":
        story.endCell(paragraph);
        break;
      case "row":
        story.endRow(this.cellEdges);
        break;
    }
  }

  private enterDestination(word: string): void {
    const destination = DESTINATIONS.get(word) ?? "skip";
    if (destination === "margin") this.enterMargin();
    else if (destination === "note") this.enterNote();
    else if (destination === "textBox") this.enterTextBox();
    else if (destination === "documentProperty") this.enterDocumentProperty(word);
    else if (destination !== "unchanged") this.group.destination = destination;
  }

  /** Sends the rest of the group to a new story, and returns that. It stays empty unless it is shown. */
  private startStory(isShown: boolean): Story {
    const { group } = this;
    group.destination = isShown ? "text" : "skip";
    group.story = new Story();
    group.paragraph = {};
    group.characters = {};
    return group.story;
  }

  private addToMargins(story: Story): void {
    for (const spans of story.finish().flatMap(partsOf)) this.margins.push(textOf(spans));
  }

  private enterMargin(): void {
    const story = this.startStory(true);
    this.group.onClose = () => this.addToMargins(story);
  }

  private enterNote(): void {
    const outer = this.group.story;
    const isShown = !this.isRemoved() && !this.isUnreadable();
    const note = this.startStory(isShown);
    this.group.onClose = () => {
      if (isShown) outer.add(this.footnotes.mark(note.finish()));
    };
  }

  private enterTextBox(): void {
    const isInBody = this.group.story === this.body;
    const isShown = !this.isRemoved() && !this.group.characters.struck;
    const box = this.startStory(isShown);
    this.group.onClose = () => {
      if (isInBody) this.textBoxes.push(box.finish());
      else this.addToMargins(box);
    };
  }

  /** A custom property is {\propname Name} and then {\staticval Value}. A built-in one is named by its word. */
  private enterDocumentProperty(word: string): void {
    const name = word === "staticval" ? this.propertyText : word;
    this.group.destination = "documentProperty";
    this.propertyText = "";
    if (word === "propname") return;
    this.group.onClose = () => this.margins.push(...labelProperty(name, this.propertyText));
  }
}

function asUnicodeWords(text: string): string {
  const words = text.replace(/./gs, (codeUnit) => `\\u${codeUnit.charCodeAt(0)}`);
  return `{\\uc0${words}}`;
}

/** Scripts and text editors put UTF-8 into a file, whatever code page it names. That becomes \u words. */
function sourceOf(file: Buffer): string {
  const bytes = file.toString("latin1");
  const holdsUtf8 = isUtf8(file) && /[\x80-\xff]/.test(bytes);
  return holdsUtf8 ? file.toString().replace(/[\x80-\uffff]+/g, asUnicodeWords) : bytes;
}

export async function readRtf(file: Buffer): Promise<Reading> {
  const rtf = sourceOf(file);
  const reader = new RtfReader(await groundsIn(rtf), UNKNOWN_CELL_COLOURS.test(rtf));
  for (const token of tokens(rtf)) reader.read(token);
  return reader.finish();
}
