// Finds the text on a slide that its audience cannot read.
import { boxOf, rectangle } from "../areas.js";
import { BoxIndex } from "../box-index.js";
import { alike, type Colour } from "../colours.js";
import { type Cover, coveredText, indexCovers, isBlackBar, middleOf, type Spend } from "../layout/covers.js";
import { GUESSES } from "../layout/fonts.js";
import { areaOf, type Frame } from "../layout/outlines.js";
import type { Letter } from "../layout/typeset.js";
import { refusal } from "../limits.js";
import { child, type Element, find } from "../tree.js";
import { type Drawn, holdsText, identityOf, points } from "./shapes.js";
import { type Design, placeholderOf } from "./slide-design.js";
import { lettersOf, type SlideRun } from "./slide-text.js";

type SlideLetter = Letter<SlideRun> & { level: number };

/** A line this broad, in points, can be the background of text. */
const BROAD_LINE = 6;
/** What placing a shape costs, against testing one point. A design's shapes are placed again for each slide. */
const WORK_PER_SHAPE = 30;

/** The ids of shapes that come, go or move during the show, so that the audience sees what is under them. */
function animatedIn(slide: Element): Set<string | undefined> {
  const effects = find(child(slide, "timing"), ({ attributes }) =>
    /^(entr|exit|path)$/.test(attributes.presetClass ?? ""),
  );
  return new Set(effects.flatMap((effect) => find(effect, "spTgt")).map(({ attributes }) => attributes.spid));
}

/** A placeholder that was left empty shows only in the editor. */
export const isShown = ({ element }: Drawn) => element.name !== "sp" || !placeholderOf(element) || holdsText(element);

const surroundings = ({ width, height, matrix }: Frame, reach: number) =>
  rectangle([-reach, -reach, width + reach, height + reach], matrix);

/** Returns a function that gives the colour under a letter, or undefined if that is not one known colour. */
function groundReader(shapes: Drawn[], design: Design, isStill: (shape: Drawn) => boolean, spend: Spend) {
  const layers = [...design.backdrop, ...shapes].flatMap((shape, index) => {
    const { element, frame, outline, fill } = shape;
    const pen = points(child(element, "spPr", "ln")?.attributes.w ?? "0");
    const reach = pen >= BROAD_LINE ? pen / 2 : 0;
    if (!fill && !reach) return [];
    const bounds = surroundings(frame, reach);
    const level = index - design.backdrop.length;
    const colour = level < 0 || isStill(shape) ? fill?.colour : undefined;
    return [{ bounds, solid: areaOf(frame, outline), colour, level }];
  });
  spend(WORK_PER_SHAPE * (design.backdrop.length + shapes.length));
  const index = new BoxIndex(layers, ({ bounds }) => bounds.box, spend);
  const allArePlaced = layers.every(({ bounds }) => bounds.box.every(Number.isFinite));

  return (letter: SlideLetter): Colour => {
    const point = middleOf(letter);
    if (letter.source.backing) return letter.source.backing.colour;
    const own = shapes[letter.level];
    const isPlaced = point.every(Number.isFinite);
    // Text that spills a little out of its own shape is still meant to stand on it.
    const isFilled = own?.fill && own.element.name === "sp" && own.outline !== "open";
    if (isFilled && (!isPlaced || surroundings(own.frame, letter.size).holds(point))) return own.fill?.colour;
    if (!allArePlaced || (own && !isStill(own))) return undefined;
    if (!isPlaced) return layers.length === 0 ? design.background : undefined;
    const top = index
      .touching(boxOf([point]))
      .findLast(({ level, bounds }) => level < letter.level && bounds.holds(point));
    if (!top) return design.background;
    spend(top.solid.size);
    return top.solid.holds(point) ? top.colour : undefined;
  };
}

/** The runs that are coloured like their ground, and the paragraphs that are partly or wholly under another shape. */
export async function hiddenOn(slide: Element, shapes: Drawn[], design: Design, spend: Spend): Promise<Set<Element>> {
  const animated = animatedIn(slide);
  const isStill = ({ element, groups }: Drawn) =>
    animated.size === 0 || ![element, ...groups].some((one) => animated.has(identityOf(one).id));
  const byShape = shapes.map((shape) => (holdsText(shape.element) ? lettersOf(shape, design) : []));
  const layouts = GUESSES.map((_, guess) =>
    byShape.flatMap((guesses, level) => (guesses[guess] ?? []).map((letter) => ({ ...letter, level }))),
  );
  const letters = layouts.flat();
  spend(letters.length);

  const covers = shapes.flatMap((shape, level): Cover[] => {
    const { element, frame, outline, fill } = shape;
    if (!fill || !isShown(shape) || !isStill(shape)) return [];
    return [{ area: areaOf(frame, outline), fill, level, hasText: holdsText(element) }];
  });
  const unplaced = letters.find(({ foot }) => !foot.every(Number.isFinite));
  if (unplaced && covers.some((cover) => cover.level > unplaced.level && isBlackBar(cover))) throw refusal("blackBar");
  const index = indexCovers(covers, spend);
  const covered = await coveredText(
    layouts.map((layout) => ({ letters: layout, covers: index })),
    spend,
  );

  const groundOf = groundReader(shapes, design, isStill, spend);
  const legible = new Set<Element>();
  for (const letter of letters) {
    const { element, ink, faint } = letter.source;
    if (!legible.has(element) && !faint && !alike(ink, groundOf(letter))) legible.add(element);
  }
  const illegible = letters.map(({ source }) => source.element).filter((run) => !legible.has(run));
  return new Set([...illegible, ...[...covered].map(({ paragraph }) => paragraph)]);
}
