import { expect, test } from "vitest";
import { doc, textOf } from "./documents.js";

const HIDDEN = { on: "3c0801", asStyle: "3c0880", oppositeOfStyle: "3c0881" };
const NO_BASE = 0xfff;
const [PARAGRAPH, CHARACTER] = [1, 2];

const shorts = (...values) => Buffer.from(Uint16Array.from(values).buffer);
const withLength = (bytes) => Buffer.concat([shorts(bytes.length), bytes, Buffer.alloc(bytes.length % 2)]);

function style(kind, base, characterProperties) {
  const fixedPartAndName = shorts(0, kind | (base << 4), 0, 0, 0, 0, 0);
  const forParagraphs = kind === PARAGRAPH ? [withLength(shorts(0))] : [];
  const forCharacters = withLength(Buffer.from(characterProperties, "hex"));
  return withLength(Buffer.concat([fixedPartAndName, ...forParagraphs, forCharacters]));
}

/** The paragraph has the first style, and the word "secret" the second. */
function read(...styles) {
  const sheet = Buffer.concat([withLength(shorts(styles.length, 10)), ...styles]);
  const runs = [["Pears", "3c0800"], [" secret", "304a0100"], ["\r"]];
  return textOf("a.doc", doc(runs, 0, [[0xa2, sheet]]));
}

test("a .doc style that is hidden as its base is, hides its text", async () => {
  const styles = [
    style(PARAGRAPH, NO_BASE, ""),
    style(CHARACTER, 2, HIDDEN.asStyle),
    style(CHARACTER, NO_BASE, HIDDEN.on),
  ];
  expect(await read(...styles)).toBe("Pears");
});

test.each([
  [HIDDEN.asStyle, "Pears"],
  [HIDDEN.oppositeOfStyle, "Pears secret"],
])("a character style's toggle %s acts on the style of its paragraph", async (toggle, text) => {
  expect(await read(style(PARAGRAPH, NO_BASE, HIDDEN.on), style(CHARACTER, NO_BASE, toggle))).toBe(text);
});
