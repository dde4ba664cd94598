const byWord = <T extends string>(groups: Record<T, string>) =>
  new Map(
    Object.entries<string>(groups).flatMap(([value, words]) => words.split(" ").map((word) => [word, value as T])),
  );

/** What the text of a group is for, by its first control word. A group marked \* and not listed is skipped. */
export const DESTINATIONS = byWord({
  colours: "colortbl",
  skip: "author operator title subject company manager doccomm comment pict nonshppict objdata annotation atnid atnauthor listtable listoverridetable revtbl rsidtbl xe tc txe nonesttables shprslt ftnsep ftnsepc aftnsep aftnsepc pn sn",
  fonts: "fonttbl",
  styles: "stylesheet",
  margin: "header headerl headerr headerf footer footerl footerr footerf",
  property: "propname staticval keywords category",
  shape: "sv",
  instruction: "fldinst",
  label: "listtext pntext",
  note: "footnote",
  box: "shptxt",
  same: "shpinst userprops cs",
});

export const CHARACTERS = new Map(
  Object.entries({
    ...{ tab: "\t", line: "\n", emdash: "—", endash: "–", bullet: "•", emspace: " ", enspace: " ", qmspace: " " },
    ...{
      lquote: "‘",
      rquote: "’",
      ldblquote: "“",
      rdblquote: "”",
      "~": "\u00a0",
      _: "-",
      zwnj: "\u200c",
      zwj: "\u200d",
    },
  }),
);

/** The code page of each \fcharset. */
export const CODE_PAGES: Record<number, string | undefined> = {
  ...{ 2: "symbol", 77: "macintosh", 128: "cp932", 129: "cp949", 134: "cp936", 136: "cp950", 161: "cp1253" },
  ...{ 162: "cp1254", 163: "cp1258", 177: "cp1255", 178: "cp1256", 186: "cp1257", 204: "cp1251", 222: "cp874" },
  ...{ 238: "cp1250", 254: "cp437", 255: "cp850" },
};

export interface CharacterFormat {
  font?: number;
  colour?: number;
  highlight?: number;
  chcbpat?: number;
  shift?: "super" | "sub";
  v?: boolean;
  deleted?: boolean;
  strike?: boolean;
}

/** The change that a control word makes to the format of characters. */
export function characterChange(word: string, value = 1): CharacterFormat | undefined {
  if (word === "f") return { font: value };
  if (word === "cf") return { colour: value };
  if (word === "highlight" || word === "chcbpat") return { [word]: value };
  if (word === "v" || word === "deleted") return { [word]: value !== 0 };
  if (word === "strike" || word === "striked") return { strike: value !== 0 };
  if (word === "super" || word === "sub") return { shift: value === 0 ? undefined : word };
  return word === "nosupersub" ? { shift: undefined } : undefined;
}
