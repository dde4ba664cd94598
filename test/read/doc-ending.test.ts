import CFB from "cfb";
import { expect, test } from "vitest";
import { doc, textOf } from "./documents.js";

const END_OF_FIRST_RUN = 1024 + 4;

/** A .doc whose character formatting stops short of its last characters. */
function unformattedAtEnd(text, characters) {
  const container = CFB.parse(doc([[text]]));
  const stream = CFB.find(container, "/WordDocument");
  const word = Buffer.from(stream.content);
  word.writeUInt32LE(word.length - 2 * characters, END_OF_FIRST_RUN);
  stream.content = word;
  return CFB.write(container, { type: "buffer" });
}

test.each([
  ["Pears\r", 1],
  ["Pears\r\r\r", 3],
])("a .doc of %j may lack the formatting of its last paragraph marks", async (text, marks) => {
  expect(await textOf("a.doc", unformattedAtEnd(text, marks))).toBe("Pears");
});

test.each([
  ["Pears\r", 2],
  ["Pears", 1],
])("a .doc of %j may not lack the formatting of any text, which could be hidden", async (text, characters) => {
  await expect(textOf("a.doc", unformattedAtEnd(text, characters))).rejects.toThrow(/damaged/);
});

test("the end of a section ends its paragraph, and a page break does not", async () => {
  const AS_HEADING = "402600";
  const ends = Buffer.from(Uint32Array.from([0, 6, 18]).buffer);
  const sections = [0xca, Buffer.concat([ends, Buffer.alloc(24)])];
  const file = doc([["Fruit\f", "", AS_HEADING], ["Pears\fPlums\r"]], 0, [sections]);
  expect(await textOf("a.doc", file)).toBe("# Fruit\n\nPears  \nPlums");
});
