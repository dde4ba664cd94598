// Turns a PDF's lines into blocks. Headings are found by their size, lists by their labels, tables by their cells.
import { type Block, itemWithLabel, type Paragraph, textOf } from "../blocks.js";
import { columnByColumn } from "./columns.js";
import { splitFootnotes } from "./footnotes.js";
import { spellingOf } from "./hyphens.js";
import { appendLine, joinLines } from "./joining.js";
import { type Line, spansOf, startOf, textOfLine } from "./lines.js";
import { labelOf, withoutLabel } from "./list-labels.js";
import { continuesParagraph, followsLineBreak, usualPitchOf } from "./paragraphs.js";
import { withGapsSettled } from "./spacing.js";
import { tableAt } from "./tables.js";

/** As a multiple of the size of the body text. */
const SMALLEST_HEADING = 1.15;
/** The further lines of a list item are indented by at least so many points. */
const LEAST_INDENT = 1;

/** The sizes above that of most of the text, from the largest down. */
function headingSizesOf(lines: Line[]): number[] {
  const charactersBySize = new Map<number, number>();
  for (const line of lines) {
    const size = Math.round(line.size);
    charactersBySize.set(size, (charactersBySize.get(size) ?? 0) + textOfLine(line).length);
  }
  const sizes = [...charactersBySize.keys()];
  const charactersAt = (size: number) => charactersBySize.get(size) ?? 0;
  const [bodySize = 0] = sizes.toSorted((a, b) => charactersAt(b) - charactersAt(a));
  return sizes.filter((size) => size >= SMALLEST_HEADING * bodySize).sort((a, b) => b - a);
}

export function blocksOf(allLines: Line[]): Block[] {
  const { text, footnotes } = splitFootnotes(allLines);
  const lines = withGapsSettled(columnByColumn(text));
  const headingSizes = headingSizesOf(lines);
  const spelling = spellingOf([...lines.map(textOfLine), ...footnotes.flat().map(textOf)]);
  const usualPitch = usualPitchOf(lines);
  const blocks: Block[] = [];
  /** The paragraph that the next line may continue. */
  let open: Paragraph | undefined;
  /** Where the outermost items of the current list start. */
  let listStart = 0;

  function addLine(line: Line, index: number): void {
    const above = lines[index - 1];
    const spans = spansOf(line);
    const start = startOf(line);
    const sizeRank = headingSizes.indexOf(Math.round(line.size));
    const heading = sizeRank < 0 ? undefined : sizeRank + 1;
    const label = heading ? undefined : labelOf(textOf(spans));

    const isInList = open?.item !== undefined;
    const runsOn = open && above && continuesParagraph(above, line, usualPitch);
    const isWrappedSentence = runsOn && !isInList && label?.isAmbiguous;
    const startsItem = label && !isWrappedSentence;
    const leavesList = isInList && start < listStart + LEAST_INDENT;
    if (open && runsOn && !startsItem && !leavesList) {
      const isAfterBreak = !open.heading && followsLineBreak(lines, index);
      appendLine(open.spans, spans, spelling, isAfterBreak);
      return;
    }

    if (!isInList || start < listStart) listStart = start;
    const depth = Math.floor((start - listStart) / line.size);
    open = startsItem ? itemWithLabel(label.marker, depth, withoutLabel(spans, label)) : { spans, heading };
    blocks.push(open);
  }

  let tableEnd = 0;
  for (const [index, line] of lines.entries()) {
    if (index < tableEnd) continue;
    const table = tableAt(lines, index, spelling);
    if (table) {
      blocks.push({ rows: table.rows });
      tableEnd = table.next;
      open = undefined;
    } else {
      addLine(line, index);
    }
  }
  return [...blocks, ...footnotes.map((note) => ({ spans: joinLines(note, spelling) }))];
}
