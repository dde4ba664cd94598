// What the Office formats have in common in how they change a picture.
import type { Edits, Sides } from "../found-picture.js";

/** A picture that is more transparent than this, or whose brightness or contrast is changed by more, is obscured. */
const OBSCURING = 0.5;

export function isObscured({ opacity = 1, brightness = 0, contrast = 0 }): boolean {
  return opacity < OBSCURING || Math.abs(brightness) > OBSCURING || Math.abs(contrast) > OBSCURING;
}

export interface Turning {
  flipsAcross: boolean;
  flipsDown: boolean;
  /** Clockwise, after the flips. */
  degrees: number;
}

/** The sum of a picture's own turning and that of each group around it. */
export function orientationOf(innermostFirst: Turning[]): Required<Pick<Edits, "turn" | "isMirrored">> {
  let turn = 0;
  let isMirrored = false;
  for (const { flipsAcross, flipsDown, degrees } of innermostFirst) {
    if (flipsAcross) turn = -turn;
    if (flipsDown) turn = 180 - turn;
    if (flipsAcross !== flipsDown) isMirrored = !isMirrored;
    turn += Number.isFinite(degrees) ? degrees : 0;
  }
  const tenths = Math.round(turn * 10) % 3600;
  return { turn: ((tenths + 3600) % 3600) / 10, isMirrored };
}

/** One crop for two. The `second` is in shares of what the first leaves. */
export function croppedFurther(first: Sides, second: Sides): Sides {
  const width = 1 - first.left - first.right;
  const height = 1 - first.top - first.bottom;
  return {
    left: first.left + second.left * width,
    top: first.top + second.top * height,
    right: first.right + second.right * width,
    bottom: first.bottom + second.bottom * height,
  };
}
