// Reads copies that LibreOffice made of documents whose text is known, and compares the reading with that text.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, parse } from "node:path";
import { createMarkdownExit } from "markdown-exit";
import { describe, expect, test } from "vitest";
import { textOf } from "../read/documents.js";

const FORMATS = ["pdf", "doc", "docx", "odt", "rtf", "pptx"];
const LEAST_SHARE_IN_ORDER = 0.99;

const folder = join(`${process.env.SHARED_DIR}`, "data/round-trip");
const hasCopies = Boolean(process.env.SHARED_DIR) && existsSync(folder);
const names = hasCopies ? readdirSync(join(folder, "originals")).map((file) => parse(file).name) : [];

/** Chinese and Japanese have no spaces, so each of their characters counts as a word. */
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]/gu;
const WORD = /[\p{L}\p{M}\p{N}]+(?:['’-][\p{L}\p{M}\p{N}]+)*/gu;
/** Digits with their sign, currency, separators, exponent and percent sign: −$1,200.50, .75, 10⁻⁴, 12% */
const FIGURE = /[-−+±⁻]?\p{Sc}?\.?\p{N}+(?:[.,:/⁻]\p{N}+)*%?/gu;

const wordsOf = (text: string) => text.replace(UNSPACED, " $& ").match(WORD) ?? [];
const figuresOf = (text: string) => (text.match(FIGURE) ?? []).sort();

/** What a reader of the Markdown sees, with the numbers that its lists get. */
function shown(markdown: string): string {
  const nextNumbers: (number | undefined)[] = [];
  let text = "";
  for (const token of createMarkdownExit().parse(markdown, {})) {
    if (token.type === "ordered_list_open") nextNumbers.push(Number(token.attrGet("start") ?? 1));
    if (token.type === "bullet_list_open") nextNumbers.push(undefined);
    if (token.type.endsWith("_list_close")) nextNumbers.pop();
    if (token.type === "list_item_open" && nextNumbers.at(-1) !== undefined) {
      text += `${nextNumbers[nextNumbers.length - 1]++}. `;
    }
    for (const part of token.children ?? [token]) text += part.type.endsWith("break") ? "\n" : part.content;
    text += "\n";
  }
  return text;
}

/** The longest common subsequence, as a share of the longer text, so that added words count as well as lost ones. */
function shareInOrder(expected: string[], read: string[]): number {
  let above = new Uint32Array(read.length + 1);
  for (const word of expected) {
    const row = new Uint32Array(read.length + 1);
    for (let index = 0; index < read.length; index++) {
      row[index + 1] = word === read[index] ? above[index] + 1 : Math.max(above[index + 1], row[index]);
    }
    above = row;
  }
  return above[read.length] / Math.max(expected.length, read.length);
}

/** What is left of `figures` once each of `others` has been taken out once. */
function without(figures: string[], others: string[]): string[] {
  const left = [...figures];
  for (const other of others) {
    if (left.includes(other)) left.splice(left.indexOf(other), 1);
  }
  return left;
}

/** A format that shows the text in its own way, as a PDF does footnote marks, has its own file. */
function expectedText(name: string, format: string): string {
  const own = join(folder, "expected", `${name}.${format}.txt`);
  return readFileSync(existsSync(own) ? own : join(folder, "expected", `${name}.txt`), "utf8").normalize();
}

describe.skipIf(!hasCopies).each(FORMATS)("a copy as %s", (format) => {
  test.each(names)("of %s has 99 in 100 words in order, and every figure exact", async (name) => {
    const file = `${name}.${format}`;
    const read = shown(await textOf(file, readFileSync(join(folder, "copies", file))));
    const expected = expectedText(name, format);
    const lost = without(figuresOf(expected), figuresOf(read));
    const added = without(figuresOf(read), figuresOf(expected));
    expect.soft(shareInOrder(wordsOf(expected), wordsOf(read))).toBeGreaterThanOrEqual(LEAST_SHARE_IN_ORDER);
    expect.soft({ lost, added }).toEqual({ lost: [], added: [] });
  });
});
