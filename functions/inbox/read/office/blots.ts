import { type Element, find, textIn } from "../tree.js";

const BLOCK_CHARACTER = /[\u2580-\u2593■◼⬛⬜]/;

const paintsBehindText = ({ name, attributes }: Element) =>
  (name === "highlight" && attributes.val !== "none") || (name === "shd" && attributes.fill !== "auto");

/** Whether a text box can black out what is under it with its text alone: by a highlight, or with ████. */
export const holdsBlot = (shape: Element): boolean =>
  find(shape, paintsBehindText).length > 0 || BLOCK_CHARACTER.test(textIn(shape));
