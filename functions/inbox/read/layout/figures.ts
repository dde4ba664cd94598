// Finds the pictures that a shape or another picture may lie over, as one does that blacks out part of a screenshot.
import { UnusableSourceError } from "../../../platform/errors.js";
import type { Box } from "../areas.js";
import { BoxIndex } from "../box-index.js";
import type { ReasonToLeaveOut } from "../found-picture.js";
import { layoutBudget, type Spend } from "./covers.js";

/** A picture, or a shape that paints something. */
export interface Figure<Source> {
  source: Source;
  box: Box;
  /** It lies over the figures of a lower level, and over the earlier ones of its own. */
  level: number;
  /** The picture or group that it is part of, if that stands in a line of text. */
  inline?: object;
  /** Set if the text goes around it, and so do the pictures in the text. */
  isWrapped?: boolean;
  /** Set for an empty shape in front of the text, which is how people hide things. */
  isPatch?: boolean;
  /** Where its paragraph starts, and how far from there it may be if it is fixed to the page. */
  anchor?: { top: number; reach: number };
  isOffPage?: boolean;
}

export type Concealments<Source> = (picture: Source) => ReasonToLeaveOut | undefined;

/** In points. Pictures that are set side by side often overlap by this much. */
const SLIGHT = 2;
/** A line this broad, in points, can black out a word. */
export const BROAD_PEN = 6;

const reachesInto = ([left, top, right, bottom]: Box, picture: Box) =>
  right > picture[0] + SLIGHT &&
  bottom > picture[1] + SLIGHT &&
  left < picture[2] - SLIGHT &&
  top < picture[3] - SLIGHT;

/** Where a page breaks is only an estimate, so what is fixed to the page may be anywhere above or below its paragraph. */
function rangeOf({ box, anchor }: Figure<unknown>): Box {
  if (!anchor?.reach) return box;
  return [box[0], Math.min(box[1], anchor.top - anchor.reach), box[2], Math.max(box[3], anchor.top + anchor.reach)];
}

function mayHide(cover: Figure<unknown>, picture: Figure<unknown>): boolean {
  const keepApart = picture.inline && (cover.isWrapped || (cover.inline && cover.inline !== picture.inline));
  if (keepApart) return false;
  const moveTogether = cover.anchor?.top === picture.anchor?.top && cover.anchor?.reach === picture.anchor?.reach;
  if (!cover.isPatch || moveTogether) return reachesInto(cover.box, picture.box);
  return reachesInto(rangeOf(cover), rangeOf(picture));
}

/** Judges by one estimate of where the figures are. */
export function concealmentsAmong<Source>(figures: Figure<Source>[], spend: Spend): Concealments<Source> {
  const numbered = figures.map((figure, number) => ({ ...figure, number }));
  const bySource = new Map(numbered.map((figure) => [figure.source, figure]));
  const index = new BoxIndex(numbered, rangeOf, spend);
  const isPlaced = ({ box }: Figure<Source>) => box.every(Number.isFinite);
  const unplaced = numbered.filter((figure) => !isPlaced(figure));

  return (source) => {
    const picture = bySource.get(source);
    if (!picture) return "unclearPlace";
    if (picture.isOffPage) return "offPage";
    const isAbove = ({ level, number }: typeof picture) =>
      level > picture.level || (level === picture.level && number > picture.number);
    const unknowns = isPlaced(picture) ? unplaced : numbered;
    spend(unknowns.length);
    if (unknowns.some(isAbove)) return "unclearPlace";
    return index.touching(rangeOf(picture)).some((cover) => isAbove(cover) && mayHide(cover, picture))
      ? "covered"
      : undefined;
  };
}

/** Lays out when it is first asked. A layout that is too much work costs the pictures, and never the text. */
export function whenAsked<Source>(layOut: (spend: Spend) => Concealments<Source>[]): Concealments<Source> {
  let estimates: Concealments<Source>[] | undefined;
  return (picture) => {
    try {
      estimates ??= layOut(layoutBudget());
      return estimates.map((estimate) => estimate(picture)).find(Boolean);
    } catch (error) {
      if (!(error instanceof UnusableSourceError)) throw error;
      estimates = [() => "unclearPlace"];
      return "unclearPlace";
    }
  };
}
