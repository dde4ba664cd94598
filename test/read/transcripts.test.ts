import fc from "fast-check";
import { expect, test } from "vitest";
import { parseSettings } from "../../functions/platform/settings.js";
import { screenSource } from "../../functions/writing/privacy/screen-source.js";
import { read, textOf } from "./documents.js";

const time = (seconds) => new Date(seconds * 1000).toISOString().slice(11, 23);
const timing = (index) => `${time(index)} --> ${time(index + 1)}`;
const vtt = (cues) => `WEBVTT\n\n${cues.map((cue, index) => `${timing(index)} align:start\n${cue}\n`).join("\n")}`;
const srt = (cues) =>
  cues.map((cue, index) => `${index + 1}\n${timing(index).replaceAll(".", ",")}\n${cue}\n`).join("\n");

test.each([
  [
    ["<v Ann Lee>We picked</v>", "<v Ann Lee>12 pears.</v>", "<v.loud Bob>Good.</v> <v Cy>Yes."],
    "Ann Lee: We picked 12 pears.\n\nBob: Good.\n\nCy: Yes.",
  ],
  [["Ann Lee: We picked", "Ann Lee: 12 pears.", "Bob: Good."], "Ann Lee: We picked 12 pears.\n\nBob: Good."],
  [["ANN: We picked", "12 pears", "today.", "BOB: Good."], "ANN: We picked 12 pears today.\n\nBOB: Good."],
  [["- Ripe?\n- Yes.", "&gt;&gt; It was", "-5 degrees."], "Ripe?\n\nYes.\n\nIt was -5 degrees."],
  [['{\\an8}<i>R&amp;D</i> <font color="red">is</font> <c.a>3 < 5</c>'], "R&D is 3 < 5"],
  [["We sold 12", "500 came."], "We sold 12\n500 came."],
  [["We counted", "3", "4", "and stopped."], "We counted 3\n4 and stopped."],
  [["No.", "No.", "No."], "No. No. No."],
  [["梨は", "甘い。"], "梨は甘い。"],
])("the cues %j are read as %j", async (cues, text) => {
  expect(await textOf("a.vtt", vtt(cues))).toBe(text);
  expect(await textOf("a.srt", srt(cues))).toBe(text);
  expect(await textOf("a.vtt.txt", vtt(cues))).toBe(text);
});

test("a pause after a sentence starts a paragraph, which names its speaker again", async () => {
  const file = "WEBVTT\n\nab-1/7-0\n0:0:1.0 --> 0:0:2.5\n<v Ann>Ripe.\n\nab-1/8-0\n0:0:9.0 --> 0:0:9.5\n<v Ann>Picked.";
  expect(await textOf("a.vtt", file)).toBe("Ann: Ripe.\n\nAnn: Picked.");
});

const spoken = fc.array(fc.constantFrom("pears", "we pick", "1", "2", "3", "2024", "NOTE this"), { minLength: 2 });
const wordsOf = (text) => text.split(/\s+/);

test("each spoken word is read once and in order, and no cue's number, however the file is spaced", () => {
  const spacing = fc.constantFrom(
    (file) => file,
    (file) => file.replaceAll("\n", " \r\n"),
    (file) => file.replaceAll("\n", "\n\n"),
    (file) => file.replaceAll("\n\n", "\n"),
  );
  return fc.assert(
    fc.asyncProperty(spoken, spacing, async (cues, respace) => {
      expect(wordsOf(await textOf("a.srt", respace(srt(cues))))).toEqual(wordsOf(cues.join(" ")));
    }),
  );
});

test("YouTube's rolling lines are read once, even if one is said twice", () =>
  fc.assert(
    fc.asyncProperty(spoken, async (lines) => {
      const timed = (line) => line.replace(/ (\w+)/, "<00:00:01.500><c> $1</c>").toLowerCase();
      const plain = lines.map((line) => line.toLowerCase());
      const cues = plain.flatMap((line, index) => [`${plain[index - 1] ?? " "}\n${timed(line)}`, `${line}\n `]);
      expect(wordsOf(await textOf("a.vtt", vtt(cues)))).toEqual(wordsOf(plain.join(" ")));
    }),
  ));

async function marksIn(file) {
  const reading = await read("a.vtt", file);
  return screenSource({ path: "a.vtt", ...reading }, parseSettings({ site: { title: "Notes" } }));
}

test.each([
  ["NOTE Confidential", 1],
  ["NOTE\nRecorded in May\nInternal use only", 1],
  ["NOTE Please do not\npublish this", 1],
  ["NOTE Wages\n\nare next", 0],
  ["NOTE Confidence: 0.89", 0],
  ["STYLE\n::cue { color: red }", 0],
])("the block %j is left out, and is %i mark", async (block, count) => {
  for (const file of [vtt(["Pears"]).replace("\n\n", `\n\n${block}\n\n`), `${vtt(["Pears"])}\n${block}`]) {
    expect(await textOf("a.vtt", file)).toBe("Pears");
    expect(Math.min((await marksIn(file)).length, 1)).toBe(count);
  }
});

test("a stamp in the header or as the first cue is a mark", async () => {
  expect(await marksIn(vtt(["Pears"]).replace("WEBVTT", "WEBVTT - Confidential"))).not.toEqual([]);
  expect(await marksIn(vtt(["Internal use only", "We picked the pears."]))).not.toEqual([]);
});

test.each([
  ["Pears", /damaged/],
  ["WEBVTT\n", /no visible text/],
  [`${srt(["Pears"])}\n2\n00:00:0`, /times of cue 2/],
  [srt(["a", "b", "c"]).replace("00:00:01,000 --> 00", "00:00:01,000 --> oo"), /times of cue 2/],
])("%j is refused", (file, reason) => expect(read("a.srt", file)).rejects.toThrow(reason));
