import { type Block, flatten, hasText, type Span } from "./blocks.js";

/** A grid of cells as a table. Lone cells above its header are a title or a note, and become paragraphs. */
export function sheetBlocks(rows: Span[][][]): Block[] {
  const header = rows.findIndex((row) => row.filter(hasText).length > 1);
  const tableStart = header < 0 ? rows.length : header;
  const paragraphs = rows.slice(0, tableStart).map((row) => ({ spans: flatten([{ rows: [row] }]) }));
  return [...paragraphs, { rows: rows.slice(tableStart) }];
}
