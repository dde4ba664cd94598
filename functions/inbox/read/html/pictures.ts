// The pictures of a page or of a mail's body.
import { type FoundPicture, NO_CONTENT, type ReasonToLeaveOut } from "../found-picture.js";
import { lengthOf } from "../layout/lengths.js";
import { type Element, elements } from "../tree.js";
import type { Style } from "./css.js";

/** Gives the part of a mail that an address such as "cid:a1" stands for. */
export type InlineFiles = (address: string) => Pick<FoundPicture, "content" | "name"> | undefined;

/** An <img> that is shown. */
export interface PictureElement extends Element {
  picture?: FoundPicture;
}

const BASE64_ADDRESS = /^data:image\/[\w+.-]+;base64,/i;
const POINTS_PER_PIXEL = 0.75;
/** The ids and classes that Outlook, Apple Mail and Proton Mail give to a signature. */
const SIGNATURE_BLOCK = /(^|[\s_-])(signature|AppleMailSignature)(_block)?(\s|$)/i;

/** In points. Without a unit, a length is in pixels. */
function lengthIn(image: Element, style: Style, side: "width" | "height"): number | undefined {
  const written = style.get(side) ?? image.attributes[side];
  const length = lengthOf(written);
  return length !== undefined && /\d$/.test(written ?? "") ? length * POINTS_PER_PIXEL : length;
}

/** What an element's style does to the pictures in it. */
function objectionTo({ attributes }: Element, style: Style): ReasonToLeaveOut | undefined {
  const has = (property: string, value: RegExp) => value.test(style.get(property) ?? "");
  if (SIGNATURE_BLOCK.test(`${attributes.id ?? ""} ${attributes.class ?? ""}`)) return "margin";
  if (has("filter", /blur|brightness|contrast|opacity/) || has("opacity", /^0?\.[0-4]/)) return "obscured";
  const hasFixedHeight = has("height", /^\d[\d.]*[a-z]/) || has("max-height", /^\d[\d.]*[a-z]/);
  const cutsOff = hasFixedHeight && (has("overflow", /hidden|clip/) || has("overflow-y", /hidden|clip/));
  const isClipped = has("clip-path", /\(/) || has("clip", /\(/) || has("object-fit", /cover|none/);
  return cutsOff || isClipped ? "unclearCrop" : undefined;
}

function fileAt(address: string, inlineFiles: InlineFiles): ReturnType<InlineFiles> {
  if (!BASE64_ADDRESS.test(address)) return inlineFiles(address);
  return { content: { unpack: async () => Buffer.from(address.replace(BASE64_ADDRESS, ""), "base64") } };
}

/** Gives each <img> its picture. What is hidden must be out of the page already. */
export function markPictures(page: Element, styles: Map<Element, Style>, inlineFiles: InlineFiles): void {
  function visit(element: PictureElement, inherited: ReasonToLeaveOut | undefined): void {
    const style = styles.get(element) ?? new Map();
    const objection = inherited ?? objectionTo(element, style);
    const overlays = elements(element).filter((inner) => styles.get(inner)?.get("position") === "absolute");
    for (const inner of elements(element)) {
      const mayBeCovered = overlays.length > 1 || (overlays.length === 1 && overlays[0] !== inner);
      visit(inner, objection ?? (mayBeCovered ? "covered" : undefined));
    }
    if (element.name !== "img") return;

    const shownSize = { width: lengthIn(element, style, "width"), height: lengthIn(element, style, "height") };
    const isTrackingPixel = Object.values(shownSize).some((length) => length !== undefined && length <= 2);
    if (isTrackingPixel) return;
    const { src = "", alt = "" } = element.attributes;
    const file = fileAt(src.trim(), inlineFiles);
    const leftOut = file ? objection : "linked";
    element.picture = { content: NO_CONTENT, ...file, description: alt, shownSize, leftOut };
  }
  visit(page, undefined);
}
