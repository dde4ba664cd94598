// What RTF's control words mean.
import type { Span } from "../blocks.js";

/** The control words that say what the text of their group is for. */
const WORDS_BY_DESTINATION = {
  colours: ["colortbl"],
  fonts: ["fonttbl"],
  styles: ["stylesheet"],
  margin: ["header", "headerl", "headerr", "headerf", "footer", "footerl", "footerr", "footerf"],
  note: ["footnote"],
  textBox: ["shptxt"],
  documentProperty: ["propname", "staticval", "keywords", "category"],
  shapeProperty: ["sv"],
  fieldInstruction: ["fldinst"],
  listLabel: ["listtext", "pntext"],
  /** These are marked \*, but what is in them is needed. */
  unchanged: ["shpinst", "userprops", "cs"],
  skip: [
    // About the document.
    ...["author", "operator", "title", "subject", "company", "manager", "doccomm", "comment"],
    // Pictures, embedded objects and the names of a shape's properties.
    ...["pict", "objdata", "sn"],
    // Second renderings for older programs.
    ...["nonshppict", "nonesttables", "shprslt"],
    // Comments, and the records of who changed what.
    ...["annotation", "atnid", "atnauthor", "revtbl", "rsidtbl"],
    // Definitions of lists.
    ...["listtable", "listoverridetable", "pn"],
    // Entries for the index and the table of contents.
    ...["xe", "tc", "txe"],
    // The rules above footnotes and endnotes.
    ...["ftnsep", "ftnsepc", "aftnsep", "aftnsepc"],
  ],
};

export type Destination = keyof typeof WORDS_BY_DESTINATION;

/** By a group's first control word. A group that is marked \* and not listed is skipped. */
export const DESTINATIONS = new Map<string, Destination>();
for (const [destination, words] of Object.entries(WORDS_BY_DESTINATION)) {
  for (const word of words) DESTINATIONS.set(word, destination as Destination);
}

/** The control words that stand for a character. */
export const CHARACTERS = new Map(
  Object.entries({
    tab: "\t",
    line: "\n",
    emdash: "—",
    endash: "–",
    bullet: "•",
    emspace: " ",
    enspace: " ",
    qmspace: " ",
    lquote: "‘",
    rquote: "’",
    ldblquote: "“",
    rdblquote: "”",
    "~": "\u00a0",
    _: "-",
    zwnj: "\u200c",
    zwj: "\u200d",
  }),
);

/** The font and the colours are numbers in the file's tables. */
export interface CharacterFormat {
  font?: number;
  colour?: number;
  highlight?: number;
  shading?: number;
  shift?: Span["shift"];
  /** In half points. */
  rise?: number;
  hidden?: boolean;
  deleted?: boolean;
  struck?: boolean;
}

const USUAL_RISE = 6;

/** The change that a control word makes to the format of characters, if any. A value of 0 switches a format off. */
export function characterChange(word: string, given: number | undefined): CharacterFormat | undefined {
  const value = given ?? 1;
  const isOn = value !== 0;
  switch (word) {
    case "f":
      return { font: value };
    case "cf":
      return { colour: value };
    case "highlight":
      return { highlight: value };
    case "chcbpat":
      return { shading: value };
    case "v":
      return { hidden: isOn };
    case "deleted":
      return { deleted: isOn };
    case "strike":
    case "striked":
      return { struck: isOn };
    case "super":
    case "sub":
      return { shift: isOn ? word : undefined };
    case "up":
      return { rise: given ?? USUAL_RISE };
    case "dn":
      return { rise: -(given ?? USUAL_RISE) };
    case "nosupersub":
      return { shift: undefined };
    default:
      return undefined;
  }
}
