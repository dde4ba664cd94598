// The pictures on a presentation's slides.
import { pictureBlock } from "../anchored-pictures.js";
import type { Box } from "../areas.js";
import type { Block } from "../blocks.js";
import { type FoundPicture, leftOutPicture, type Sides, type Size } from "../found-picture.js";
import { concealmentsAmong, type Figure, whenAsked } from "../layout/figures.js";
import { boxAround } from "../layout/outlines.js";
import { child, type Element, find } from "../tree.js";
import { isPicture, penOf, pictureOf, relationOf } from "./drawn-pictures.js";
import { croppedFurther } from "./picture-edits.js";
import type { PictureFiles } from "./picture-files.js";
import { type Drawn, inkIn } from "./shapes.js";
import type { Design } from "./slide-design.js";
import { isShown } from "./slide-hidden.js";

export interface SlidePicture {
  picture: FoundPicture;
  box: Box;
}

/** The share of a picture's side that may reach beyond the slide unnoticed. */
const SLIGHT_OVERHANG = 0.005;
/** A logo takes up less of a slide than this. */
const LOGO_SHARE = 0.06;
/** In points. Text that starts no further below a picture is its caption. */
const CAPTION_GAP = 24;
/** With more pictures than this on a slide, they all follow its text. */
const MOST_TO_SORT_IN = 20;

/** Ink counts as lying over everything, wherever it is stored. */
function figuresOn(shapes: Drawn[], ink: Drawn[]): Figure<Element>[] {
  return [...shapes, ...ink].flatMap((shape, level) => {
    const { element, frame, fill } = shape;
    const pen = isPicture(element) ? undefined : penOf(element);
    const paints = isPicture(element) || (isShown(shape) && (fill || pen));
    return paints ? { source: element, box: boxAround(frame, pen), level } : [];
  });
}

/** Which sides of a picture's file come to lie at the sides of its frame. */
function beforeTurning(shown: Sides, turn: number, isMirrored: boolean | undefined): Sides {
  let sides = shown;
  for (let undone = 0; undone < turn; undone += 90) {
    sides = { left: sides.top, top: sides.right, right: sides.bottom, bottom: sides.left };
  }
  return isMirrored ? { ...sides, left: sides.right, right: sides.left } : sides;
}

/** The slide's edge crops a picture too. */
function withinSlide(picture: FoundPicture, [left, top, right, bottom]: Box, slide: Size): FoundPicture {
  const overhang = {
    left: Math.max(-left, 0) / (right - left),
    top: Math.max(-top, 0) / (bottom - top),
    right: Math.max(right - slide.width, 0) / (right - left),
    bottom: Math.max(bottom - slide.height, 0) / (bottom - top),
  };
  const { crop, corners, turn = 0, isMirrored } = picture.edits ?? {};
  const reachesBeyond = Object.values(overhang).some((share) => share > SLIGHT_OVERHANG);
  if (!reachesBeyond || !crop || picture.leftOut) return picture;
  if (turn % 90 !== 0 || corners) return { ...picture, leftOut: "offPage" };
  const edits = { ...picture.edits, crop: croppedFurther(crop, beforeTurning(overhang, turn, isMirrored)) };
  return { ...picture, edits };
}

export class SlidePictures {
  private readonly files: PictureFiles;
  private readonly size: Size;
  private slideCount = 0;
  /** Where each file is shown with one crop. */
  private readonly uses = new Map<string, { picture: FoundPicture; slide: number; isSmall: boolean }[]>();
  /** The pictures of the layouts and masters, and the slides' backgrounds. */
  private readonly inDesign = new Set<Element>();

  constructor(files: PictureFiles, size: Size) {
    this.files = files;
    this.size = size;
  }

  /** The pictures of the next slide, from the top. */
  on(slide: Element, shapes: Drawn[], design: Design): SlidePicture[] {
    this.slideCount++;
    for (const { element } of design.backdrop) if (isPicture(element)) this.inDesign.add(element);
    for (const background of find(child(slide, "cSld", "bg"), "blip")) this.inDesign.add(background);

    const concealments = whenAsked((spend) => [concealmentsAmong(figuresOn(shapes, inkIn(slide, design)), spend)]);
    const found = shapes.flatMap((shape) => {
      const whole = pictureOf(shape, (id) => this.files(id && design.links.get(id)));
      if (!whole) return [];
      const box = boxAround(shape.frame);
      const picture = { ...withinSlide(whole, box, this.size), concealment: () => concealments(shape.element) };
      this.countUse(picture, design.links.get(relationOf(shape.element)), shape.frame);
      return { picture, box };
    });
    const rowOf = ({ box }: SlidePicture) => Math.round(box[1] / CAPTION_GAP);
    return found.sort((a, b) => rowOf(a) - rowOf(b) || a.box[0] - b.box[0] || 0);
  }

  private countUse(picture: FoundPicture, path: string | undefined, { width, height }: Size): void {
    const key = JSON.stringify([path, picture.edits?.crop]);
    const isSmall = width * height < LOGO_SHARE * this.size.width * this.size.height;
    if (!this.uses.has(key)) this.uses.set(key, []);
    this.uses.get(key)?.push({ picture, slide: this.slideCount, isSmall });
  }

  /** After the last slide: marks the pictures that recur as logos and backdrops do, and returns those of the design. */
  finish(): FoundPicture[] {
    for (const uses of this.uses.values()) {
      const slides = new Set(uses.map(({ slide }) => slide)).size;
      const isOnMostSlides = slides >= 3 && slides > this.slideCount / 2;
      for (const { picture, isSmall } of uses) {
        if (isOnMostSlides || (isSmall && slides > 1)) picture.leftOut ??= "repeated";
      }
    }
    return [...this.inDesign].map(() => leftOutPicture("design"));
  }
}

/** How many of the text boxes come before a picture: it precedes its caption, or else follows the box above it. */
function positionAmong(boxes: Box[], [left, top, right, bottom]: Box): number {
  const inColumn = [...boxes.entries()].filter(([, box]) => box[0] < right && box[2] > left);
  const [label] = inColumn.filter(([, box]) => box[3] <= top + CAPTION_GAP).sort(([, a], [, b]) => b[3] - a[3]);
  const caption = inColumn.find(([, box]) => Math.abs(box[1] - bottom) <= CAPTION_GAP);
  return caption?.[0] ?? (label ? label[0] + 1 : boxes.length);
}

/** A slide's text boxes in their order, with its pictures among them. */
export function withPictures(ordered: Drawn[], content: Map<Drawn, Block[]>, pictures: SlidePicture[]): Block[] {
  const boxes = ordered.map(({ frame }) => boxAround(frame));
  const before: Block[][] = [...ordered.map(() => []), []];
  for (const { picture, box } of pictures) {
    const position = pictures.length > MOST_TO_SORT_IN ? boxes.length : positionAmong(boxes, box);
    before[position]?.push(pictureBlock(picture));
  }
  const texts = ordered.map((shape) => content.get(shape) ?? []);
  return before.flatMap((blocks, position) => [...blocks, ...(texts[position] ?? [])]);
}
