// Some servers drop pictures without a word, and a model that sees none may still call them harmless. So the judge
// also gets a row of coloured squares, and its verdicts on pictures count only if it names the colours.

import { randomInt } from "node:crypto";
import { loadSharp } from "../../content/pictures/decoder.js";
import type { Attachment } from "../models/server.js";

export const COLOURS = { red: "#e00000", green: "#00a000", blue: "#0040ff", yellow: "#ffe000", black: "#000000" };
type Colour = keyof typeof COLOURS;
export const COLOUR_NAMES = Object.keys(COLOURS) as Colour[];

/** A guess is right once in 3,125 times. */
const SQUARES = 5;
const SIDE = 80;
const GAP = 20;

export interface TestCard {
  /** From left to right. */
  colours: Colour[];
  attachment: Attachment;
}

export async function drawTestCard(): Promise<TestCard> {
  const sharp = await loadSharp();
  const colours = Array.from({ length: SQUARES }, () => COLOUR_NAMES[randomInt(COLOUR_NAMES.length)] ?? "red");
  const area = (width: number, height: number, background: string) => ({
    create: { width, height, background, channels: 3 as const },
  });
  const squares = colours.map((colour, index) => ({
    input: area(SIDE, SIDE, COLOURS[colour]),
    left: GAP + index * (SIDE + GAP),
    top: GAP,
  }));
  const card = sharp(area(GAP + SQUARES * (SIDE + GAP), SIDE + 2 * GAP, "#ffffff")).composite(squares);
  return { colours, attachment: { label: "Test card", format: "png", bytes: await card.png().toBuffer() } };
}
