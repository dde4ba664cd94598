import { Parser } from "htmlparser2";

/** The normalised text between two block tags, with the element that holds it. */
export interface PageBlock {
  text: string;
  raw: string;
  tag: string;
  /** The same for blocks whose elements are siblings. */
  parent: number;
}

const BLOCK =
  /^(p|h[1-6]|li|[uod]l|d[dt]|t[dhr]|table|pre|blockquote|div|section|article|main|aside|nav|header|footer|figure|figcaption|title|body)$/;
const UNSEEN = /^(script|style|template|svg|button)$/;
const UNSEEN_CLASS =
  /(^|\s)(sr-only|visually-?hidden|screen-reader-text|footnote(-ref|-backref)?|reversefootnote)(\s|$)/;

/** Letters and digits, and the marks that change a number. Themes and typographers alter the rest. */
export const normalise = (text: string): string =>
  (
    text
      .replace(/[©®]|\([cr]\)|\[\^[^\]\s]{1,50}\]|^\s*\[[ x]\]/gi, "")
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[\p{Pd}−]/gu, "-")
      .match(/[\p{L}\p{N}\p{Sc}%]|(?<=\p{L})\p{M}+|(?<=\d)[.,](?=\d)|-(?=\d)/gu) ?? []
  ).join("");

export function blocksOf(html: string): PageBlock[] {
  const blocks: PageBlock[] = [];
  const open = [{ tag: "", id: 0, parent: 0, unseen: false }];
  let [raw, count] = ["", 0];
  function endBlock() {
    const text = normalise(raw);
    const { tag = "", parent = 0 } = open.at(-1) ?? {};
    if (text) blocks.push({ text, raw, tag, parent });
    raw = "";
  }
  const parser = new Parser({
    onopentag(tag, attributes) {
      const outer = open.at(-1) ?? { tag: "", id: 0, parent: 0, unseen: false };
      const hidden = UNSEEN.test(tag) || UNSEEN_CLASS.test(attributes.class ?? "") || "data-footnote-ref" in attributes;
      const unseen = outer.unseen || hidden;
      if (BLOCK.test(tag)) endBlock();
      open.push(BLOCK.test(tag) ? { tag, id: ++count, parent: outer.id, unseen } : { ...outer, unseen });
    },
    ontext(text) {
      if (!open.at(-1)?.unseen) raw += text;
    },
    onclosetag(tag) {
      if (BLOCK.test(tag)) endBlock();
      open.pop();
    },
  });
  parser.end(html);
  endBlock();
  return blocks;
}
