// Tells logos, icons and signatures from the pictures that belong to the content.
import { posix } from "node:path";
import { anyOf, oneOf } from "../../platform/patterns.js";
import type { FoundPicture, Size } from "../read/found-picture.js";

const ORNAMENT = oneOf(
  /(?:firmen)?logo(?:tipo|type)?|логотип|لوگو/,
  /signature|unterschrift|signatur|подпись|امضا/,
  /icon|letterhead|briefkopf|watermark/,
);
const NAMED_AS_ORNAMENT = anyOf(
  {
    atTheEnd: new RegExp(`(?:^| )${ORNAMENT}$`), // Harbour logo
    logoFirst: /^logo(?:tipo)? /, // logo white
    withVariant: /(?:^| )logo (?:\S+ )?(?:white|black|dark|light|small|large|final|rgb|transparent)$/, // Harbour logo dark
    withOwner: new RegExp(`^${ORNAMENT} (?:of|von|de) `), // Signature of Ann Lee
  },
  "iu",
);
/** A longer text tells of something, as in "The van with our new logo". */
const MOST_WORDS_IN_NAME = 5;

/** "img/HarbourLogo_2.png" gives Harbour and Logo. */
function wordsOf(name: string): string[] {
  const bare = posix.basename(name.replaceAll("\\", "/")).replace(/\.\w{3,4}$/, "");
  return bare.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ").match(/\p{L}{2,}/gu) ?? [];
}

export function isNamedAsOrnament({ name = "", description, content }: FoundPicture): boolean {
  // Office adds a paragraph of its own to a description that it made up.
  const names = [name, description.split("\n", 1)[0] ?? "", "path" in content ? content.path : ""];
  return names
    .map(wordsOf)
    .some((words) => words.length <= MOST_WORDS_IN_NAME && NAMED_AS_ORNAMENT.test(words.join(" ")));
}

// In points.
const LARGEST_ICON = 54;
const THICKEST_RULE = 10;
const TALLEST_SIGNATURE = 160;

export const isTiny = ({ width, height }: Size): boolean =>
  Math.max(width, height) <= LARGEST_ICON || Math.min(width, height) <= THICKEST_RULE;

const GREETING = oneOf(
  /(?:with )?(?:(?:best|kind|kindest|warm|warmest|many) )?(?:regards|wishes|thanks)|(?:all the )?best|cheers|thank you/,
  /(?:yours )?(?:sincerely|faithfully|truly|respectfully)(?: yours)?|yours|signed/,
  /(?:mit )?(?:\p{L}+ )?gr(?:ü|ue?)(?:ß|ss)(?:en?)?|hochachtungsvoll/u,
  /(?:bien )?cordialement|.{0,80}salutations(?: distinguées)?|atentamente|(?:un )?saludos?(?: cordiales)?/,
  /cordiali saluti|atenciosamente|met vriendelijke groet(?:en)?|с уважением|با (?:احترام|تشکر)/,
);
/** "Kind regards," or the "--" above a mail's signature. */
const CLOSING_LINE = new RegExp(`^(?:${GREETING}(?:[.!،]|,.{0,40})?|--)$`, "iu");
const MOST_SIGNATURE_LINES = 10;
const LONGEST_SIGNATURE_LINE = 100;

/** `linesAbove` are plain text, the nearest last. A large picture below a greeting is a photo that was sent along. */
export function isSignature({ height }: Size, linesAbove: string[]): boolean {
  if (height > TALLEST_SIGNATURE) return false;
  const near = linesAbove.slice(-MOST_SIGNATURE_LINES);
  const lastProse = near.findLastIndex((line) => line.length > LONGEST_SIGNATURE_LINE);
  return near.slice(lastProse + 1).some((line) => CLOSING_LINE.test(line));
}
