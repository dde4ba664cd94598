import { isUtf8 } from "node:buffer";
import { type Block, Footnotes, partsOf, type Reading, textOf } from "../blocks.js";
import { blendsIn, hexOf } from "../colours.js";
import { labelProperty } from "../label-property.js";
import { decodeAs } from "../legacy-encoding.js";
import { budget, MAX_ELEMENTS } from "../limits.js";
import { render } from "../render.js";
import { type ParagraphFormat, Story } from "../story.js";
import { inSymbolFont } from "../symbols.js";
import { fieldLink, headingOfStyle } from "../word.js";
import { groundsIn } from "./flow.js";
import { tokens } from "./tokens.js";
import { CHARACTERS, type CharacterFormat, CODE_PAGES, characterChange, DESTINATIONS } from "./words.js";

/** The state that a group inherits, and that ends with it. */
interface Group {
  to: "text" | "skip" | "fonts" | "colours" | "styles" | "property" | "shape" | "instruction" | "label";
  story: Story;
  characters: CharacterFormat;
  paragraph: ParagraphFormat & { shading?: number };
  /** How many characters after each \u are there for readers without Unicode. */
  fallback: number;
  style?: number;
  field?: { instruction: string };
  onClose?: () => void;
}

export async function readRtf(file: Buffer): Promise<Reading> {
  const raw = file.toString("latin1");
  // Table styles, patterns and nested tables give a cell a colour that is not worked out.
  const styledTables = /\\(tscellcbpat|trcbpat|clshdng|nestcell)/.test(raw);
  // Scripts and text editors put UTF-8 into a file, whatever code page it names.
  const typed =
    isUtf8(file) && /[\x80-\xff]/.test(raw)
      ? file
          .toString()
          .replace(/[\x80-\uffff]+/g, (run) => `{\\uc0${run.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0)}`)}}`)
      : raw;
  const groundAt = await groundsIn(typed);
  /** The number of the token whose text is being written. */
  let written = 0;
  const body = new Story();
  const boxes: Block[][] = [];
  const footnotes = new Footnotes();
  const margins: string[] = [];
  const codePages = new Map<number | undefined, string | undefined>();
  const styleNames = new Map<number | undefined, string>();
  const spend = budget(MAX_ELEMENTS, "tooManyParts");
  const outer: Group[] = [];
  // An entry without a value is the automatic colour.
  const colours: (number | undefined)[] = [undefined];
  let cellShadings: number[] = [];
  let cellEdges: number[] = [];
  let group: Group = { to: "text", story: body, characters: {}, paragraph: {}, fallback: 1 };
  let [codePage, defaultFont, pending, toSkip, starred, property] = ["cp1252", 0, "", 0, false, ""];
  const colourAt = (index = -1) => (colours[index] === undefined ? undefined : hexOf(colours[index]));
  const isRemoved = ({ characters }: Group) => characters.v || characters.deleted;
  const isUnreadable = ({ characters, paragraph, story }: Group) => {
    const { strike, colour, highlight, chcbpat } = characters;
    const paper = paragraph.tableDepth && styledTables ? undefined : groundAt(written, story === body);
    const behind = (paragraph.tableDepth ? colourAt(cellShadings[story.column]) : undefined) ?? paper;
    const marker = colourAt(highlight || chcbpat || undefined);
    return strike || blendsIn(colourAt(colour), marker, colourAt(paragraph.shading) ?? behind);
  };

  function write(text: string): void {
    const { to, story, characters, field, style } = group;
    if (to === "styles") styleNames.set(style, text.replace(/;.*/, ""));
    else if (to === "instruction" && field) field.instruction = (field.instruction + text).slice(0, 4000);
    else if (to === "colours" && text.includes(";")) for (const _ of text.matchAll(/;/g)) colours.push(undefined);
    else if (to === "label") story.label += text;
    else if (to === "property") property += text;
    else if (to === "shape" && text.length < 100 && /\p{L}{4}/u.test(text)) margins.push(text);
    else if (to === "text" && !isRemoved(group))
      story.add({
        text,
        shift: characters.shift,
        href: fieldLink(field?.instruction ?? ""),
        unseen: isUnreadable(group),
      });
  }

  // Bytes wait until a control word or brace, since a character may take two of them.
  function flush(): void {
    if (!pending) return;
    const page = codePages.get(group.characters.font ?? defaultFont) ?? codePage;
    write(page === "symbol" ? inSymbolFont(pending) : decodeAs(Buffer.from(pending, "latin1"), page));
    pending = "";
  }

  function enter(word: string, destination = DESTINATIONS.get(word) ?? "skip"): void {
    const parent = group.story;
    if (destination === "margin" || destination === "note" || destination === "box") {
      const story = new Story();
      const shown =
        destination === "margin" ||
        !(isRemoved(group) || (destination === "note" ? isUnreadable(group) : group.characters.strike));
      Object.assign(group, { to: shown ? "text" : "skip", story, paragraph: {}, characters: {} });
      group.onClose = () => {
        if (destination === "note") shown && parent.add(footnotes.mark(story.finish()));
        else if (destination === "box" && parent === body) boxes.push(story.finish());
        else for (const spans of story.finish().flatMap(partsOf)) margins.push(textOf(spans));
      };
    } else if (destination !== "same") group.to = destination;
    if (destination !== "property") return;
    const name = word === "staticval" ? property : word;
    property = "";
    if (word !== "propname") group.onClose = () => margins.push(...labelProperty(name, property));
  }

  function control(word: string, value: number | undefined): void {
    const { story, paragraph, to } = group;
    const change = characterChange(word, value);
    if (DESTINATIONS.has(word) || starred) enter(word);
    else if (change) group.characters = { ...group.characters, ...change };
    else if (CHARACTERS.has(word)) write(CHARACTERS.get(word) ?? "");
    else if (word === "u") {
      const character = String.fromCharCode((value ?? 0) & 0xffff);
      write(
        codePages.get(group.characters.font) === "symbol" && character >= "\uf000"
          ? inSymbolFont(character)
          : character,
      );
      toSkip = group.fallback;
    } else if (word === "uc") group.fallback = value ?? 1;
    else if (word === "ansicpg" && value) codePage = value === 65001 ? "utf8" : `cp${value}`;
    else if (word === "mac") codePage = "macintosh";
    else if (word === "deff") defaultFont = value ?? 0;
    else if (word === "fcharset") codePages.set(group.characters.font, CODE_PAGES[value ?? 0]);
    else if (/^(red|green|blue)$/.test(word))
      colours.push((colours.pop() ?? 0) + (value ?? 0) * 256 ** ["blue", "green", "red"].indexOf(word));
    else if (word === "cbpat") group.paragraph = { ...paragraph, shading: value };
    else if (word === "field") group.field = { instruction: "" };
    else if (word === "plain") group.characters = {};
    else if (word === "pard") group.paragraph = {};
    else if (word === "s" && to === "styles") group.style = value;
    else if (word === "s") group.paragraph = { ...paragraph, heading: headingOfStyle(styleNames.get(value)) };
    else if (word === "outlinelevel" && value !== undefined && value >= 0 && value < 9)
      group.paragraph = { ...paragraph, heading: value + 1 };
    else if (word === "ls" || word === "ilvl")
      group.paragraph = { ...paragraph, item: { depth: (word === "ilvl" ? value : paragraph.item?.depth) ?? 0 } };
    else if (word === "intbl") group.paragraph = { ...paragraph, tableDepth: 1 };
    else if (to !== "text") return;
    else if (/^(par|sect|page|nestcell)$/.test(word)) story.endParagraph(paragraph);
    else if (word === "trowd") [cellEdges, cellShadings] = [[], []];
    else if (word === "clcbpat") cellShadings[cellEdges.length] = value ?? 0;
    else if (word === "cellx") cellEdges.push(value ?? 0);
    else if (word === "cell") story.endCell(paragraph);
    else if (word === "row") story.endRow(cellEdges);
  }

  let count = 0;
  for (const token of tokens(typed)) {
    count++;
    if (token.kind === "bytes") {
      if (token.bytes) written = count;
      if (group.to !== "skip") pending += token.bytes.slice(toSkip);
      toSkip = Math.max(toSkip - token.bytes.length, 0);
      continue;
    }
    flush();
    written = count;
    toSkip = 0;
    if (token.kind === "open") {
      spend();
      outer.push(group);
      group = { ...group, onClose: undefined };
    } else if (token.kind !== "word") {
      group.onClose?.();
      group = outer.pop() ?? group;
    } else if (group.to !== "skip" && token.word !== "*") control(token.word, token.value);
    starred = token.kind === "word" && token.word === "*";
  }
  flush();
  body.endParagraph(group.paragraph);
  return render([...body.finish(), ...boxes.flat(), ...footnotes.blocks], margins);
}
