// The shapes of a .doc and of an .rtf, which are the same but for how they are written down.
// Properties go by the names that RTF gives them.
import { type Box, mapBox } from "../areas.js";
import { OPAQUE, windowsColour } from "../colours.js";
import { type Fill, opaqueFill, SEE_THROUGH } from "./covers.js";
import { type Float, type FlowItem, type Part, type Position, TWIPS_PER_POINT } from "./flow.js";
import { frameAt, type Outline } from "./outlines.js";

export interface ArtShape<Reading> {
  properties: Map<string, number>;
  picture?: Fill;
  content: FlowItem<Reading>[];
  /** The shapes of a group. */
  members: ArtShape<Reading>[];
}

/** Where a shape is tied to the text. */
export interface ArtAnchor {
  /** In twips. */
  box: Box;
  across: Position["from"];
  down: Position["from"];
  wrap: number;
  isBehind: boolean;
  order: number;
}

export const WRAP = { topAndBottom: 1, none: 3 };
/** The value that stands for 1 where a property has a fraction. */
const ONE = 65_536;
const SOLID = 0;
const WHITE_FILL = 0xffffff;

const TYPES: [Outline, number[]][] = [
  // Rectangles, call-outs with square corners, pictures, steps of a flow chart and text boxes
  ["box", [1, 2, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 61, 62, 75, 109, 176, 202]],
  ["oval", [3, 63, 106]],
  // Free forms, arcs, lines, rings, connectors, brackets and WordArt
  ["open", [0, 19, 20, 23, 32, 33, 34, 35, 36, 37, 38, 39, 40, 57, 85, 86, 87, 88, 95, 136, 185, 186]],
];
/** By the values of posrelh and posrelv. */
const ORIGINS = ["margin", "page", "text", "text", "page", "far margin"] as const;
/** By the values of posh and posv. */
const ALIGNMENTS = [undefined, "start", "centre", "end", "start", "end"] as const;

export function artFillOf({ properties, picture }: ArtShape<unknown>): Fill | undefined {
  if (picture) return picture;
  // Unlike other shapes, the frame of a picture is empty unless it says otherwise.
  if (!(properties.get("fFilled") ?? properties.get("shapeType") !== 75)) return undefined;
  if ((properties.get("fillOpacity") ?? ONE) / ONE <= OPAQUE) return SEE_THROUGH;
  const isSolid = (properties.get("fillType") ?? SOLID) === SOLID;
  return opaqueFill(isSolid ? windowsColour(properties.get("fillColor") ?? WHITE_FILL) : undefined);
}

function boxNamed(prefix: "rel" | "group", { properties }: ArtShape<unknown>): Box {
  const side = (name: string) => properties.get(prefix + name) ?? 0;
  return [side("Left"), side("Top"), side("Right"), side("Bottom")];
}

function partsOf<Reading>(shape: ArtShape<Reading>, box: Box): Part<Reading>[] {
  const { properties, members, content } = shape;
  if (properties.get("fHidden")) return [];
  if (members.length > 0) {
    return members.flatMap((member) => partsOf(member, mapBox(boxNamed("rel", member), boxNamed("group", shape), box)));
  }
  const [left, top, right, bottom] = box;
  // The box of a shape that is turned by about a quarter is saved as turned already.
  const turn = (properties.get("rotation") ?? 0) / ONE;
  const frame = frameAt(left, top, right - left, bottom - top, turn - 90 * Math.round(turn / 90));
  const type = properties.get("shapeType") ?? 1;
  const outline = TYPES.find(([, types]) => types.includes(type))?.[0] ?? "figure";
  return [{ frame, outline, fill: artFillOf(shape), content }];
}

export function artFloatOf<Reading>(shape: ArtShape<Reading>, anchor: ArtAnchor): Float<Reading> {
  const [left = 0, top = 0, right = 0, bottom = 0] = anchor.box.map((twips) => twips / TWIPS_PER_POINT);
  const { properties } = shape;
  const position = (axis: "h" | "v", from: Position["from"], offset: number): Position => ({
    from: ORIGINS[properties.get(`posrel${axis}`) ?? -1] ?? from,
    align: ALIGNMENTS[properties.get(`pos${axis}`) ?? 0],
    offset,
  });
  const unwrapped = (properties.get("fBehindDocument") ?? anchor.isBehind) ? "behind" : "front";
  return {
    across: position("h", anchor.across, left),
    down: position("v", anchor.down, top),
    width: right - left,
    height: bottom - top,
    layer: anchor.wrap === WRAP.none ? unwrapped : anchor.wrap === WRAP.topAndBottom ? "below" : "around",
    order: anchor.order,
    parts: partsOf(shape, [0, 0, right - left, bottom - top]),
  };
}
