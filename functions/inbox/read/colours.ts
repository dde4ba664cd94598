/** Six hex digits, or any other name that only equals itself. Undefined where it is not known, as for a picture. */
export type Colour = string | undefined;

export const BLACK = "000000";
export const WHITE = "ffffff";

const NAMED = new Map(
  Object.entries({ black: BLACK, white: WHITE, red: "ff0000", blue: "0000ff", yellow: "ffff00", windowtext: BLACK }),
);

function channelsOf(colour: string): number[] {
  const hex = NAMED.get(colour) ?? colour.replace("#", "").replace(/^(.)(.)(.)$/, "$1$1$2$2$3$3");
  return /^[\da-f]{6}$/.test(hex) ? [...Buffer.from(hex, "hex")] : [];
}

/** Whether one colour cannot be read on the other: they are nearly equal, or both nearly black. */
export function alike(one: Colour, other: Colour): boolean {
  if (!one || !other) return false;
  if (one.toLowerCase() === other.toLowerCase()) return true;
  const [a, b] = [channelsOf(one.toLowerCase()), channelsOf(other.toLowerCase())];
  if (a.length === 0 || b.length === 0) return false;
  return Math.max(...a, ...b) <= 0x44 || a.every((value, index) => Math.abs(value - (b[index] ?? 0)) <= 16);
}

/** In a word processor, text with no colour of its own is black under a marker, and stands out from any other ground. */
export const blendsIn = (ink: Colour, marker: Colour, ground: Colour): boolean =>
  marker ? alike(ink ?? BLACK, marker) : alike(ink, ground);

export const hexOf = (value: number): string => value.toString(16).padStart(6, "0");
