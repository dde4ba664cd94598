import CFB from "cfb";
import { type Block, Footnotes, partsOf, type Reading, textOf } from "../blocks.js";
import { BLACK, blendsIn, WHITE, windowsColour } from "../colours.js";
import { refusal } from "../limits.js";
import { render } from "../render.js";
import { Story } from "../story.js";
import { inSymbolFont } from "../symbols.js";
import { fieldLink } from "../word.js";
import { characters, formatting, ranges, SHADING, STYLE, type Streams, structure } from "./binary.js";
import { cellColours } from "./cells.js";
import { groundsIn } from "./flow.js";
import { customLabels } from "./labels.js";
import { listCounter, styleSheet } from "./styles.js";

const SPRM = {
  ...{ deleted: 0x0800, strike: 0x0837, vanish: 0x083c, doubleStrike: 0x2a53, shift: 0x2a48, characterStyle: 0x4a30 },
  ...{ symbol: 0x6a09, inTable: 0x2416, rowEnd: 0x2417, depth: 0x260a, list: 0x460b, outline: 0x2640, colour: 0x6870 },
};
const HIGHLIGHT = 0x2a0c;
const OLD_SHADING = [0x4866, 0x442d];
const HIGHLIGHTS = [undefined, BLACK, "0000ff", "00ffff", "00ff00", "ff00ff", "ff0000", "ffff00", WHITE];
const [NOTE_MARK, CELL_END, FIELD_START, FIELD_RESULT, FIELD_END, HARD_HYPHEN] = "\x02\x07\x13\x14\x15\x1e";

function open(bytes: Buffer): Streams & { summary: Buffer | undefined } {
  const container = CFB.parse(bytes);
  const stream = (name: string) => {
    const content = CFB.find(container, `/${name}`)?.content;
    return content ? Buffer.from(content) : undefined;
  };
  // Office wraps a protected .docx, .xlsx or .pptx in this older container.
  if (stream("EncryptedPackage")) throw refusal("encrypted");
  const word = stream("WordDocument");
  if (word?.readUInt16LE(0) !== 0xa5ec) throw refusal("unsupported");
  const flags = word.readUInt16LE(0xa);
  if (flags & 0x100) throw refusal("encrypted");
  const table = stream(flags & 0x200 ? "1Table" : "0Table");
  if (!table) throw refusal("damaged");
  return { word, table, data: stream("Data"), summary: stream("\x05DocumentSummaryInformation") };
}

/** WordArt, which is how Word draws a watermark, keeps its text in a property (0xC0) of a shape's options. */
function wordArt(drawings: Buffer): string[] {
  const found: string[] = [];
  const OPTIONS = Buffer.from([0x0b, 0xf0]);
  for (let at = drawings.indexOf(OPTIONS, 2); at > 0 && found.length < 100; at = drawings.indexOf(OPTIONS, at + 2)) {
    const count = Math.min(drawings.readUInt16LE(at - 2) >> 4, 100);
    let data = at + 6 + count * 6;
    for (let entry = at + 6; entry < at + 6 + count * 6 && data <= drawings.length; entry += 6) {
      const [id, size] = [drawings.readUInt16LE(entry), drawings.readUInt32LE(entry + 2)];
      if ((id & 0xbfff) === 0x80c0) found.push(drawings.toString("utf16le", data, data + Math.min(size, 400)));
      if (id & 0x8000) data += size;
    }
  }
  return found;
}

export async function readDoc(bytes: Buffer): Promise<Reading> {
  const streams = open(bytes);
  const { text, places } = characters(streams);
  const styles = styleSheet(streams);
  const nextItem = listCounter(streams);
  const characterAt = formatting(streams, "character");
  const paragraphAt = formatting(streams, "paragraph");
  const footnotes = new Footnotes();

  // The text holds these stories one after another: main, footnotes, headers, unused, comments, endnotes, text boxes.
  const starts = [0];
  for (let index = 0; index < 8; index++)
    starts.push((starts[index] ?? 0) + streams.word.readUInt32LE(0x4c + 4 * index));
  const notes = new Map<number, [number, number]>();
  for (const [story, marks, texts] of [[1, 0xaa, 0xb2] as const, [5, 0x20a, 0x212] as const]) {
    const [base = 0, parts] = [starts[story], ranges(structure(streams, texts), 0)];
    for (const [index, { start }] of ranges(structure(streams, marks), 2).entries())
      notes.set(start, [base + (parts[index]?.start ?? 0), base + (parts[index]?.end ?? 0)]);
  }

  const doc = {
    text,
    characterAt: (at: number) => characterAt(places[at] ?? 0),
    paragraphAt: (at: number) => paragraphAt(places[at] ?? 0),
    styleProperty: styles.get,
    bodyEnd: starts[1] ?? 0,
    textBoxesStart: starts[6] ?? 0,
  };
  const groundAt = await groundsIn(streams, doc);
  const cellColourAt = cellColours(text, doc.paragraphAt);

  function read(from = 0, to = 0): Block[] {
    if (to > text.length) throw refusal("damaged");
    const story = new Story();
    const fields: { instruction: string; shown: boolean }[] = [];
    let end = -1;
    for (let at = from; at < to; at++) {
      if (end < at) for (end = at; end < to - 1 && text[end] !== "\r" && text[end] !== CELL_END; ) end++;
      const paragraph = paragraphAt(places[end] ?? 0);
      const own = characterAt(places[at] ?? 0);
      const style = paragraph.get(STYLE);
      const inherited = (code: number) => styles.get(own.get(SPRM.characterStyle), code) ?? styles.get(style, code);
      // 128 means "as the style has it", and 129 the opposite.
      const isOn = (code: number, value = own.get(code) ?? 128) =>
        Boolean((value ^ (value >> 7 && (inherited(code) ?? 0))) & 1);
      const format = (code: number) => own.get(code) ?? paragraph.get(code) ?? inherited(code);
      const highlight = format(HIGHLIGHT);
      const behind = paragraph.get(SPRM.inTable)
        ? cellColourAt(at, paragraph, story.column, groundAt(at))
        : groundAt(at);
      const removed = isOn(SPRM.deleted) || isOn(SPRM.vanish);
      const unseen =
        isOn(SPRM.strike) ||
        isOn(SPRM.doubleStrike) ||
        blendsIn(
          windowsColour(format(SPRM.colour)),
          highlight ? (HIGHLIGHTS[highlight] ?? "another colour") : windowsColour(format(SHADING.character)),
          windowsColour(format(SHADING.paragraph)) ?? (OLD_SHADING.some(format) ? undefined : behind),
        );
      const character = text.charAt(at);
      const field = fields.at(-1);
      const note = notes.get(at);

      if (character === "\r" || character === CELL_END) {
        const get = (code: number) => paragraph.get(code) ?? styles.get(style, code);
        const outline = get(SPRM.outline) ?? 9;
        const heading = styles.heading(style) ?? (outline < 9 ? outline + 1 : undefined);
        const item = removed || unseen ? undefined : nextItem(get(SPRM.list) ?? 0, get(SPRM.depth) ?? 0);
        if (character === "\r") story.endParagraph({ heading, item, tableDepth: paragraph.get(SPRM.inTable) });
        else if (paragraph.get(SPRM.rowEnd)) story.endRow(paragraph.cellEdges ?? []);
        else story.endCell({ heading, item });
      } else if (character === FIELD_START) fields.push({ instruction: "", shown: false });
      else if (character === FIELD_RESULT && field) field.shown = true;
      else if (character === FIELD_END) fields.pop();
      else if (field && !field.shown) field.instruction += character;
      else if (removed || (character === NOTE_MARK && !note) || (note && unseen)) continue;
      else if (note) {
        notes.delete(at);
        story.add(footnotes.mark(read(...note)));
      } else {
        const symbol = own.get(SPRM.symbol);
        const shown = symbol
          ? inSymbolFont(String.fromCharCode(symbol >>> 16))
          : character === HARD_HYPHEN
            ? "-"
            : character;
        const shift = ([undefined, "super", "sub"] as const)[own.get(SPRM.shift) ?? inherited(SPRM.shift) ?? 0];
        story.add({ text: shown, shift, href: fieldLink(field?.instruction ?? ""), unseen });
      }
    }
    return story.finish();
  }

  const story = (index: number) => read(starts[index], starts[index + 1]);
  const blocks = [...story(0), ...story(6), ...footnotes.blocks];
  const edges = [...story(2), ...story(7)].flatMap(partsOf).map(textOf);
  return render(blocks, [...edges, ...wordArt(structure(streams, 0x22a)), ...customLabels(streams.summary)]);
}
