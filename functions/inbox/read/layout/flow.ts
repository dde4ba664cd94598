// What the word processors' formats have in common: text that flows down pages, and shapes that float beside or over it.
import type { Point } from "../areas.js";
import type { Fill } from "./covers.js";
import type { Frame, Outline } from "./outlines.js";
import type { InlinePicture, TextParagraph, TextRun } from "./typeset.js";

export interface Page {
  width: number;
  height: number;
  left: number;
  right: number;
  top: number;
  bottom: number;
  columns?: number;
}

/** A4 with margins of an inch, for a file that does not say. */
export const USUAL_PAGE: Page = { width: 595, height: 842, left: 72, right: 72, top: 72, bottom: 72 };

export interface Position {
  /** "text" is the column or cell when going across, and the paragraph when going down. */
  from: "page" | "margin" | "text" | "far margin";
  offset: number;
  /** Stands in place of the offset. */
  align?: "start" | "centre" | "end";
}

/** The names that .docx, VML and .odt have for what a position is measured from. */
export function originNamed(name = ""): Position["from"] {
  if (/^(margin|page-content)$/.test(name)) return "margin";
  if (/^(right|bottom|outside|outer|page-end)-?margin/i.test(name)) return "far margin";
  return /^page|margin/i.test(name) ? "page" : "text";
}

export function alignmentNamed(name = ""): Position["align"] {
  if (/^(left|top|inside)$/.test(name)) return "start";
  if (/^(right|bottom|outside)$/.test(name)) return "end";
  return /^(center|middle)$/.test(name) ? "centre" : undefined;
}

/** A shape or picture. Its frame is measured from the corner of its float. */
export interface Part<Reading> {
  frame: Frame;
  outline: Outline | Point[][];
  fill: Fill | undefined;
  content: FlowItem<Reading>[];
  /** Set by the readers that give pictures. */
  figure?: {
    source: Reading;
    isPicture: boolean;
    /** The breadth of a line that can hide something. */
    pen?: number;
  };
}

/** A shape, or a group of them, that is not part of a line. */
export interface Float<Reading> {
  across: Position;
  down: Position;
  width: number;
  height: number;
  /** Text keeps clear of a float that it goes "around" or "below". */
  layer: "front" | "behind" | "around" | "below";
  /** Of two floats, the one with the higher order is on top. */
  order: number;
  parts: Part<Reading>[];
  /** The number of the page that it is on, if it is tied to no paragraph. */
  page?: number;
}

export interface InlineShapes<Reading> extends InlinePicture {
  /** The pictures and shapes that it is made of. Only a search for covered pictures asks. */
  parts?(): Part<Reading>[];
}

export interface FlowParagraph<Reading> extends TextParagraph<Reading> {
  runs: (TextRun<Reading> | InlineShapes<Reading>)[];
  floats: Float<Reading>[];
  /** In an old-fashioned frame, it has a place of its own, which is not worked out. */
  isFramed?: boolean;
  startsPage?: boolean;
  endsPage?: boolean;
}

export interface FlowRow<Reading> {
  /** A cell without a width has an equal share of the row. */
  cells: { width?: number; content: FlowItem<Reading>[] }[];
  leastHeight?: number;
}

export type FlowItem<Reading> = FlowParagraph<Reading> | FlowRow<Reading>;

export interface Section<Reading> {
  page: Page;
  /** It goes on where the section before ends. */
  sharesPage?: boolean;
  content: FlowItem<Reading>[];
}

export const TWIPS_PER_POINT = 20;

export const hasText = (content: FlowItem<unknown>[]): boolean =>
  content.some((item) =>
    "cells" in item
      ? item.cells.some((cell) => hasText(cell.content))
      : item.runs.some((run) => "text" in run && run.text.trim()),
  );

/** Builds items from the flat stream of paragraph, cell and row ends that .doc and .rtf both are. */
export class FlowBuilder<Reading> {
  readonly content: FlowItem<Reading>[] = [];
  private cell: FlowItem<Reading>[] = [];
  private row: FlowItem<Reading>[][] = [];

  addParagraph(paragraph: FlowParagraph<Reading>, inTable: boolean): void {
    (inTable ? this.cell : this.content).push(paragraph);
  }

  endCell(): void {
    this.row.push(this.cell);
    this.cell = [];
  }

  /** `edges` say where each cell ends, in twips. */
  endRow(edges: number[], leastHeight?: number): void {
    const cells = this.row.map((content, column) => {
      const twips = (edges[column] ?? 0) - (edges[column - 1] ?? 0);
      return { content, width: twips > 0 ? twips / TWIPS_PER_POINT : undefined };
    });
    this.content.push({ cells, leastHeight });
    this.row = [];
  }
}
