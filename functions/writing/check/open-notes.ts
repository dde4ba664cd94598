import { itemsOf, type Part } from "../../content/article-parts.js";
import { anyOf } from "../../platform/patterns.js";
import { oneLine } from "../../platform/text.js";
import type { Finding } from "../contract.js";
import { findingAbout } from "./finding-about.js";
import { withCodeMasked } from "./marked-words.js";

const NOTE_TO_SELF = anyOf(
  {
    marker: /\b(?:TODO|TBD|FIXME)\b/u, // TODO: add the price
    openFigure: /\b(?:X{2,3}|x{2,3}) ?[%€$£]|[$€£] ?(?:X{2,3}|x{2,3})\b/u, // XX% or $XXX
    request: /\[(?:[Cc]heck|[Vv]erify|[Cc]itation needed|[Ii]nsert)\b[^\]]*\]/u, // [check this!!]
    filler: /[Ll]orem ipsum|\?{3}/u,
  },
  "u",
);

/** Finds what the author left open. An article that repeats it is true to its source, but unfit to publish. */
export function openNotesIn(parts: Part[]): Finding[] {
  return itemsOf(parts).flatMap((item) => {
    const note = item.kind === "code" ? undefined : NOTE_TO_SELF.exec(withCodeMasked(item.sentence))?.[0];
    if (!note) return [];
    return findingAbout(item, `"${oneLine(note, 60)}" is a note that the author left open. Leave out what it marks.`);
  });
}
