// Estimates where a word processor puts text and floats. The text runs down one long strip with no gaps between pages,
// so that a page break in the wrong place cannot come between a shape and the text near its anchor.
import { type Area, type Box, type Matrix, overlap, placed, rectangle, times } from "../areas.js";
import { type Cover, type Spend, textBudget } from "./covers.js";
import type { Figure } from "./figures.js";
import {
  type Float,
  type FlowItem,
  type FlowParagraph,
  type FlowRow,
  hasText,
  type InlineShapes,
  type Page,
  type Part,
  type Position,
  type Section,
  USUAL_PAGE,
} from "./flow.js";
import type { Guess } from "./fonts.js";
import { areaOf, boxAround } from "./outlines.js";
import { type Letter, linesOf, shifted, type TextLine } from "./typeset.js";

interface Stretch {
  start: number;
  length: number;
}

export const BODY_LEVEL = 0;
/** Puts the floats that are behind the text below it, whatever their order. */
const BEHIND = -(2 ** 40);
const CELL_PADDING = 5.4;
const BOX_PADDING = { across: 7.2, down: 3.6 };
const COLUMN_GAP = 36;
/** Text does not go beside a float that takes more of its column than this. */
const WIDEST_TO_GO_AROUND = 0.75;
/** A picture may reach beyond the side of the page by this share of its width. */
const SLIGHT_OVERHANG = 0.02;

/** What the figures of one float or inline picture have in common. */
type Setting = Pick<Figure<unknown>, "inline" | "isWrapped" | "isPatch" | "anchor">;

function startOf({ offset, align }: Position, size: number, { start, length }: Stretch): number {
  if (!align) return start + offset;
  return start + { start: 0, centre: (length - size) / 2, end: length - size }[align];
}

export class Galley<Reading> {
  readonly letters: (Letter<Reading> & { level: number })[] = [];
  readonly covers: (Cover & Pick<Float<Reading>, "layer">)[] = [];
  /** The floats that the body's text keeps clear of. */
  readonly clearings: Box[] = [];
  /** Only if the layout is for the pictures. */
  readonly figures: Figure<Reading>[] = [];
  private readonly isForPictures: boolean;
  /** The level and setting of the text box that is being set. Nothing in it can lie under it. */
  private outer: { level: number; setting: Setting } | undefined;
  private page: Page = USUAL_PAGE;
  /** Where the text starts after the last certain page break. */
  private pageStart = 0;
  /** The last float that leaves no room beside it. */
  private obstacle = { top: 0, bottom: 0 };
  /** The pages that have text on them. */
  private readonly pages: Stretch[] = [];
  private readonly onNumberedPages: { float: Float<Reading>; column: Stretch }[] = [];
  private readonly guess: Guess;
  private readonly spend: Spend;
  private readonly spendText = textBudget();

  /** For the pictures, it also sets what is too uncertain to refuse a file for. */
  constructor(sections: Section<Reading>[], guess: Guess, spend: Spend, purpose: "text" | "pictures" = "text") {
    this.isForPictures = purpose === "pictures";
    this.guess = guess;
    this.spend = spend;
    let y = 0;
    for (const { page, content, sharesPage } of sections) {
      this.page = page;
      const columns = page.columns ?? 1;
      const length = (page.width - page.left - page.right + COLUMN_GAP) / columns - COLUMN_GAP;
      y = this.setItems(content, { start: page.left, length }, sharesPage ? y : this.turnPage(y), BODY_LEVEL);
    }
    for (const { float, column } of this.onNumberedPages) {
      const body = this.pages[(float.page ?? 1) - 1] ?? (this.isForPictures ? this.pageAround(y) : undefined);
      if (body) this.setFloat(float, column, body.start, body);
    }
  }

  /** Leaves so much room that nothing on one page reaches the other. */
  private turnPage(y: number): number {
    this.pageStart = y + 2 * this.page.height;
    return this.pageStart;
  }

  /** Each of these sets something from `top` down, and returns where it ends. */
  private setItems(items: FlowItem<Reading>[], column: Stretch, top: number, level: number): number {
    let y = top;
    for (const item of items) {
      y = "cells" in item ? this.setRow(item, column, y, level) : this.setParagraph(item, column, y, level);
    }
    return y;
  }

  private setRow({ cells, leastHeight = 0 }: FlowRow<Reading>, column: Stretch, top: number, level: number): number {
    let bottom = top + leastHeight;
    let left = column.start;
    for (const { content, width = column.length / cells.length } of cells) {
      const inner = { start: left + CELL_PADDING / 2, length: width - 2 * CELL_PADDING };
      bottom = Math.max(bottom, this.setItems(content, inner, top, level));
      left += width;
    }
    return bottom;
  }

  private setParagraph(paragraph: FlowParagraph<Reading>, column: Stretch, top: number, level: number): number {
    if (paragraph.isFramed && !this.isForPictures) return top;
    for (const run of paragraph.runs) this.spendText("text" in run ? run.text.length : 1);
    let y = paragraph.startsPage ? this.turnPage(top) : top;
    for (const float of paragraph.floats) {
      if (float.page) this.onNumberedPages.push({ float, column });
      else this.setFloat(float, column, y, this.pageAround(y));
    }
    y += paragraph.before ?? 0;
    for (const line of linesOf(paragraph, { width: column.length }, this.guess)) {
      const isBlocked = level === BODY_LEVEL && y + line.height > this.obstacle.top && y < this.obstacle.bottom;
      if (isBlocked) y = this.obstacle.bottom;
      this.spend(1 + line.letters.length);
      for (const letter of shifted(line.letters, column.start, y)) this.letters.push({ ...letter, level });
      if (this.isForPictures) this.setInlinePictures(line, column.start, y, level);
      const page = this.pageAround(y);
      const isNewPage = page.start > (this.pages.at(-1)?.start ?? -Infinity);
      if (level === BODY_LEVEL && line.height > 0 && isNewPage) this.pages.push(page);
      y += line.height;
    }
    if (paragraph.isFramed) return top;
    return paragraph.endsPage ? this.turnPage(y) : y + (paragraph.after ?? 0);
  }

  private setInlinePictures({ pictures = [] }: TextLine<Reading>, left: number, top: number, level: number): void {
    for (const { picture, corner } of pictures) {
      const place: Matrix = [1, 0, 0, 1, left + corner[0], top + corner[1]];
      const setting = this.outer?.setting ?? { inline: picture };
      const shapes: InlineShapes<Reading> = picture;
      for (const part of shapes.parts?.() ?? []) this.setFigure(part, place, level, setting);
    }
  }

  /** Notes where a part is, and sets the text box that it may be. */
  private setFigure(part: Part<Reading>, place: Matrix, ownLevel: number, setting: Setting): void {
    const { frame, fill, content, figure } = part;
    const { outer } = this;
    const level = Math.max(ownLevel, outer?.level ?? -Infinity);
    const box = boxAround({ ...frame, matrix: times(place, frame.matrix) }, figure?.pen);
    const [left, top, right] = box;
    if (figure && (figure.isPicture || fill || figure.pen)) {
      const isPatch = setting.isPatch && !figure.isPicture && !hasText(content);
      const overhang = Math.max(-left, right - this.page.width) / (right - left);
      this.figures.push({
        ...setting,
        source: figure.source,
        box,
        level,
        isPatch,
        isOffPage: overhang > SLIGHT_OVERHANG,
      });
    }
    this.outer = { level, setting };
    this.setItems(content, { start: left, length: right - left }, top, level);
    this.outer = outer;
  }

  /** The part of the strip that is between the margins of the page that `y` falls on. */
  private pageAround(y: number): Stretch {
    const length = Math.max(this.page.height - this.page.top - this.page.bottom, 1);
    return { start: this.pageStart + Math.floor((y - this.pageStart) / length) * length, length };
  }

  private setFloat(float: Float<Reading>, column: Stretch, paragraphTop: number, body: Stretch): void {
    const { page } = this;
    const left = startOf(
      float.across,
      float.width,
      {
        page: { start: 0, length: page.width },
        margin: { start: page.left, length: page.width - page.left - page.right },
        "far margin": { start: page.width - page.right, length: page.right },
        text: column,
      }[float.across.from],
    );
    const top = startOf(
      float.down,
      float.height,
      {
        page: { start: body.start - page.top, length: page.height },
        margin: body,
        "far margin": { start: body.start + body.length, length: page.bottom },
        text: { start: paragraphTop, length: float.height },
      }[float.down.from],
    );

    if (float.layer === "around" || float.layer === "below") {
      this.clearings.push([left, top, left + float.width, top + float.height]);
      const leavesNoRoom = float.layer === "below" || float.width > WIDEST_TO_GO_AROUND * column.length;
      if (leavesNoRoom) this.obstacle = { top, bottom: top + float.height };
    }
    if (this.isForPictures) {
      const level = (float.layer === "behind" ? BEHIND : 1) + Math.max(float.order, 0);
      const anchor = { top: paragraphTop, reach: float.down.from === "text" ? 0 : page.height };
      const isWrapped = float.layer === "around" || float.layer === "below";
      const setting = { ...this.outer?.setting, isWrapped, isPatch: float.layer === "front", anchor };
      for (const part of float.parts) this.setFigure(part, [1, 0, 0, 1, left, top], level, setting);
      return;
    }
    // On the strip, the margins of one page overlap the text of the pages before and after it.
    const ownPage = rectangle([0, body.start, page.width, body.start + body.length]);
    this.setParts(float, [1, 0, 0, 1, left, top], float.down.from === "text" ? undefined : ownPage);
  }

  private setParts({ parts, layer, order }: Float<Reading>, place: Matrix, limit: Area | undefined): void {
    for (const [index, { frame, outline, fill, content }] of parts.entries()) {
      const level = (layer === "behind" ? BEHIND : 1) + Math.max(order, 0) + index / parts.length;
      const matrix = times(place, frame.matrix);
      const area = areaOf({ ...frame, matrix }, outline);
      const shown = limit ? overlap(limit, area) : area;
      if (fill) this.covers.push({ area: shown, fill, level, layer, hasText: hasText(content) });

      const [x, y] = placed(matrix, frame.width / 2, frame.height / 2);
      // For the same reason, a text box in a margin would come under the shapes of another page.
      if (limit && !limit.holds([x, y])) continue;
      const column = { start: x - frame.width / 2 + BOX_PADDING.across, length: frame.width - 2 * BOX_PADDING.across };
      const firstLetter = this.letters.length;
      this.setItems(content, column, y - frame.height / 2 + BOX_PADDING.down, level);
      // Text does not spill out of its box: the box grows or cuts it off.
      const letters = this.letters.splice(firstLetter);
      this.spend(letters.length);
      for (const letter of letters) if (letter.foot[1] <= y + frame.height / 2) this.letters.push(letter);
    }
  }
}
