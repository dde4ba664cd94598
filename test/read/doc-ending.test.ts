import CFB from "cfb";
import { expect, test } from "vitest";
import { doc, textOf } from "./documents.js";

const END_OF_FIRST_RUN = 1024 + 4;

/** A .doc whose character formatting stops short of its last characters. */
function unformattedAtEnd(characters) {
  const container = CFB.parse(doc([["Pears\r"]]));
  const stream = CFB.find(container, "/WordDocument");
  const word = Buffer.from(stream.content);
  word.writeUInt32LE(word.length - 2 * characters, END_OF_FIRST_RUN);
  stream.content = word;
  return CFB.write(container, { type: "buffer" });
}

test("a .doc may lack the formatting of its last paragraph mark, but not that of its text", async () => {
  expect(await textOf("a.doc", unformattedAtEnd(1))).toBe("Pears");
  await expect(textOf("a.doc", unformattedAtEnd(2))).rejects.toThrow(/damaged/);
});
